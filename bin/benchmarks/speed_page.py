#!/usr/bin/env python
"""Measures docs/speed.md again: runs each command that introduces a table, rewrites the table, and
keeps it in a result file that is named after the processor.

Run it in the checkout, with .venv active, on a machine that is doing nothing else. A command that
fails leaves its table as it is, and is named at the end.
"""

import argparse
import json
import re
import subprocess
from datetime import date
from pathlib import Path

from machine import describe, result_file

PAGE = Path("docs/speed.md")
RESULTS = Path("bin/benchmarks/results")
# The others need BERT-base for minutes, a teacher's archive, or libraries that are not installed.
USUAL = ("repeats.py", "interfaces.py", "formats.py", "memory.py", "serve.py", "report.py")
# An indented command on its own, then the tables that it printed.
BLOCK = re.compile(r"^    (bin/.*)\n\n((?:\|.*\n\n?)+)", re.MULTILINE)


def rewrite(command: str, tables: str) -> None:
    page = PAGE.read_text("utf-8")
    [old] = [block for block in BLOCK.finditer(page) if block[1] == command]
    page = f"{page[: old.start(2)]}{tables}\n\n{page[old.end(2) :]}"
    PAGE.write_text(page.rstrip() + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "words", nargs="*", default=USUAL, help="run the commands with one of these in them"
    )
    words = parser.parse_args().words
    commands = [c for c, _ in BLOCK.findall(PAGE.read_text("utf-8")) if any(w in c for w in words)]
    if not commands:
        parser.error(f"no command in {PAGE} has one of these words")
    machine, failed = describe(), []
    file = result_file(RESULTS, "tables", machine)
    kept = json.loads(file.read_bytes()) if file.exists() else {}
    for command in commands:
        result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
        tables = result.stdout.strip()
        print(command, tables, sep="\n", flush=True)
        if result.returncode or not tables.startswith("|"):
            failed.append(command)
            continue
        rewrite(command, tables)
        kept[command] = {"date": date.today().isoformat(), **machine, "table": tables.splitlines()}
        file.write_text(json.dumps(kept, indent=1, ensure_ascii=False) + "\n", "utf-8")
    if failed:
        raise SystemExit("\n".join(["These failed, so their tables are unchanged:", *failed]))


if __name__ == "__main__":
    main()
