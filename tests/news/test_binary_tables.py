import gzip
import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from xlsxwriter import Workbook

from crudeoil_ee.errors import UserError
from crudeoil_ee.news import limits

ROWS = [
    ["ID", "Date", "Headline"],
    [7, datetime(2024, 3, 4), "Oil slips"],
    [8, datetime(2024, 3, 5, 9, 30), "Stocks drop"],
]
ARTICLES = [("7", "2024-03-04", "Oil slips"), ("8", "2024-03-05T09:30:00", "Stocks drop")]


def write_workbook(sheets, corner=(0, 0)):
    with Workbook("a.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)


def test_a_table_may_lie_anywhere_in_a_workbook(read):
    write_workbook({"Read me": [["Made by the desk"]], "News": [["Export"], [], *ROWS]}, (2, 1))
    reading = read("a.xlsx")
    assert reading.articles == ARTICLES
    assert reading.documents[0].source == "a.xlsx, row 6"
    assert '"Read me"' in reading.remarks[0]


def test_every_sheet_of_news_is_read_unless_one_is_chosen(read):
    write_workbook({"March": ROWS, "April": ROWS[:2], "Empty": []})
    assert read("a.xlsx").documents[2].source == 'a.xlsx, sheet "April", row 2'
    assert read("a.xlsx", sheet="april").articles == ARTICLES[:1]
    with pytest.raises(UserError, match='The sheets are: "March", "April"'):
        read("a.xlsx", sheet="May")


def test_a_cell_that_is_merged_down_serves_its_rows_but_a_text_is_read_once(read):
    with Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("C3", ["Date", "Body", "Headline"])
        sheet.merge_range("C4:C5", "2024-03-04")
        sheet.merge_range("D4:D5", "Brent fell.")
        sheet.write_column("E4", ["Oil slips", "Gas up", "Gold up"])
    assert read("a.xlsx").dated == [
        ("2024-03-04", "Oil slips\n\nBrent fell."),
        ("2024-03-04", "Gas up"),
        (None, "Gold up"),
    ]


def test_a_stray_cell_that_would_fill_the_memory_is_named(read):
    with Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "Oil fell"])
        sheet.write("AD1000000", "x")
    with pytest.raises(UserError, match="column AD and row 1,000,000"):
        read("a.xlsx")


def test_a_database_gives_its_tables_of_articles_and_is_not_changed(read):
    with closing(sqlite3.connect("a #1.db")) as database:
        database.executescript(
            """CREATE TABLE feeds(id, title); INSERT INTO feeds VALUES (1, 'Wire');
            CREATE TABLE "oil ""news"" "(id, date, headline);
            INSERT INTO "oil ""news"" " VALUES (7, '2024-03-04', 'Oil slips');
            CREATE VIEW latest AS SELECT * FROM "oil ""news"" ";"""
        )
    content = Path("a #1.db").read_bytes()
    assert read("a #1.db").articles == ARTICLES[:1]
    assert read("a #1.db", sheet="Feeds").texts == ["Wire"]
    assert read("a.gz", gzip.compress(content)).articles == ARTICLES[:1]
    assert Path("a #1.db").read_bytes() == content


def test_a_legacy_workbook_is_read(read):
    assert read(str(Path(__file__).parents[2] / "fixtures/news/legacy.xls")).articles == ARTICLES


def test_parquet_is_read_with_its_types_compressed_or_not(read):
    columns = {name: list(cells) for name, *cells in zip(*ROWS, strict=True)}
    columns["Date"] = pa.array(columns["Date"], pa.timestamp("ns"))
    pq.write_table(pa.table(columns | {"tags": [["oil"], None]}), "a.parquet", row_group_size=1)
    reading = read("a.parquet", keep_all=True)
    assert reading.articles == ARTICLES
    assert [d.meta for d in reading.documents] == [{"tags": ["oil"]}, {"tags": None}]
    assert read("a.parquet.gz", gzip.compress(Path("a.parquet").read_bytes())).articles == ARTICLES


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", b"PK\x03\x04cut"), ("a.xls", b"\xd0\xcf\x11\xe0cut"), ("a.parquet", b"PAR1cut")],
)
def test_a_damaged_file_is_named(read, name, content):
    with pytest.raises(UserError, match=f"{name}: not a .* that can be read"):
        read(name, content)


def test_a_file_that_unpacks_too_far_is_refused_unread(read, monkeypatch):
    monkeypatch.setattr(limits, "_FREELY_UNPACKED", 100_000)
    with zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1_000_000)
    pq.write_table(pa.table({"text": ["a" * 5_000_000]}), "a.parquet", compression="zstd")
    Path("a.csv.gz").write_bytes(gzip.compress(b"text\n" + b"a" * 50_000_000, 6))
    for name in ("a.xlsx", "a.parquet", "a.csv.gz"):
        with pytest.raises(UserError, match="unpacks to over"):
            read(name)


def test_a_workbook_that_its_library_fails_on_is_named(read):
    write_workbook({"News": ROWS})
    zipped = bytearray(Path("a.xlsx").read_bytes())
    zipped[zipped.index(b"PK\x01\x02") + 6] = 131  # a version of zip that does not exist
    legacy = (Path(__file__).parents[2] / "fixtures/news/legacy.xls").read_bytes()
    # A sheet's last record, which is empty, becomes a list of merged cells.
    before, _, after = legacy.rpartition(b"\x0a\0\0\0")
    for name, content in (("a.xlsx", zipped), ("a.xls", before + b"\xe5\0\0\0" + after)):
        with pytest.raises(UserError, match="not a workbook that can be read"):
            read(name, content)


def test_no_damage_to_a_parquet_index_ends_the_process(read):
    pq.write_table(pa.table({"text": ["Oil fell"]}), "a.parquet", store_schema=False)
    content = Path("a.parquet").read_bytes()
    # The column is now said to be required, which its statistics contradict.
    damaged = content.replace(b"\x25\x02\x18\x04text", b"\x25\x00\x18\x04text")
    assert damaged != content
    with pytest.raises(UserError, match="damaged"):
        read("a.parquet", damaged)
