"""Makes other people's text safe to show on a terminal."""

import re
import sys

# Colour codes, control characters, the marks that reorder text, and halves of characters.
_UNSAFE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
    r"\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return " ".join(_UNSAFE.sub("", text).split())


def say(remark: str) -> None:
    print(printable(remark), file=sys.stderr)
