"""Finds every commodity, country and reporting body that a text names."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from crudeoil_ee.values.commodities import COMMODITIES
from crudeoil_ee.values.countries import COUNTRIES
from crudeoil_ee.values.phrases import WORD, Phrases, without_accents

_REPORTERS = Phrases(
    {
        "EIA": "eia, energy information administration, energy information agency",
        "API": "api, american petroleum institute",
        "IEA": "iea, international energy agency",
        "BAKER_HUGHES": "baker hughes",
    }
)
_LISTS = {"commodity": COMMODITIES, "country": COUNTRIES, "reported_by": _REPORTERS}


class Name(NamedTuple):
    start: int
    end: int
    id: str


class Names:
    """Each kind is looked up when it is first asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, list[Name]] = {}

    def between(self, kind: str, start: int, end: int) -> list[Name]:
        if kind not in self._found:
            self._found[kind] = self._find(kind)
        names = self._found[kind]
        return names[bisect_left(names, (start,)) : bisect_left(names, (end,))]

    @cached_property
    def _words(self) -> tuple[list[tuple[int, int]], list[str]]:
        spans = [match.span() for match in WORD.finditer(self._text)]
        words = (self._text[start:end].lower() for start, end in spans)
        return spans, [word if word.isascii() else without_accents(word) for word in words]

    def _find(self, kind: str) -> list[Name]:
        spans, words = self._words
        names = (
            Name(spans[first][0], spans[past - 1][1], id)
            for id, first, past in _LISTS[kind].scan(words)
        )
        return [
            # "U.S." ends in a full stop of its own.
            name._replace(end=name.end + 1)
            if self._text[name.end - 2 : name.end + 1 : 2] == ".."
            else name
            for name in names
            if name.id and self._text[name.start : name.end] != "us"
        ]
