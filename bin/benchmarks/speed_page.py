#!/usr/bin/env python
"""Measures docs/speed.md again: runs each command that introduces a table, and rewrites the table.

Run it in the checkout, with .venv active, on a machine that is doing nothing else. A command that
fails leaves its table as it is, and is named at the end.
"""

import argparse
import re
import subprocess
from pathlib import Path

PAGE = Path("docs/speed.md")
# An indented command on its own, then the tables that it printed.
BLOCK = re.compile(r"^    (bin/.*)\n\n((?:\|.*\n\n?)+)", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run only commands with this in them")
    only = parser.parse_args().only
    failed = []
    for command, _ in BLOCK.findall(PAGE.read_text("utf-8")):
        if only in command:
            result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
            printed = result.stdout
            print(command, printed, sep="\n", flush=True)
            if result.returncode or "|" not in printed:
                failed.append(command)
                continue
            page = PAGE.read_text("utf-8")
            [old] = [block for block in BLOCK.finditer(page) if block[1] == command]
            tables = printed[printed.index("|") :].rstrip() + "\n\n"
            page = page[: old.start(2)] + tables + page[old.end(2) :]
            PAGE.write_text(page.rstrip() + "\n", "utf-8")
    if failed:
        raise SystemExit("\n".join(["These failed, so their tables are unchanged:", *failed]))


if __name__ == "__main__":
    main()
