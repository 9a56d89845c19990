#!/usr/bin/env python
"""Shows how much of `extract`'s work stays in its main process, for each input and output format.

The articles are saved in each input format, and the command's own code runs here, on workers that
have already started. A share is this process's CPU time, on all its threads, over that of all the
workers together, which is what one worker would need. Its inverse is the most cores that the
command can keep busy. A short run comes first, so that imports are not counted.
"""

import argparse
import csv
import io
import json
import re
import sqlite3
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, redirect_stderr
from email.message import EmailMessage
from html import escape
from pathlib import Path
from unittest.mock import patch

import psutil

from crudeoil_ee import Extractor
from crudeoil_ee.cli import extract
from crudeoil_ee.cli.main import main as command
from crudeoil_ee.document import Document
from crudeoil_ee.news import read_news
from crudeoil_ee.outputs.formats import FORMATS

ONE_A_FILE = ("txt", "html", "eml", "rtf", "docx", "pdf")
INPUTS = ("csv", "jsonl", "json", "xlsx", "parquet", "sqlite", "xml", "rss", *ONE_A_FILE)
FIELDS = ("id", "date", "title", "text")

Row = tuple[str, str, str, str]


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


def cpu_seconds(extractor: Extractor, news: Path, kind: str) -> tuple[float, float]:
    """Of the main process, and of the workers."""

    def spent() -> tuple[float, float]:
        workers = psutil.Process().children()
        return time.process_time(), sum(sum(worker.cpu_times()[:2]) for worker in workers)

    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.object(extract, "load_extractor", return_value=extractor),
        redirect_stderr(io.StringIO()) as said,
    ):
        before = spent()
        if command(["extract", str(news), "--to", kind, "-o", f"{scratch}/events"]) > 1:
            sys.exit(said.getvalue())
        after = spent()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a news file, or a folder of them")
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--model")
    every = [*(f"{kind}:jsonl" for kind in INPUTS), *(f"jsonl:{kind}" for kind in FORMATS)]
    parser.add_argument("--pairs", nargs="+", default=every, metavar="INPUT:OUTPUT")
    arguments = parser.parse_args()
    rows = list(articles(arguments.news))
    rows = rows[:: max(len(rows) // arguments.articles, 1)][: arguments.articles]
    pairs = [pair.split(":") for pair in dict.fromkeys(arguments.pairs)]
    with tempfile.TemporaryDirectory() as scratch:
        for kind in {source for source, _ in pairs}:
            apart(save, rows, Path(scratch, f"news.{kind}"))
            apart(save, rows[:8], Path(scratch, f"few.{kind}"))
        extractor = Extractor.load(arguments.model, workers=2, expected_characters=sys.maxsize)
        extractor.processes.wait()
        print("| input | output | main process | workers | share |\n" + "|---" * 5 + "|")
        for source, target in pairs:
            cpu_seconds(extractor, Path(scratch, f"few.{source}"), target)
            own, workers = cpu_seconds(extractor, Path(scratch, f"news.{source}"), target)
            cells = source, target, f"{own:.2f} s", f"{workers:.1f} s", f"{own / workers:.1%}"
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
