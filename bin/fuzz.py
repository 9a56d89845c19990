#!/usr/bin/env python
"""Feeds damaged copies of the fixtures to the project's own parsers, for a bounded time.

A parser may refuse its input with a UserError. Any other error is a fault, and so is a document
whose spans are not its text or that cannot be written. The same seed gives the same inputs.
"""

import argparse
import csv
import gzip
import io
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import docx
import orjson
import pyarrow.json
import pyarrow.parquet
import xlsxwriter
from matplotlib.figure import Figure

from crudeoil_ee import Document, Extractor, UserError
from crudeoil_ee.corpora.catalogue import CORPORA
from crudeoil_ee.corpora.examples import read_examples
from crudeoil_ee.corpora.locations import load_whole
from crudeoil_ee.corpora.summary import label_counts, sizes
from crudeoil_ee.event_types import ROLES
from crudeoil_ee.market.signals.counts import count_signals
from crudeoil_ee.news import ReadOptions, read_news
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.outputs.brat import write_brat
from crudeoil_ee.outputs.formats import json_line
from crudeoil_ee.outputs.table import EventTable
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.values import amounts, commodities, countries, dates
from crudeoil_ee.web.report import Report

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
ODD_VALUES = [None, True, -1, 0, 1, 2.5, 1e308, 10**30, "", " ", "x", "\ud83d", [], [0], {}]
ODD_VALUES += [["x"], [[]], {"x": 1}, "0001-01-01", "9999-12-31T23:59:59-12:00", float("nan")]
ODD_PIECES = [*"\n\r\t ,;:|\"'{}[]<>&\\/.-+%$0\0\ufeff\u2028\x85²٣½İſ🛢", "\r\n", "-1", "00", "99"]
ODD_PIECES += ["9999", "0001", "9" * 30, "9" * 5000, "1e999", "\\ud83d", "[" * 3000, "&#0;"]
DATES = ["2024-10-15T09:30:00+02:00", "Tue, 15 Oct 2024 09:30:00 GMT", "25/04/2024 9:30 pm ET"]
DATES += ["1728984600", "45580.5", "20241015", "October 15th, 2024 11:10AM UTC+5:30", "15-10-24"]

Target = Callable[[random.Random], None]


def mutated_text(text: str, chance: random.Random) -> str:
    pieces = re.findall(r"\w+|\W", text) or [""]
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
        new = [], [chance.choice(ODD_PIECES)], pieces[other : other + chance.choice((1, 1, 12))]
        pieces[at : at + chance.choice((0, 1, 1, 8))] = chance.choice(new)
    return "".join(pieces)


def mutated_json(value: Any, chance: random.Random) -> Any:
    """The value with one part, at any depth, left out or replaced."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        is_edited = isinstance(value, str) and chance.random() < 0.5
        return mutated_text(value, chance) if is_edited else chance.choice(ODD_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = mutated_json(value[key], chance)
    return value


def mutated(content: bytes, chance: random.Random) -> bytes:
    way, at = chance.random(), chance.randrange(len(content) + 1)
    if way < 0.1:
        return content[:at] + chance.choice((b"", chance.randbytes(2) + content[at:]))
    if b"\0" in content:  # binary, where a change of length would spoil all the rest
        return content[:at] + chance.randbytes(1) + content[at + 1 :]
    if way < 0.7 and re.match(rb'\{\s*"|\[\s*\{', content):
        values = content.splitlines() if b"}\n{" in content else [content]
        at = chance.randrange(len(values))
        values[at] = json.dumps(mutated_json(json.loads(values[at]), chance)).encode()
        return b"\n".join(values)
    text = mutated_text(content.decode(errors="surrogateescape"), chance)
    return text.encode(errors="surrogateescape")


def check(documents: Iterable[Document]) -> list[Document]:
    documents = list(documents)
    for document in documents:
        written = Document.from_dict(orjson.loads(orjson.dumps(document.to_dict())))
        assert (written.entities, written.events) == (document.entities, document.events)
    return documents


def use(documents: Iterable[Document]) -> None:
    """Does with labelled documents what the commands do."""
    documents = check(documents)
    label_counts(documents), sizes(documents)
    list(map(EventTable(ROLES, {}).rows_of, documents))
    Report(documents).html()
    count_signals(documents)
    Comparison(documents, documents).scores  # noqa: B018


def use_news(path: Path) -> None:
    items = read_news([str(path)], ReadOptions(keep_all=True), notify=lambda remark: None)
    check(item for item in items if isinstance(item, Document))


def damaging(path: Path, read: Callable[[Path], object], pattern: str = "*") -> Target:
    """Reads the file or folder `path` while one of its files is damaged."""
    files = [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob(pattern)))
    read(path)  # a seed that is refused would test nothing

    def target(chance: random.Random) -> None:
        file = chance.choice(files)
        content = file.read_bytes()
        file.write_bytes(mutated(content, chance))
        try:
            read(path)
        finally:
            file.write_bytes(content)

    return target


def fuzz_case(cases: list[Target], chance: random.Random) -> None:
    chance.choice(cases)(chance)


def fuzz_value(phrases: list[str], chance: random.Random) -> None:
    text = mutated_text(" ".join(chance.sample(phrases, chance.randint(1, 2))), chance)
    start, end = sorted(chance.choices(range(len(text) + 1), k=2))
    today = chance.choice((None, date.min, date.max, date(2024, 2, 29), date(2023, 12, 31)))
    read_day = partial(dates.read_date, today=today, contract=chance.random() < 0.2)
    for read in (amounts.read_amount, commodities.read_commodity, countries.read_country, read_day):
        for span in ((start, end), (0, len(text))):
            value = read(text, *span) or {}
            json.dumps(value, allow_nan=False)
            assert value.get("from", "") <= value.get("to", "")
            assert value.get("low", 0) <= value.get("high", 0)


def fuzz_date(chance: random.Random) -> None:
    order = chance.choice((None, "day-first", "month-first"))
    if published := read_date(mutated_text(chance.choice(DATES), chance), order):
        datetime.fromisoformat(published)
        count_signals([Document("", published=published)])


def news_files() -> dict[str, str]:
    lines = (FIXTURES / "articles/news.jsonl").read_text("utf-8").splitlines()[:3]
    rows = [json.loads(line) for line in lines]
    table = io.StringIO()
    csv.writer(table).writerows([rows[0], *(row.values() for row in rows)])
    text = (FIXTURES / "articles/sample.txt").read_text("utf-8")
    return {
        "lines.jsonl": "\n".join(lines),
        "array.json": json.dumps(rows, indent=1),
        "wrapped.json": json.dumps({"status": "ok", "response": {"docs": rows}}),
        "split.json": json.dumps({"columns": [*rows[0]], "data": [[*r.values()] for r in rows]}),
        "columns.json": json.dumps({key: [row.get(key) for row in rows] for key in rows[0]}),
        "table.csv": table.getvalue(),
        "article.txt": f"Date: {DATES[1]}\n{text}",
        "feed.xml": f'<rss version="2.0"><channel><item><title>Oil</title><pubDate>{DATES[1]}'
        "</pubDate><description>&lt;p&gt;Oil fell&lt;/p&gt;</description></item></channel></rss>",
        "page.html": f'<html><body><article><h1>Oil</h1><time datetime="{DATES[0]}"></time>'
        f"<p>{text}</p></article></body></html>",
        "table.html": "<table><tr><th>date<th>text<tr><td>2024-10-15<td>Oil fell</table>",
    }


def write_binary_news(folder: Path) -> list[str]:
    lines = folder / "lines.jsonl"
    (folder / "compressed.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes(), mtime=0))
    pyarrow.parquet.write_table(pyarrow.json.read_json(lines), folder / "table.parquet")
    with xlsxwriter.Workbook(folder / "table.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", "Oil fell"])
    shutil.copy(FIXTURES / "news/legacy.xls", folder)
    document = docx.Document()
    document.add_paragraph("Oil fell")
    document.save(str(folder / "article.docx"))
    figure = Figure()
    figure.text(0.1, 0.5, "Oil fell on Tuesday and\nrose again.")
    figure.savefig(folder / "article.pdf", metadata={"CreationDate": None})
    return [
        "compressed.jsonl.gz",
        "table.parquet",
        "table.xlsx",
        "legacy.xls",
        "article.docx",
        "article.pdf",
    ]


def write_facts(folder: Path) -> None:
    """Events with the market's facts, as JSON Lines and for brat."""
    news = read_news(FIXTURES / "articles/market.jsonl", notify=lambda remark: None)
    documents = list(Extractor.load(workers=1).pipe(news))[::4]
    (folder / "facts.jsonl").write_bytes(b"".join(map(json_line, documents)))
    write_brat(documents, folder / "brat-facts")


def targets(folder: Path) -> dict[str, Target]:
    shutil.copytree(FIXTURES / "corpora", folder, dirs_exist_ok=True)
    shutil.copytree(FIXTURES / "crudeoilnews", folder / "crudeoilnews")
    shutil.copytree(FIXTURES / "stored/format1", folder / "stored")
    shutil.copytree(FIXTURES / "news/cases", folder / "cases")
    events = folder / "stored/events.jsonl"
    write_brat(read_extracted(events), folder / "brat")
    write_facts(folder)
    examples = Path(shutil.copy(ROOT / "labels/teach/takeover.txt", folder))
    for name, content in news_files().items():
        (folder / name).write_text(content, "utf-8")
    news = [*news_files(), *write_binary_news(folder)]
    tests = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("tests/values/*.py")))
    return {
        **{
            name: damaging(folder / name, lambda path: use(load_whole(str(path))))
            for name in (*CORPORA, "brat", "brat-facts")
        },
        **{name: damaging(folder / name, use_news) for name in news},
        "cases": partial(
            fuzz_case, [damaging(path, use_news) for path in sorted(folder.glob("cases/*"))]
        ),
        "extracted": damaging(events, lambda path: use(read_extracted(path))),
        "facts": damaging(folder / "facts.jsonl", lambda path: use(read_extracted(path))),
        "examples": damaging(
            examples, lambda path: check(example.document for example in read_examples([path]))
        ),
        "model": damaging(
            folder / "stored/model",
            lambda path: check([Extractor.load(path)("Brent fell 2% to $71.20 a barrel.")]),
            "model.json",
        ),
        "values": partial(fuzz_value, re.findall(r'"([^"\n]+)"', tests)),
        "dates": fuzz_date,
    }


def fuzz(chosen: dict[str, Target], seconds: float, seed: int) -> int:
    """Gives each target an equal share of the time. Returns the number of distinct faults."""
    faults = set()
    for name, target in chosen.items():
        deadline = time.monotonic() + seconds / len(chosen)
        for number in count(seed):
            try:
                target(random.Random(number))
            except UserError:
                pass
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # a panic in a Rust library is no Exception
                place = traceback.extract_tb(error.__traceback__)[-1][:2], type(error)
                if (name, place) not in faults:
                    faults.add((name, place))
                    print(f"FAULT, again with: bin/fuzz.py 0 {name} --seed {number}")
                    traceback.print_exception(error, limit=-3, file=sys.stdout, chain=False)
            if time.monotonic() >= deadline:
                break
        print(f"{name}: {number - seed + 1:,} inputs")
    return len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, help="in all; 0 tries one input for each target")
    parser.add_argument("names", nargs="*", metavar="TARGET", help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first input")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        known = targets(Path(folder))
        if set(arguments.names) - known.keys():
            parser.error(f"the targets are: {' '.join(known)}")
        chosen = {name: known[name] for name in arguments.names or known}
        return int(fuzz(chosen, arguments.seconds, arguments.seed) > 0)


if __name__ == "__main__":
    sys.exit(main())
