import csv
import io
import sys
from pathlib import Path

import pandas
import pytest

from crudeoil_ee.cli.main import main
from tests.web.builders import document, sentence, write_extracted

QUOTE = "[Brent|ITEM] [fell|DOWN] [2%|DIFFERENCE] to [$71.20 a barrel|FINAL_VALUE]."


@pytest.fixture
def events(tmp_path):
    return write_extracted(
        tmp_path / "events.jsonl",
        document(QUOTE, published="2024-10-15T19:00:00Z"),
        document(QUOTE, sentence("[WTI|ITEM] [rose|UP].", confidence=0.4), published="2024-10-17"),
        document(QUOTE),
    )


def table(capsys, *columns):
    out, err = capsys.readouterr()
    return [tuple(row[name] for name in columns) for row in csv.DictReader(io.StringIO(out))], err


def test_csv_on_standard_output(events, capsys):
    assert main(["signals", events]) == 0
    rows, remarks = table(capsys, "date", "price_down", "price_down_seen", "price_up")
    assert rows == [
        ("2024-10-15", "1", "1", "0"),
        ("2024-10-16", "0", "0", "0"),
        ("2024-10-17", "0", "1", "1"),
    ]
    assert "1 undated document left out" in remarks


def test_options(events, capsys):
    options = "--timezone America/New_York --cutoff 14:30 --week-ends thu --min-confidence 0.5"
    assert main(["signals", events, *options.split(), "--published", "2024-10-14"]) == 0
    rows, remarks = table(capsys, "until", "documents", "price_up")
    assert rows == [
        ("2024-10-17T18:30:00+00:00", "2", "0"),
        ("2024-10-24T18:30:00+00:00", "1", "0"),
    ]
    assert "2 documents with a day but no time" in remarks


def test_events_piped_in_are_not_extracted_again(events, capsys, monkeypatch):
    with open(events) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert main(["signals", "-", "--period", "week", "--model", "missing"]) == 0
    assert table(capsys, "date", "price_down_seen")[0] == [("2024-10-20", "2")]


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        ("csv", pandas.read_csv),
        ("jsonl", lambda path: pandas.read_json(path, lines=True)),
        ("parquet", pandas.read_parquet),
        ("xlsx", lambda path: pandas.read_excel(path, engine="openpyxl")),
    ],
)
def test_files(events, tmp_path, suffix, read):
    output = tmp_path / f"signals.{suffix}"
    assert main(["signals", events, "-o", str(output)]) == 0
    frame = read(output)
    assert list(frame["price_down_seen"]) == [1, 0, 1]
    assert str(frame["date"][0]).startswith("2024-10-15")


@pytest.mark.parametrize("period", ["day", "week"])
def test_plot(events, tmp_path, period):
    picture = tmp_path / "signals.svg"
    assert main(["signals", events, "--period", period, "--plot", str(picture)]) == 0
    assert "Price moves reported" in picture.read_text()


def test_refusals(events, tmp_path, capsys):
    undated = write_extracted(tmp_path / "undated.jsonl", document(QUOTE))
    before = Path(events).read_bytes()
    for arguments, message in [
        ([events, "-o", events], "is also an input"),
        ([events, "-o", str(tmp_path / "signals.doc")], ".parquet"),
        ([events, "--plot", str(tmp_path / "signals.csv")], ".png"),
        ([events, "--repeat-days", "nan"], "--repeat-days"),
        ([undated], "--date-column"),
    ]:
        assert main(["signals", *arguments]) == 2
        assert message in capsys.readouterr().err
    assert Path(events).read_bytes() == before
    for option, value in (("--timezone", "America"), ("--cutoff", "24:01")):
        with pytest.raises(SystemExit):
            main(["signals", events, option, value])
        assert f'"{value}" is not a time' in capsys.readouterr().err


def test_a_json_array_of_events_is_not_extracted_again(events, tmp_path, capsys):
    array = tmp_path / "events.json"
    assert main(["extract", events, "-o", str(array)]) == 0
    array.write_text(array.read_text("utf-8").replace("MOVEMENT_UP", "MOVEMENT_DOWN"), "utf-8")
    array.write_text(array.read_text("utf-8").replace("DOWN_GAIN", "DOWN_LOSS"), "utf-8")
    capsys.readouterr()
    assert main(["signals", str(array)]) == 0
    assert table(capsys, "price_up")[0] == [("0",)] * 3


@pytest.mark.parametrize(("command", "name"), [("signals", "out.csv"), ("report", "out.html")])
def test_empty_input_leaves_an_earlier_result_alone(tmp_path, command, name):
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / name).write_text("earlier")
    assert main([command, str(tmp_path / "empty.jsonl"), "-o", str(tmp_path / name)]) == 2
    assert (tmp_path / name).read_text() == "earlier"
