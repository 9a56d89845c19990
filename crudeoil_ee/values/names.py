"""Finds every commodity, country and reporting body that a text names."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from crudeoil_ee.values.commodities import COMMODITIES
from crudeoil_ee.values.country_names import (
    COUNTRY_NAMES,
    GRADES_NAMED_FOR_REGIONS,
    NOT_COUNTRIES,
    REGIONS,
)
from crudeoil_ee.values.phrases import WORD, Phrases, without_accents

_REPORTERS = Phrases(
    {
        "EIA": "eia, energy information administration, energy information agency",
        "API": "api, american petroleum institute",
        "IEA": "iea, international energy agency",
        "BAKER_HUGHES": "baker hughes",
    }
)
# Of two equal phrases the first counts, so "Niger Delta" is Nigeria.
_COUNTRIES = Phrases(
    COUNTRY_NAMES
    | {id: f"{COUNTRY_NAMES[id]}, {regions}" for id, regions in REGIONS.items()}
    | {"": f"{NOT_COUNTRIES}, {GRADES_NAMED_FOR_REGIONS}"}
)
_AROUND_WORDS = re.compile(f"({WORD.pattern})")
_LISTS = {"commodity": COMMODITIES, "country": _COUNTRIES, "reported_by": _REPORTERS}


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
    def _words(self) -> tuple[list[int], list[str]]:
        """Word i lies between bounds 2i and 2i + 1."""
        parts = _AROUND_WORDS.split(self._text)
        words = " ".join(parts[1::2]).lower().split(" ")
        if not "".join(words).isascii():
            words = [word if word.isascii() else without_accents(word) for word in words]
        return list(accumulate(map(len, parts))), words

    def _find(self, kind: str) -> list[Name]:
        bounds, words = self._words
        names = []
        for id, first, past in _LISTS[kind].scan(words):
            start, end = bounds[2 * first], bounds[2 * past - 1]
            if id and self._text[start:end] != "us":
                is_dotted = self._text[end - 2 : end + 1 : 2] == ".."  # as "U.S." is
                names.append(Name(start, end + is_dotted, id))
        return names
