"""Writes a benchmark's figures into the docs."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def markdown_table(rows: Iterable[Iterable[object]]) -> str:
    head, *lines = (f"| {' | '.join(map(str, row))} |\n" for row in rows)
    return "".join([head, "|---" * (head.count("|") - 1) + "|\n", *lines])


def publish(page: str, start: str, rows: Iterable[Iterable[object]]) -> None:
    """Prints the table, and puts it in place of the page's table that begins with `start`."""
    print(table := markdown_table(rows))
    text = (DOCS / page).read_text("utf-8")
    text, found = re.subn(rf"(?m)^{re.escape(start)}.*\n(\|.*\n)*", lambda _: table, text, count=1)
    if not found:
        sys.exit(f"{page} has no table that begins with {start}")
    (DOCS / page).write_text(text, "utf-8")
