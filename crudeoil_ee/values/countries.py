"""Countries and nationalities, as ISO 3166 alpha-2 codes."""

from functools import lru_cache

from crudeoil_ee.document import Value
from crudeoil_ee.values.country_names import COUNTRY_NAMES, NOT_COUNTRIES
from crudeoil_ee.values.phrases import (
    LONGEST_SPAN,
    Phrases,
    distinct,
    split_words,
    without_accents,
    word_at,
    word_set,
    words_before,
)

_COUNTRY_TYPES = frozenset({"COUNTRY", "NATIONALITY"})
PLACE_TYPES = _COUNTRY_TYPES | {"LOCATION", "STATE_OR_PROVINCE", "GROUP", "ORGANIZATION"}

COUNTRIES = Phrases(COUNTRY_NAMES | {"": NOT_COUNTRIES})
# A word before the span that makes it another place: "South" Sudan, "Gulf of" Mexico.
_QUALIFIERS = word_set("north south latin central new northern equatorial of non")
_EXCLUDING = word_set("non pro anti ex outside")


def read_country(text: str, start: int, end: int, *, kind: str = "COUNTRY") -> Value | None:
    if end - start > LONGEST_SPAN:
        return None
    name = text[start:end]
    ids = country_ids(name, kind)
    if len(ids) != 1:
        return None
    before = words_before(text, start, 14)
    if word_at(before, -1).rstrip("-") in _QUALIFIERS:
        ids = country_ids(" ".join([*before[-2 if before[-1] == "of" else -1 :], name]), "COUNTRY")
    return {"id": ids[-1]} if ids else None


@lru_cache(maxsize=4096)
def country_ids(name: str, kind: str) -> tuple[str, ...]:
    """Every country in a name: "Saudi-led" has one, and "U.S.-China" two.

    Other types of entity must be a country's name and no more: "Bank of America" is none.
    """
    words = split_words(without_accents(name))
    if word_at(words, 0) == "the":
        del words[0]
    if kind not in _COUNTRY_TYPES:
        id, end = COUNTRIES.match(words)
        return (id,) if id and end == len(words) and words != ["georgia"] else ()
    if not _EXCLUDING.isdisjoint(words):
        return ()
    return tuple(distinct(id for id, _, _ in COUNTRIES.scan(words) if id))
