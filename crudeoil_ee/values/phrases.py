"""Looks phrases up in lists of words. Unlike a large regular expression, it needs no compiling."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

# No amount, date or name is longer, and the limit bounds both the work and the caches.
LONGEST_SPAN = 160

Meaning = TypeVar("Meaning")
WORD = re.compile(r"[^\W_]+")


class Phrases(Generic[Meaning]):
    """Built on first use from {meaning: "a phrase, another phrase"}."""

    def __init__(self, lists: Mapping[Meaning, str]) -> None:
        self._lists = lists

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[list[str], Meaning]]]:
        index: dict[str, list[tuple[list[str], Meaning]]] = {}
        for meaning, phrases in self._lists.items():
            for phrase in phrases.split(","):
                words = phrase.split()
                index.setdefault(words[0], []).append((words, meaning))
        for entries in index.values():
            entries.sort(key=lambda entry: -len(entry[0]))
        return index

    def match(self, words: list[str], at: int = 0) -> tuple[Meaning | None, int]:
        """The meaning of the longest phrase that starts at `at`, and the position after it."""
        if at < len(words):
            for phrase, meaning in self._by_first_word.get(words[at], ()):
                end = at + len(phrase)
                if end == at + 1 or words[at:end] == phrase:
                    return meaning, end
        return None, at

    def scan(self, words: list[str]) -> Iterator[tuple[Meaning, int, int]]:
        """Each phrase's meaning, start and end, from left to right and without overlaps."""
        index = self._by_first_word
        end = 0
        for at, word in enumerate(words):
            if at >= end and word in index:
                meaning, end = self.match(words, at)
                if meaning is not None:
                    yield meaning, at, end


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def split_words(text: str) -> list[str]:
    """Lower-case words without punctuation, so "U.S.-led" is u, s, led."""
    return WORD.findall(text.lower())


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words_before(text: str, start: int, reach: int) -> list[str]:
    """The lower-case, space-separated words within `reach` characters, in the same paragraph."""
    return text[max(0, start - reach) : start].rpartition("\n\n")[2].lower().split()


def text_after(text: str, end: int, reach: int) -> str:
    """The next `reach` characters in lower case, as far as the paragraph goes."""
    return text[end : end + reach].partition("\n\n")[0].lower()


def word_at(words: Sequence[str], at: int) -> str:
    return words[at] if -len(words) <= at < len(words) else ""


def distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))
