#!/usr/bin/env python
"""Shows how much of `extract`'s work stays in its main process, for each input and output format.

The articles are saved in each input format, and the command's own code runs here, on workers that
have already started. A share is this process's CPU time, on all its threads, over that of all the
workers together, which is what one worker would need. Its inverse is the most cores that the
command can keep busy. A short run comes first, so that imports are not counted.
"""

import argparse
import io
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path
from unittest.mock import patch

import psutil
from machine import cpu_seconds
from news import ONE_A_FILE, apart, news_file, rows_of, save

from crudeoil_ee import Extractor
from crudeoil_ee.cli import extract
from crudeoil_ee.cli.main import main as command
from crudeoil_ee.outputs.formats import FORMATS

INPUTS = ("csv", "jsonl", "json", "xlsx", "parquet", "sqlite", "xml", "rss", *ONE_A_FILE)


def time_extract(extractor: Extractor, news: Path, kind: str) -> tuple[float, float]:
    """The CPU time of the main process, and of the workers."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.object(extract, "load_extractor", return_value=extractor),
        redirect_stderr(io.StringIO()) as said,
    ):
        before = cpu_seconds(psutil.Process())
        if command(["extract", str(news), "--to", kind, "-o", f"{scratch}/events"]) > 1:
            sys.exit(said.getvalue())
        after = cpu_seconds(psutil.Process())
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="?", default=news_file())
    parser.add_argument("--articles", type=int, default=150)
    parser.add_argument("--model")
    every = [*(f"{kind}:jsonl" for kind in INPUTS), *(f"jsonl:{kind}" for kind in FORMATS)]
    parser.add_argument("--pairs", nargs="+", default=every, metavar="INPUT:OUTPUT")
    arguments = parser.parse_args()
    rows = list(rows_of(arguments.news))
    rows = rows[:: max(len(rows) // arguments.articles, 1)][: arguments.articles]
    pairs = [pair.split(":") for pair in dict.fromkeys(arguments.pairs)]
    with tempfile.TemporaryDirectory() as scratch:
        for kind in {source for source, _ in pairs}:
            apart(save, rows, Path(scratch, f"news.{kind}"))
            apart(save, rows[:8], Path(scratch, f"few.{kind}"))
        extractor = Extractor.load(arguments.model, workers=2, expected_characters=sys.maxsize)
        print("| input | output | main process | workers | share |\n" + "|---" * 5 + "|")
        for source, target in pairs:
            time_extract(extractor, Path(scratch, f"few.{source}"), target)
            own, workers = time_extract(extractor, Path(scratch, f"news.{source}"), target)
            cells = source, target, f"{own:.2f} s", f"{workers:.1f} s", f"{own / workers:.1%}"
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
