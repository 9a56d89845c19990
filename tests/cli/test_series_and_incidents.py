import csv
import io

import pandas
import pytest

from crudeoil_ee.cli.main import main
from tests.market.builders import article, event
from tests.web.builders import write_extracted

FORMULA = "=Amal(1) field"


@pytest.fixture
def events(tmp_path):
    def close(commodity, price):
        return event("LEVEL", to=price, measure="price", commodity=commodity, settlement=True)

    outage = event("OUTAGE", "=1+1", facility=FORMULA, country="LY", volume="70,000 bpd")
    return write_extracted(
        tmp_path / "events.jsonl",
        article("2024-10-15", close("BRENT", "$71.20"), close("GOLD", "$2,650.10"), outage),
        article("2024-10-16", close("BRENT", "$72.05"), event("UP", by="2%")),
    )


def column(capsys, name):
    out, err = capsys.readouterr()
    return [row[name] for row in csv.DictReader(io.StringIO(out))], err


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ([], ["71.2", "72.05", "2650.1"]),
        (["--commodity", "oil", "--kind", "Settlement", "--place", ""], ["71.2", "72.05"]),
        (["--commodity", "wti, gold"], ["2650.1"]),
        (["--commodity", "BRENT", "--as-of", "15 Oct 2024"], ["71.2"]),
        (["--as-of", "2020-01-01"], []),
    ],
)
def test_series(events, capsys, options, values):
    assert main(["series", events, *options]) == 0
    assert column(capsys, "value")[0] == values


def test_what_is_left_out_is_said(events, capsys):
    assert main(["series", events]) == 0
    assert "unsure period (1)" in capsys.readouterr().err


def test_a_facility_is_no_formula(events, capsys):
    assert main(["incidents", events, "--country", "Libya", "--kind", "outage"]) == 0
    assert column(capsys, "facility") == ([f"'{FORMULA}"], "1 incident from 2 documents\n")


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        ("jsonl", lambda path: pandas.read_json(path, lines=True)),
        ("parquet", pandas.read_parquet),
        ("xlsx", lambda path: pandas.read_excel(path, "incidents", engine="openpyxl")),
    ],
)
def test_files(events, tmp_path, suffix, read):
    output = tmp_path / f"log.{suffix}"
    assert main(["incidents", events, "-o", str(output)]) == 0
    [row] = read(output).to_dict("records")
    assert (row["facility"], row["volume"]) == (FORMULA, 70_000)
    assert str(row["first_report"]).startswith("2024-10-15")


def test_plot(events, tmp_path):
    assert main(["series", events, "--plot", str(tmp_path / "series.svg")]) == 0
    assert "BRENT, price, settlement" in (tmp_path / "series.svg").read_text()


def test_signals_of_one_commodity(events, capsys):
    assert main(["signals", events, "--commodity", "gold"]) == 0
    assert column(capsys, "bpd_lost")[0] == ["0", "0"]
    assert main(["signals", events, "--commodity", "oil"]) == 0
    assert column(capsys, "bpd_lost")[0] == ["70000", "0"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--as-of", "soon"], "--as-of"),
        (["--as-of", ""], "--as-of"),
        (["--measure", "mood"], "inventory"),
        (["--commodity", "tin", "--plot", "series.png"], "no row to draw"),
    ],
)
def test_refusals(events, capsys, options, message):
    assert main(["series", events, *options]) == 2
    assert message in capsys.readouterr().err
