"""Finds every commodity, country and reporting body that a text names or hints at."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from crudeoil_ee.values.commodities import COMMODITY_NAMES, GOODS
from crudeoil_ee.values.country_names import COUNTRY_NAMES, NOT_COUNTRIES, REGIONS, SITES
from crudeoil_ee.values.phrases import WORD, Phrases, without_accents

_REPORTERS = Phrases(
    {
        "EIA": "eia, energy information administration, energy information agency",
        "API": "api, american petroleum institute",
        "IEA": "iea, international energy agency",
        "BAKER_HUGHES": "baker hughes",
    }
)


def _places(*lists: Mapping[str, str]) -> Phrases[str]:
    """Of two equal phrases the first counts, so "Niger Delta" is Nigeria."""
    names = COUNTRY_NAMES | {"GE": "georgian, tbilisi"}  # "Georgia" is as often the US state
    for places in lists:
        names |= {id: f"{names[id]}, {own}" for id, own in places.items()}
    grades = f"{COMMODITY_NAMES['WTI']}, {COMMODITY_NAMES['LLS']}"
    return Phrases(names | {"": f"{NOT_COUNTRIES}, {grades}"})


_GAS_UNITS = "mmbtu, bcf, bcm, therm, cubic feet, cubic meters, cubic metres"
# Words that show what a text is about without naming it.
_HINTS = Phrases(
    {
        "CRUDE": "barrel, barrels, bbl, bpd, b d, oilfield, oilfields, shale, rig, rigs, tanker, "
        "tankers, pipeline, pipelines, refinery, refineries, refiner, refiners, refining, "
        "fuel, fuels, hydrocarbon, hydrocarbons, opec",
        "NATURAL_GAS": f"gas, {_GAS_UNITS}",
        "GASOLINE": "gallon, at the pump, at the pumps, pump price, pump prices",
        "ETHANOL": "biofuel, biofuels, e10, e15",
        "ELECTRICITY": "power",
        "CARBON": "carbon",
        "LEAD": "lead",
        "EIA": "government, official, federal, department, doe",
    }
)
_AROUND_WORDS = re.compile(f"({WORD.pattern})")
# The rest of "DHAKA/SINGAPORE, May 3 (Reuters) -", which alone tells only where a reporter sits.
_DATELINE = re.compile(r"(?:/[A-Z][A-Z .]+){,3}(?:, [\w. ]{3,20}){,2} ?\([A-Z][\w ]{1,20}\) ?[-–—]")
_LISTS = {
    "commodity": GOODS,
    "country": _places(REGIONS, SITES),
    "region": _places(REGIONS),
    "reported_by": _REPORTERS,
    "hint": _HINTS,
    "gas_unit": Phrases({"NATURAL_GAS": _GAS_UNITS}),
    # Apart from the other sources, since it is mostly named as a producer.
    "opec": Phrases({"OPEC": "opec, petroleum exporting countries"}),
}


class Name(NamedTuple):
    start: int
    end: int
    id: str


class Names:
    """Each kind is looked up when it is first asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, list[Name]] = {}
        self._ids: dict[str, set[str]] = {}

    def between(self, kind: str, start: int, end: int) -> list[Name]:
        names = self._all(kind)
        return names[bisect_left(names, (start,)) : bisect_left(names, (end,))]

    def ids(self, kind: str) -> set[str]:
        """Those of the whole text."""
        if kind not in self._ids:
            self._ids[kind] = {name.id for name in self._all(kind)}
        return self._ids[kind]

    def _all(self, kind: str) -> list[Name]:
        if kind not in self._found:
            self._found[kind] = self._find(kind)
        return self._found[kind]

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
        in_body = {name.id for name in names if not self._is_dateline(name)}
        return [name for name in names if name.id in in_body]

    def _is_dateline(self, name: Name) -> bool:
        is_upper = self._text[name.start : name.end].isupper()
        return is_upper and bool(_DATELINE.match(self._text, name.end))
