"""Cuts text into the words that a model labels."""

import re
from collections.abc import Sequence

Offsets = tuple[int, int]

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
# Chinese puts no space after an address.
_URL_END = rf"\s{_IDEOGRAPHS}\u3000-\u303f\uff00-\uffef"
URL = rf"(?:https?://|www\.)[^{_URL_END}]*[^{_URL_END}.,;:!?)\]\"'’”]"
_INVISIBLE = "\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff"
_LETTERS = rf"[^\W\d_{_IDEOGRAPHS}]+"

# Letters part from digits, so that "USD84.56" and "8.9m" read as "USD 84.56" and "8.9 m" do.
_WORD = re.compile(
    rf"""{URL}
    | (?:[A-Za-z]\.){{2,}}(?![a-z])                            # U.S.
    | {_LETTERS}(?:[\u0300-\u036f\u00ad]+(?:{_LETTERS})?)*     # with accents and soft hyphens
    | \d+(?:[.,]\d+)*
    | ['’][sS]\b
    | [^\s{_INVISIBLE}]""",
    re.VERBOSE,
)


def find_words(text: str, start: int, end: int) -> list[Offsets]:
    return [match.span() for match in _WORD.finditer(text, start, end)]


def span_of_words(
    text: str, words: Sequence[Offsets], first: int, past: int
) -> tuple[int, int, str]:
    """The start, end and text of words[first:past]."""
    start, end = words[first][0], words[past - 1][1]
    return start, end, text[start:end]
