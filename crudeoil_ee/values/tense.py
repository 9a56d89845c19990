"""Whether the words around a date point behind the publication day or ahead of it."""

import re
from collections.abc import Iterable
from typing import Literal

from crudeoil_ee.values.phrases import text_after, word_at, word_set, words_before

Tense = Literal["past", "future"]

_REACH = 140
_FUTURE = word_set(
    """will would could might shall should won't won’t due scheduled slated upcoming coming
    ahead await awaits awaiting awaited meets expires begins starts resumes expect expects forecasts
    predicts plans sees gathers meet expire starting"""
)
# These point ahead only before "to": "more than expected in March" lies behind.
_FUTURE_WITH_TO = word_set(
    "expected forecast projected predicted set likely poised going is are plan planned aims"
)
_PAST = word_set(
    """was were had did been said told rose risen fell fallen grew grown sank sunk slid lost shed
    began begun came took taken made saw met held led left went gave ran drew shrank stood sold
    bought wrote spoke struck broke kept sent found fought brought hit"""
)
_NOT_VERBS = word_set("need exceed speed proceed feed united fed red limited refined combined")
_INFINITIVES = word_set(
    """be meet cut raise reduce increase boost lift curb extend hold keep start begin resume restart
    end stop halt release report publish announce decide discuss review take come go rise fall drop
    reach hit grow load export import ship supply deliver produce pump buy sell impose shut expire
    visit return remain stay continue ease lower add open close vote give make"""
)
_SENTENCE_END = re.compile(r"""[a-z0-9%)]{2}[.!?]["”’]?\s+(?=["“]?[A-Z][a-z])|\s\*\s""")
_PUNCTUATION = ".,;:!?\"'“”‘’()"


def tense_at(text: str, start: int, end: int) -> Tense | None:
    """By the nearest verb before the date in its sentence or, if there is none, after it."""
    earliest = max(0, start - _REACH)
    for stop in _SENTENCE_END.finditer(text, earliest, start + 3):
        earliest = min(stop.end(), start)
    before = words_before(text, start, start - earliest)
    found, tense = _first_cue(before, range(len(before) - 1, -1, -1))
    if found:
        return tense
    stop_after = _SENTENCE_END.search(text, max(0, end - 2), end + _REACH)
    after = text_after(text, end, max(0, stop_after.end() - end) if stop_after else _REACH).split()
    return _first_cue(after, range(len(after)))[1]


def _first_cue(words: list[str], order: Iterable[int]) -> tuple[bool, Tense | None]:
    """Whether a word, taken in this order, settles the matter, and how."""
    infinitive = False
    for at in order:
        word = words[at].strip(_PUNCTUATION)
        if word == "to":
            infinitive |= word_at(words, at + 1) in _INFINITIVES
        elif word in _FUTURE or word.endswith(("'ll", "’ll")):
            if word != "due" or word_at(words, at + 1) != "to" or infinitive:
                return True, "future"
        elif word in _FUTURE_WITH_TO:
            if word_at(words, at + 1) == "to" and word_at(words, at + 2) != "have":
                return True, "future"
        elif word in _PAST or (word.endswith("ed") and word not in _NOT_VERBS and "-" not in word):
            if at and words[at - 1] in ("be", "to", "will", "could"):  # "will be released"
                infinitive = True
                continue
            # "agreed to cut output in January" does not say which January.
            return True, None if infinitive else "past"
    # A headline's "OPEC to meet Thursday".
    return (True, "future") if infinitive else (False, None)
