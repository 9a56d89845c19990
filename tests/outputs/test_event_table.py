"""One document through every format of the event table."""

import csv
import gzip
from dataclasses import replace
from datetime import date, datetime

import openpyxl
import pyarrow.parquet as pq
import pytest
from openpyxl.utils.escape import unescape

from crudeoil_ee.document import Argument, Document, Event, Link, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import ROLES
from crudeoil_ee.outputs import workbook
from crudeoil_ee.outputs.formats import Layout, write_file
from crudeoil_ee.outputs.table import CarriedColumns, EventTable, to_pandas
from crudeoil_ee.schema import Schema

TEXT = "=US crude stocks fell -2%, or 8.9m barrels, on Tuesday, and prices may rise."


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words), words


def argument(words, kind, role, **value):
    return Argument(*span(words), kind, role, 0.9, value or None)


SENTENCE = Span.of(TEXT, 0, len(TEXT))
FALL = Event(
    "e1",
    "MOVEMENT_DOWN_LOSS",
    Span(*span("fell")),
    SENTENCE,
    [
        argument("US", "NATIONALITY", "TYPE", id="US"),
        argument("crude", "COMMODITY", "ITEM", id="CRUDE"),
        argument("stocks", "FINANCIAL_ATTRIBUTE", "ATTRIBUTE"),
        argument("-2%", "PERCENT", "DIFFERENCE", amount=-2, unit="%"),
        argument("8.9m barrels", "QUANTITY", "DIFFERENCE", amount=8_900_000, unit="bbl"),
        argument(
            "Tuesday", "DATE", "REFERENCE_POINT", **{"from": "2024-10-15", "to": "2024-10-15"}
        ),
    ],
    "POSITIVE",
    "ASSERTED",
    "NEUTRAL",
    0.98,
)
RISE = Event("e2", "MOVEMENT_UP_GAIN", Span(*span("rise")), SENTENCE, [], "POSITIVE", "OTHER")
META = {"source": "@wire", "score": "-0.5", "views": 3, "note": "<r><t>x</t></r>"}
DOCUMENT = Document(
    TEXT, "007", "2024-10-16T01:00:00+08:00", "a.csv", META, [], [FALL, RISE], [Link("e1", "e2")]
)
EXPECTED = {
    "id": "007",
    "date": date(2024, 10, 16),
    "family": "inventory",
    "factual": True,
    "commodity": "CRUDE",
    "country": "US",
    "change": -8_900_000,
    "change_unit": "bbl",
    "change_percent": -2,
    "type": "MOVEMENT_DOWN_LOSS",
    "type_role": "US",
    "difference": "-2% | 8.9m barrels",
    "difference_amount": 8_900_000,
    "reference_point_from": date(2024, 10, 15),
    "final_value_amount": None,
    "sentence": TEXT,
    "source": "a.csv",
    "input_source": "@wire",
    "views": 3,
}


def written(path, kind, documents=(DOCUMENT,), compression=None):
    carried = CarriedColumns()
    for document in documents:
        carried.note(document.meta)
    schema = Schema((), {}, dict.fromkeys(ROLES, ()))
    write_file(documents, path, kind, Layout(schema, "en", carried), compression)
    return path


def test_parquet_has_typed_columns(tmp_path):
    fall, rise = pq.read_table(written(tmp_path / "a", "parquet")).to_pylist()
    assert {name: fall[name] for name in EXPECTED} == EXPECTED
    assert (rise["factual"], rise["caused_by"], rise["change"]) == (False, "e1", None)


def test_a_table_with_no_events_still_has_its_columns(tmp_path):
    table = pq.read_table(written(tmp_path / "a", "parquet", []))
    assert (table.num_rows, str(table.schema.field("change").type)) == (0, "double")


def test_a_workbook_has_numbers_dates_and_no_formulas(tmp_path):
    header, fall, _ = openpyxl.load_workbook(written(tmp_path / "a.xlsx", "xlsx")).active.rows
    cells = {name.value: cell.value for name, cell in zip(header, fall, strict=True)}
    cells = {k: v.date() if isinstance(v, datetime) else v for k, v in cells.items()}
    assert {name: cells[name] for name in EXPECTED} == EXPECTED
    assert "f" not in {cell.data_type for cell in fall}
    assert cells["note"] == META["note"]


def test_a_full_sheet_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    book = openpyxl.load_workbook(written(tmp_path / "a.xlsx", "xlsx", [DOCUMENT] * 2))
    assert [(sheet.title, sheet.max_row) for sheet in book] == [("events", 4), ("events 2", 2)]
    assert [sheet["E2"].value for sheet in book] == ["e1", "e2"]
    assert [sheet.auto_filter.ref for sheet in book] == [sheet.dimensions for sheet in book]
    assert all(sheet["A1"].font.bold and sheet.freeze_panes == "A2" for sheet in book)


def test_a_workbook_holds_any_text_unchanged_up_to_excels_limit(tmp_path):
    texts = [" a\r\n\tb ", "\0\x1b\uffff", "_x0041_", "_x0041\x01", "<&>", "007", "é" * 32_767]
    rows = [[text, 10**15] for text in (*texts, "🛢" * 20_000)]
    workbook.write_workbook(["<r>a</r>", "b"], map(workbook.row_xml, rows), tmp_path / "a.xlsx")
    header, *found = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert header == ("<r>a</r>", "b")
    assert [unescape(text) for text, _ in found] == [*texts, "🛢" * 16_383 + "…"]
    assert found[0][1] == "1000000000000000"


def test_a_workbook_refuses_more_columns_than_excel_has(tmp_path):
    with pytest.raises(UserError, match="holds 16,384 columns"):
        workbook.write_workbook(["a"] * 16_385, iter([]), tmp_path / "a.xlsx")


@pytest.mark.parametrize(("kind", "dialect"), [("csv", "excel"), ("tsv", "excel-tab")])
def test_csv_marks_texts_that_look_like_formulas_and_leaves_numbers(tmp_path, kind, dialect):
    text = gzip.decompress(written(tmp_path / "a", kind, compression=".gz").read_bytes()).decode()
    assert text.startswith("\ufeffsource")
    fall, _ = csv.DictReader(text[1:].splitlines(), dialect=dialect)
    assert (fall["sentence"], fall["input_source"]) == (f"'{TEXT}", "'@wire")
    assert fall["difference"] == "'-2% | 8.9m barrels"
    assert (fall["change"], fall["score"], fall["date"]) == ("-8900000.0", "-0.5", "2024-10-16")


def test_an_analyst_can_filter_for_a_large_real_fall_in_us_stocks():
    found = to_pandas([DOCUMENT]).query(
        "family == 'inventory' and commodity == 'CRUDE' and country == 'US' "
        "and change < -5e6 and change_unit == 'bbl' and factual and date >= '2024-10-01'"
    )
    assert list(found["event"]) == ["e1"]
    assert to_pandas([]).query("final_value_amount > 1").empty


def test_another_models_roles_get_their_own_columns():
    lost = argument("8.9m barrels", "QUANTITY", "DATE", amount=8_900_000, unit="bbl")
    theft = replace(FALL, type="THEFT", arguments=[lost])
    (row,) = to_pandas(Document(TEXT, events=[theft])).to_dict("records")
    assert (row["family"], row["date_role"]) == ("other", "8.9m barrels")
    assert row["date_role_amount"] == 8_900_000
    assert "difference" not in row


def test_a_carried_column_takes_the_narrowest_type_that_fits():
    carried = CarriedColumns()
    carried.note({"a": 1, "b": 1, "c": 1, "d": None, "e": [1]})
    carried.note({"a": "", "b": 1.5, "c": "x", "d": True})
    assert carried == {"a": int, "b": float, "c": str, "d": bool, "e": str}


def test_an_endless_sentence_is_cut_around_its_trigger():
    text = "a " * 50_000 + "fell" + " b" * 50_000
    event = Event("e1", "X", Span.of(text, 100_000, 100_004), Span.of(text, 0, len(text)))
    ((*_, sentence),) = EventTable((), {}).rows_of(Document(text, events=[event]))
    assert len(sentence) == 1502
    assert "a fell b" in sentence
