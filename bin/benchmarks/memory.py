#!/usr/bin/env python
"""Shows the peak memory of `crudeoil-ee extract` on few documents and on many.

Each document is one headline of the given news, with the start of its article in a column that is
carried along, so that the files are large but the model's work is small.
"""

import argparse
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from news import apart, news_file, rows_of, save

EXTRACT = [sys.executable, "-c", "from crudeoil_ee.cli.main import main; exit(main())", "extract"]


def prepare(news: Path, count: int, path: Path) -> None:
    rows = enumerate(islice(cycle(rows_of(news)), count))
    # Numbered, so that Parquet cannot store a repeated text once.
    save([(str(n), day, title, f"{n} {text[:1000]}") for n, (_, day, title, text) in rows], path)


def peak_megabytes(command: list[str | Path]) -> float:
    """The resident memory of the command and its workers together, sampled ten times a second."""
    peak = 0
    with psutil.Popen(command) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
    if process.returncode:
        sys.exit("extract failed")
    return peak / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="?", default=news_file())
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 25_000])
    parser.add_argument("--pairs", nargs="+", default=["csv:csv"], metavar="INPUT:OUTPUT")
    arguments = parser.parse_args()
    print(f"| input | output | {' | '.join(f'{size:,} documents' for size in arguments.sizes)} |")
    print("|---" * (2 + len(arguments.sizes)) + "|")
    for source, target in (pair.split(":") for pair in arguments.pairs):
        peaks = []
        for size in arguments.sizes:
            with tempfile.TemporaryDirectory() as scratch:
                news, events = Path(scratch, f"news.{source}"), Path(scratch, f"events.{target}")
                apart(prepare, arguments.news, size, news)
                options = ["-q", "--text-column", "", "--keep", "text"]
                peaks.append(peak_megabytes([*EXTRACT, news, "-o", events, *options]))
        print(f"| {source} | {target} | {' | '.join(f'{peak:.0f} MB' for peak in peaks)} |")


if __name__ == "__main__":
    main()
