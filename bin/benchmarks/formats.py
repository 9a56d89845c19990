#!/usr/bin/env python
"""Shows the share of a run that reading, values and writing take, in each format.

The articles are saved in each input format and read back; the model reads them once, on one core;
and the result is written in each output format the way `extract -o` does it. Each library's
import is counted. Loading the model is not. The times are CPU time.
"""

import argparse
import csv
import gc
import json
import re
import sqlite3
import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from email.message import EmailMessage
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING
from unittest.mock import patch

from crudeoil_ee.document import Document
from crudeoil_ee.news import read_news
from crudeoil_ee.outputs.formats import FORMATS, Layout, write_file
from crudeoil_ee.outputs.journal import open_journal

if TYPE_CHECKING:
    from crudeoil_ee import Extractor

ONE_A_FILE = ("txt", "html", "eml", "rtf", "docx", "pdf")
INPUTS = ("csv", "jsonl", "json", "xlsx", "parquet", "sqlite", "xml", "rss", *ONE_A_FILE)
FIELDS = ("id", "date", "title", "text")

Row = tuple[str, str, str, str]
Seconds = dict[Hashable, float]


def articles(folder: str) -> Iterator[Row]:
    """Rows of `FIELDS`, from any news that `extract` reads. The first line is the title."""
    for item in read_news([folder], notify=lambda remark: None):
        if isinstance(item, Document):
            title, _, text = item.text.partition("\n")
            yield item.id or "", item.published or "", title, text.strip()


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


@contextmanager
def timed(seconds: Seconds, name: Hashable) -> Iterator[None]:
    start = time.process_time()
    yield
    seconds[name] += time.process_time() - start


def extract(
    documents: list[Document], model: str | None, seconds: Seconds
) -> tuple["Extractor", list[Document]]:
    from crudeoil_ee.extraction import extractor as module

    add_values = module.add_values

    def timed_values(document: Document) -> None:
        with timed(seconds, "values"):
            add_values(document)

    extractor = module.Extractor.load(model, workers=1)
    with patch.object(module, "add_values", timed_values), timed(seconds, "model"):
        extracted = list(extractor.pipe(documents))
    seconds["model"] -= seconds["values"]
    return extractor, extracted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a folder of news files")
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    rows = list(articles(arguments.news))
    rows = rows[:: max(len(rows) // arguments.articles, 1)][: arguments.articles]
    seconds = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        documents = {}
        for kind in INPUTS:
            apart(save, rows, path := Path(scratch, f"news.{kind}"))
            with timed(seconds, f"from {kind}"):
                documents[kind] = list(read_news([path], notify=lambda remark: None))
        readable = [item for item in documents["jsonl"] if isinstance(item, Document)]
        documents.clear()
        extractor, extracted = extract(readable, arguments.model, seconds)
        gc.freeze()  # a real run does not hold every document for the collector to walk
        layout = Layout(extractor.schema, extractor.language, {})
        for kind in FORMATS:
            path = Path(scratch, f"events.{kind}")
            with timed(seconds, f"to {kind}"), open_journal(path, "0", resume=False) as journal:
                journal.extend(extracted)
                if kind != "jsonl":
                    write_file(journal.documents(), path, kind, layout)
    report(seconds, len(extracted))


def report(seconds: Seconds, count: int) -> None:
    print(f"{count:,} articles; model {seconds['model']:.1f} s, values {seconds['values']:.2f} s\n")
    print("| input | output | reading | values | writing | together |\n" + "|---" * 6 + "|")
    slowest = (
        max(INPUTS, key=lambda kind: seconds[f"from {kind}"]),
        max(FORMATS, key=lambda kind: seconds[f"to {kind}"]),
    )
    pairs = [*((kind, "jsonl") for kind in INPUTS), *(("jsonl", kind) for kind in FORMATS), slowest]
    for source, target in dict.fromkeys(pairs):
        parts = [seconds[f"from {source}"], seconds["values"], seconds[f"to {target}"]]
        shares = [f"{part / (seconds['model'] + sum(parts)):.1%}" for part in (*parts, sum(parts))]
        print(f"| {source} | {target} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
