"""What makes two events the same report. They are the same if they share any one key."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b

from crudeoil_ee.document import Document, Event

# Shorter wording, such as "Oil prices fall", is written afresh on many days.
_TELLING_WORDS = 8

_WORD = re.compile(r"\w+")
# What a wire service puts before a headline or a first sentence, and changes when it resends.
_WIRE_LEAD = re.compile(
    r"\s*(?:(?:UPDATE|WRAPUP|RPT|REPEAT|REFILE|CORRECTED|OFFICIAL)(?: \d+)? ?[-–:] ?)+"
    r"|\s*[A-Z]{2}[^()\n]{0,60}\(\w+\) ?[-–—]+"
)


def report_keys(document: Document) -> Iterator[tuple[bytes, ...]]:
    """The keys of each of the document's events, in order."""
    wording = cache(_wording)
    story, story_is_telling = wording(document.text)
    day = (document.published or "")[:10]
    ranks: Counter[tuple[int, str]] = Counter()
    for event in document.events:
        sentence, is_telling = wording(event.sentence.text)
        # "Brent fell and WTI fell" is two reports in one sentence.
        ranks[event.sentence.start, event.type] += 1
        words = (sentence, ranks[event.sentence.start, event.type])
        # The same words on another day, "rose today", can tell of another event.
        dates = sorted(str(a.value) for a in event.arguments if a.value and "from" in a.value)
        keys: list[object] = [("sentence", words, dates, None if is_telling else day)]
        if story_is_telling:
            keys.append(("story", words, story))
        if figures := sum(1 for a in event.arguments if a.value and "amount" in a.value):
            # A lone "fell 1%" also happens on many days.
            keys.append(("figures", _facts(event), None if figures > 1 or dates else day))
        yield tuple(_digest(repr((event.type, key))) for key in keys)


def _wording(text: str) -> tuple[bytes, bool]:
    """What stays of a text when its case, punctuation and line breaks change, and whether that
    is enough to know it again."""
    lead = _WIRE_LEAD.match(text)
    words = _WORD.findall(text[lead.end() if lead else 0 :].casefold())
    return _digest(" ".join(words)), len(words) >= _TELLING_WORDS


def _facts(event: Event) -> list[tuple[str, str]]:
    return sorted(
        (item.role, str(item.value or _WORD.findall(item.text.casefold())))
        for item in event.arguments
    )


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=12).digest()
