"""The news that the benchmarks read, and copies of it in each input format."""

import csv
import json
import re
import sqlite3
import textwrap
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from email.message import EmailMessage
from html import escape
from pathlib import Path

from crudeoil_ee.document import Document
from crudeoil_ee.news import read_news
from crudeoil_ee.settings import Settings

ONE_A_FILE = ("txt", "html", "eml", "rtf", "docx", "pdf")
FIELDS = ("id", "date", "title", "text")

Row = tuple[str, str, str, str]


def news_file(name: str = "oil-reuters-uk") -> Path:
    return Path(Settings.from_environment().data, "news", f"{name}.jsonl.xz")


def documents(*files: Path) -> Iterator[Document]:
    items = read_news(files, notify=lambda remark: None)
    return (item for item in items if isinstance(item, Document))


def rows_of(news: Path) -> Iterator[Row]:
    """Rows of `FIELDS`. The first line is the title."""
    for document in documents(news):
        title, _, text = document.text.partition("\n")
        yield document.id or "", document.published or "", title, text.strip()


def save(rows: Sequence[Row], path: Path) -> None:
    """Saves the rows in the format of the path's suffix; those of `ONE_A_FILE` make a folder."""
    kind = path.suffix[1:]
    records = [dict(zip(FIELDS, row, strict=True)) for row in rows]
    if kind in ONE_A_FILE:
        path.mkdir()
        for number, record in enumerate(records):
            _save_article(record, path / f"{number:06}.{kind}")
    elif kind == "sqlite":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(f"CREATE TABLE news({', '.join(FIELDS)})")
            database.executemany("INSERT INTO news VALUES (?, ?, ?, ?)", rows)
    elif kind == "xml":
        items = ("".join(f"<{k}>{escape(v)}</{k}>" for k, v in r.items()) for r in records)
        path.write_text(f"<news><item>{'</item><item>'.join(items)}</item></news>", "utf-8")
    elif kind == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([FIELDS, *rows])
    elif kind == "xlsx":
        from xlsxwriter import Workbook

        with Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([FIELDS, *rows]):
                sheet.write_row(number, 0, row)
    elif kind == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), path)
    elif kind == "rss":
        items = "".join(map(_feed_item, records))
        path.write_text(f'<rss version="2.0"><channel>{items}</channel></rss>', "utf-8")
    else:
        lines = [records] if kind == "json" else records
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def _save_article(record: dict[str, str], path: Path) -> None:
    kind, paragraphs = path.suffix[1:], [record["title"], *record["text"].splitlines()]
    if kind == "docx":
        import docx

        document = docx.Document()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(str(path))
    elif kind == "pdf":
        _save_pdf([line for text in paragraphs for line in (*textwrap.wrap(text, 90), "")], path)
    elif kind == "eml":
        message = EmailMessage()
        message["Subject"] = record["title"]
        message.set_content(_paragraphs(record), subtype="html")
        path.write_bytes(message.as_bytes())
    elif kind == "rtf":
        escaped = (re.sub(r"[^ -z]|\\", lambda c: f"\\u{ord(c[0])}?", text) for text in paragraphs)
        path.write_text("{\\rtf1 " + "\\par\n".join(escaped) + "}")
    else:
        content = _page(record) if kind == "html" else "{title}\n\n{text}".format(**record)
        path.write_text(content, "utf-8")


def _save_pdf(lines: list[str], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with rc_context({"pdf.use14corefonts": True, "text.parse_math": False}), PdfPages(path) as pdf:
        for start in range(0, len(lines), 50):
            page = Figure((8.5, 11))
            page.text(0.1, 0.9, "\n".join(lines[start : start + 50]), va="top", weight="medium")
            pdf.savefig(page)


def apart(function: Callable[..., None], *arguments: object) -> None:
    """Calls it in another process, so that its imports and memory do not count in this one."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(function, *arguments).result()


def _paragraphs(record: dict[str, str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in record["text"].splitlines() if line)


def _page(record: dict[str, str]) -> str:
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(100))
    return (
        f'<html><head><meta charset="utf-8"><meta name="date" content="{record["date"]}"></head>'
        f"<body><nav><ul>{menu}</ul></nav><article><h1>{escape(record['title'])}</h1>"
        f"{_paragraphs(record)}</article></body></html>"
    )


def _feed_item(record: dict[str, str]) -> str:
    return (
        f"<item><title>{escape(record['title'])}</title><pubDate>{record['date']}</pubDate>"
        f"<description>{escape(_paragraphs(record))}</description></item>"
    )
