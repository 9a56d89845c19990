"""The words that tell one facility, place or company from another."""

import re
from collections.abc import Set
from functools import lru_cache

from crudeoil_ee.values.countries import COUNTRIES
from crudeoil_ee.values.phrases import LONGEST_SPAN, WORD, without_accents, word_set

Name = frozenset[str]

# Headlines capitalise these too.
_GENERIC = word_set(
    """the a an of its oil gas crude lng field fields oilfield oilfields refinery refineries plant
    plants pipeline pipelines port ports terminal terminals platform platforms facility facilities
    mine mines unit units tanker tankers system complex project hub co corp inc ltd plc company
    hurricane storm tropical depression typhoon cyclone el al another other several some both all
    one two three four five six seven eight nine ten twenty thirty forty fifty first second third
    major key largest biggest giant offshore drillers refiners producers workers protesters
    companies firms government"""
)
_LIST = re.compile(r" \| |, | and | & ")
# The model's spans can break off, as in "Gulf of" and "Thirty-".
_BROKEN = re.compile(r"(?: [a-z]{1,2}|[-(])$")
_OWNER = re.compile(r".*\S['’]s (?=.*[A-Z])|.*-(?:operated|owned|run|led)\b")


@lru_cache(maxsize=8192)
def names_in(text: str | None) -> frozenset[Name]:
    """Of "Libya's Ras Lanuf and El Feel ports": {ras, lanuf} and {feel}."""
    return frozenset(filter(None, map(_name, listed(text or ""))))


def listed(text: str) -> list[str]:
    return _LIST.split(text[:LONGEST_SPAN])


def _name(text: str) -> Name:
    words = WORD.findall(without_accents(re.sub(r"\d[\d,.]{3,}", "", _OWNER.sub("", text))))
    lower = [word.lower() for word in words]
    countries = {at for id, start, end in COUNTRIES.scan(lower) if id for at in range(start, end)}
    return frozenset(
        lower[at]
        for at, word in enumerate(words)
        if word[0].isupper() or (word.isdigit() and at and words[at - 1][0].isupper())
        if at not in countries and lower[at] not in _GENERIC
    )


def are_alike(these: Set[Name], those: Set[Name]) -> bool:
    """Whether a name of one is a name of the other, or a short form of it."""
    return any(this <= that or that <= this for this in these for that in those)


def may_be_alike(these: Set[Name], those: Set[Name]) -> bool:
    return not these or not those or are_alike(these, those)


def is_whole(text: str) -> bool:
    return len(text) > 1 and not _BROKEN.search(text)


@lru_cache(maxsize=8192)
def plain_name(text: str | None) -> str | None:
    """One spelling of "the Cushing, Oklahoma, hub" and "Cushing | Oklahoma". None for a
    description, such as "domestic"."""
    first = re.split(r" \| |, ", text or "")[0].removeprefix("the ").removeprefix("The ")
    return " ".join(first.split()) if names_in(first) and is_whole(first) else None
