"""Gives each event its facts, from the network's choices and from what the article said before.

The network reads one sentence. For a commodity, country or source it chooses an id ("EIA" implies
US), or a route: a place to take the id from. Choices that lead to the same id add up. In training,
every choice that leads to the labelled id counts as right.
"""

from collections import Counter, defaultdict

import numpy as np

from crudeoil_ee.document import CARRIED
from crudeoil_ee.event_types import (
    ACTORS,
    INCIDENTS,
    REPORTERS,
    SOURCE_ROLES,
)
from crudeoil_ee.extraction.tidying import one_event_a_fact
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage
from crudeoil_ee.text.words import Offsets
from crudeoil_ee.values.commodities import BENCHMARKS
from crudeoil_ee.values.names import Name, Names

STATED = "(stated)"  # the name in this sentence that the network points at
PREVIOUS = "(previous)"  # the last event's, of the same measure if there is one
MENTIONED = "(mentioned)"  # the last name before this sentence
COMMONEST = "(commonest)"  # the name that the article has used most so far
WRITTEN = "(written)"  # the words of the argument that gives the source
ROUTES = (STATED, PREVIOUS, MENTIONED, COMMONEST, WRITTEN)

_IDS = {"reported_by": REPORTERS, "actor": ACTORS}
# A route that finds nothing speaks for "none", so that a faint guess at a country does not win.
_EMPTY_ROUTE_WEIGHT = 0.5
# How much likelier a subject is for being the last event's, for being named in this sentence, for
# being all that the article has named so far, and for being none. Fitted to held-out labels.
_KEPT_SUBJECT, _NAMED_HERE, _ONLY_NAME = 2.2, 2.0, 4.0
_NO_SUBJECT = {"commodity": 0.6, "country": 2.0}


class Context:
    """One article's, which must be given its passages in reading order."""

    def __init__(self, text: str) -> None:
        self._text, self._names = text, Names(text)
        self._counted = dict.fromkeys(CARRIED, 0)
        self._counts: dict[str, Counter[str]] = {name: Counter() for name in CARRIED}
        self._last_name: dict[str, str] = {}
        self._last_span: dict[tuple[str, str], Offsets] = {}
        self._last_fact: dict[tuple[str, str | None], str] = {}
        self._last_market_facts: dict[str, str] = {}

    def resolve(self, passage: Passage) -> None:
        """Turns each event's `choices` into `facts`, `origins` and `facts_confidence`."""
        for event in passage.events:
            for name, choices in event.choices.items():
                totals = self._by_value(name, passage, event) if name in CARRIED else choices
                if len(totals) > 1 and name in _NO_SUBJECT:
                    totals = {
                        value: total * self._prior(name, value, passage, event)
                        for value, total in totals.items()
                    }
                best = event.facts[name] = max(totals, key=totals.__getitem__, default=NO_FACT)
                if len(totals) > 1 and not event.is_taught:
                    event.facts_confidence *= totals[best] / sum(totals.values())
            if event.facts.get("actor") == NO_FACT and (
                span := _role_span(passage, event, "ACTOR")
            ):
                event.facts["actor"] = self._words(span)
            for name in CARRIED:
                if event.facts.get(name, NO_FACT) != NO_FACT:
                    event.origins[name] = self._origin(name, passage, event)
            # Teaching a type must not change the facts of the other events.
            if not event.is_taught:
                self._remember(event)
        one_event_a_fact(passage, self._names)

    def teach(self, passage: Passage) -> None:
        """The inverse of `resolve`: turns labelled `facts` into `choices` and `pointers`."""
        for event in passage.events:
            for name, value in event.facts.items():
                labels = [value] if value in (NO_FACT, *_IDS.get(name, [value])) else []
                if name in CARRIED:
                    event.pointers[name] = self._places(name, value, passage)
                    labels += [r for r in ROUTES if self._value(name, r, passage, event) == value]
                # An actor with no id is read off its argument.
                event.choices[name] = dict.fromkeys(labels or [NO_FACT], 1.0)
            self._remember(event)

    def _by_value(self, name: str, passage: Passage, event: EventMention) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for label, probability in event.choices[name].items():
            value = self._value(name, label, passage, event)
            if not value:
                if name != "commodity":
                    totals[NO_FACT] += _EMPTY_ROUTE_WEIGHT * probability
            elif name == "reported_by":
                totals[value if self._is_cited(value, passage, event) else NO_FACT] += probability
            elif value in BENCHMARKS and not self._has_benchmark(value, passage, event):
                totals[BENCHMARKS[value]] += probability
            else:
                totals[value] += probability
        return totals

    def _prior(self, name: str, value: str, passage: Passage, event: EventMention) -> float:
        """What the network cannot see from one sentence: an article mostly keeps to its subject."""
        last = self._last_market_facts
        is_kept = value == last.get(name) and last["measure"] == event.facts.get("measure")
        weight = _KEPT_SUBJECT if is_kept else 1.0
        if value == NO_FACT:
            return weight * _NO_SUBJECT[name]
        if any(found.id == value for found in self._in(name, passage)):
            weight *= _NAMED_HERE
        self._read_up_to(name, passage)
        counts = self._counts[name]
        return weight * _ONLY_NAME ** (counts[value] / (counts.total() + 1))

    def _has_benchmark(self, id: str, passage: Passage, event: EventMention) -> bool:
        """After "Brent settled at $74", "it fell" is about Brent, but "output fell" is not."""
        is_quoted = event.facts.get("measure") in ("price", "spread")
        return is_quoted or any(found.id == id for found in self._in("commodity", passage))

    def _is_cited(self, source: str, passage: Passage, event: EventMention) -> bool:
        """The network knows who usually gives a figure, but a source counts only if it is named."""
        if source in (NO_FACT, "POLL") or _role_span(passage, event, *SOURCE_ROLES):
            return True
        self._read_up_to("reported_by", passage)
        is_here = self._pointed("reported_by", passage, event, source) is not None
        return is_here or ("reported_by", source) in self._last_span

    def _value(self, name: str, label: str, passage: Passage, event: EventMention) -> str | None:
        if label not in ROUTES:
            return label
        if label == STATED:
            return pointed.id if (pointed := self._pointed(name, passage, event)) else None
        if label == PREVIOUS:
            return self._last_fact.get((name, _topic(event))) or self._last_fact.get((name, None))
        if label == WRITTEN:
            span = _role_span(passage, event, *SOURCE_ROLES)
            if name != "reported_by" or not span:
                return None
            return next((known.id for known in self._names.between(name, *span)), self._words(span))
        self._read_up_to(name, passage)
        if label == MENTIONED:
            return self._last_name.get(name)
        return max(self._counts[name], key=self._counts[name].__getitem__, default=None)

    def _read_up_to(self, name: str, passage: Passage) -> None:
        start = passage.offsets[0][0]
        for found in self._names.between(name, self._counted[name], start):
            self._counts[name][found.id] += 1
            self._last_name[name] = found.id
            self._last_span[name, found.id] = found.start, found.end
        self._counted[name] = max(start, self._counted[name])

    def _in(self, name: str, passage: Passage) -> list[Name]:
        return self._names.between(name, passage.offsets[0][0], passage.offsets[-1][1])

    def _pointed(
        self, name: str, passage: Passage, event: EventMention, id: str = ""
    ) -> Name | None:
        names = [found for found in self._in(name, passage) if id in ("", found.id)]
        if len(names) < 2:
            return names[0] if names else None
        weights = event.pointers[name]
        return max(names, key=lambda found: weights[passage.words_of(found.start, found.end)].sum())

    def _places(self, name: str, value: str, passage: Passage) -> np.ndarray:
        weights = np.zeros(len(passage.words), np.float32)
        for found in self._in(name, passage):
            weights[passage.words_of(found.start, found.end)] += found.id == value
        return weights

    def _origin(self, name: str, passage: Passage, event: EventMention) -> Offsets:
        """The words that name it, here or earlier; or else the word that implies it."""
        value = event.facts[name]
        if name == "reported_by" and (span := _role_span(passage, event, *SOURCE_ROLES)):
            return span
        if pointed := self._pointed(name, passage, event, value):
            return pointed.start, pointed.end
        self._read_up_to(name, passage)
        implying = passage.offsets[int(event.pointers[name][: len(passage.words)].argmax())]
        return self._last_span.get((name, value), implying)

    def _remember(self, event: EventMention) -> None:
        if event.facts.get("measure", "other") != "other":
            self._last_market_facts = event.facts
        for name in CARRIED:
            # A poll is an aside, after which the report goes on.
            if (value := event.facts.get(name, NO_FACT)) not in (NO_FACT, "POLL"):
                self._last_fact[name, _topic(event)] = self._last_fact[name, None] = value
                if name in event.origins:
                    self._last_span.setdefault((name, value), event.origins[name])

    def _words(self, span: Offsets) -> str:
        return " ".join(self._text[slice(*span)].split())


def _topic(event: EventMention) -> str | None:
    return "incident" if event.trigger.label in INCIDENTS else event.facts.get("measure")


def _role_span(passage: Passage, event: EventMention, *labels: str) -> Offsets | None:
    return next((passage.span_of(r.entity) for r in event.roles if r.label in labels), None)
