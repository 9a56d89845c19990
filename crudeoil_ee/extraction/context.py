"""Gives each event its facts, from the network's choices and from what the article said before.

The network reads one sentence. For a commodity, country or source it chooses an id ("EIA" implies
US), or a route: a place to take the id from. Choices that lead to the same id add up. In training,
every choice that leads to the labelled id counts as right.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np

from crudeoil_ee.document import CARRIED
from crudeoil_ee.event_types import (
    ACTORS,
    INCIDENTS,
    MOVEMENTS,
    NUMERIC_ROLES,
    REPORTERS,
    SOURCE_ROLES,
)
from crudeoil_ee.text.passage import NO_FACT, EventMention, Mention, Passage, Role
from crudeoil_ee.text.words import Offsets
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
_SUBJECT_ROLES = {"commodity": "ITEM", "country": "SUPPLIER_CONSUMER"}


class Context:
    """One article's, which must be given its passages in reading order."""

    def __init__(self, text: str) -> None:
        self._text, self._names = text, Names(text)
        self._counted = dict.fromkeys(CARRIED, 0)
        self._counts: dict[str, Counter[str]] = {name: Counter() for name in CARRIED}
        self._last_name: dict[str, str] = {}
        self._last_span: dict[tuple[str, str], Offsets] = {}
        self._last_fact: dict[tuple[str, str | None], str] = {}

    def resolve(self, passage: Passage) -> None:
        """Turns each event's `choices` into `facts` and `origins`."""
        for event in passage.events:
            for name, choices in event.choices.items():
                totals = self._by_value(name, passage, event) if name in CARRIED else choices
                event.facts[name] = max(totals, key=totals.__getitem__, default=NO_FACT)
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
        _share_verbs(passage)
        for index in reversed(range(len(passage.events))):
            if _repeats_an_incident(passage.events[index], passage.events):
                passage.replace_event(index, [])
            else:
                self._split(passage, index)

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
            if name == "reported_by" and value and not self._is_cited(value, passage, event):
                totals[NO_FACT] += probability
            elif value:
                totals[value] += probability
            elif name != "commodity":
                totals[NO_FACT] += _EMPTY_ROUTE_WEIGHT * probability
        return totals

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
        for name in CARRIED:
            # A poll is an aside, after which the report goes on.
            if (value := event.facts.get(name, NO_FACT)) not in (NO_FACT, "POLL"):
                self._last_fact[name, _topic(event)] = self._last_fact[name, None] = value
                if name in event.origins:
                    self._last_span.setdefault((name, value), event.origins[name])

    def _words(self, span: Offsets) -> str:
        return " ".join(self._text[slice(*span)].split())

    def _split(self, passage: Passage, index: int) -> None:
        """ "Gasoline and diesel stocks fell" is two events. A figure has only one subject."""
        event = passage.events[index]
        if event.facts.get("measure") in (None, "other", "spread") or any(
            role.label in NUMERIC_ROLES for role in event.roles
        ):
            return
        for name, label in _SUBJECT_ROLES.items():
            listed = [role for role in event.roles if role.label == label]
            if len(listed) < 2 or not _is_list(passage, [role.entity for role in listed]):
                continue
            subjects: dict[str, tuple[Role, Name]] = {}
            for role in listed:
                for found in self._names.between(name, *passage.span_of(role.entity))[:1]:
                    subjects.setdefault(found.id, (role, found))
            if len(subjects) > 1 and event.facts[name] in subjects:
                copies = [
                    replace(
                        event,
                        roles=[role for role in event.roles if role is own or role not in listed],
                        facts=event.facts | {name: found.id},
                        origins=event.origins | {name: (found.start, found.end)},
                    )
                    for own, found in subjects.values()
                ]
                passage.replace_event(index, copies)
                return


def _topic(event: EventMention) -> str | None:
    return "incident" if event.trigger.label in INCIDENTS else event.facts.get("measure")


def _share_verbs(passage: Passage) -> None:
    """In "cut May by 70 and June by 210", the move on the bare number goes the way of the verb."""
    moves = [
        event.trigger
        for event in passage.events
        if event.facts and MOVEMENTS.get(event.trigger.label)
    ]
    for verb, move in pairwise(moves):
        if passage.words[move.start][0].isdigit():
            move.label = verb.label


def _repeats_an_incident(event: EventMention, events: list[EventMention]) -> bool:
    """ "Knocked" and "offline" are one outage, which the surer word keeps."""

    def told(event: EventMention) -> tuple[object, ...]:
        roles = [
            (r.entity.start, r.label) for r in event.roles if r.label in ("FACILITY", "VOLUME")
        ]
        return event.trigger.label, event.facts.get("country"), event.facts.get("status"), roles

    return (
        event.trigger.label in INCIDENTS
        and bool(event.facts)
        and any(
            (other.trigger.confidence or 0) > (event.trigger.confidence or 0)
            and told(other) == told(event)
            for other in events
        )
    )


def _role_span(passage: Passage, event: EventMention, *labels: str) -> Offsets | None:
    return next((passage.span_of(r.entity) for r in event.roles if r.label in labels), None)


def _is_list(passage: Passage, mentions: list[Mention]) -> bool:
    between = passage.words[mentions[-2].end : mentions[-1].start]
    return len(between) <= 3 and any(word.lower() in ("and", ",", "&") for word in between)
