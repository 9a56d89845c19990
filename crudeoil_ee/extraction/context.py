"""Gives each event its facts, from the network's choices and from the rest of the article.

The network reads one sentence. For a commodity, country or source it chooses an id ("EIA" implies
US), or a route: a place to take the id from. Choices that lead to the same id add up. In training,
every choice that leads to the labelled id counts as right.
"""

from collections.abc import Collection

import numpy as np

from crudeoil_ee.document import CARRIED
from crudeoil_ee.event_types import ACTORS, REPORTERS, SOURCE_ROLES
from crudeoil_ee.extraction.grounding.choices import Choice
from crudeoil_ee.extraction.grounding.subjects import Grounding
from crudeoil_ee.extraction.history import History
from crudeoil_ee.extraction.tidying import one_event_a_fact
from crudeoil_ee.text.passage import NO_FACT, EventMention, Passage
from crudeoil_ee.text.words import Offsets
from crudeoil_ee.values.names import Name

STATED = "(stated)"  # the name in this sentence that the network points at
PREVIOUS = "(previous)"  # the last event's, of the same measure if there is one
MENTIONED = "(mentioned)"  # the last name before this sentence
COMMONEST = "(commonest)"  # the name that the article has used most so far
WRITTEN = "(written)"  # the words of the argument that gives the source
ROUTES = (STATED, PREVIOUS, MENTIONED, COMMONEST, WRITTEN)

_IDS = {"reported_by": REPORTERS, "actor": ACTORS}


class Context:
    """One article's, which must be given its passages in reading order. `commodities` are those
    that the network learnt, if it did not learn all."""

    def __init__(self, text: str, commodities: Collection[str] = ()) -> None:
        self._history = History(text)
        self._grounding = Grounding(self._history, commodities)

    def resolve(self, passage: Passage) -> None:
        """Turns each event's `choices` into `facts`, `origins` and `facts_confidence`."""
        if not any(event.choices for event in passage.events):
            return
        self._history.move_to(passage)
        for event in passage.events:
            for name, totals in event.choices.items():
                if name in CARRIED:
                    choices = [
                        self._choice(name, label, chance, passage, event)
                        for label, chance in totals.items()
                    ]
                    totals = self._grounding.weigh(name, choices, passage, event)
                best = event.facts[name] = max(totals, key=totals.__getitem__, default=NO_FACT)
                if name == "measure":
                    event.facts[name] = self._grounding.commodities.measure(passage, event)
                if len(totals) > 1 and not event.is_taught:
                    event.facts_confidence *= totals[best] / sum(totals.values())
            if event.facts.get("actor") == NO_FACT and (span := passage.role_span(event, "ACTOR")):
                event.facts["actor"] = self._history.words(span)
            for name in CARRIED:
                if event.facts.get(name, NO_FACT) != NO_FACT:
                    event.origins[name] = self._origin(name, passage, event)
            # Teaching a type must not change the facts of the other events.
            if not event.is_taught:
                self._history.remember(event)
        one_event_a_fact(passage, self._history.names)

    def teach(self, passage: Passage) -> None:
        """The inverse of `resolve`: turns labelled `facts` into `choices` and `pointers`."""
        if not any(event.facts for event in passage.events):
            return
        self._history.move_to(passage)
        for event in passage.events:
            for name, value in event.facts.items():
                labels = [value] if value in (NO_FACT, *_IDS.get(name, [value])) else []
                if name in CARRIED:
                    event.pointers[name] = self._places(name, value, passage)
                    labels += [r for r in ROUTES if self._value(name, r, passage, event) == value]
                # An actor with no id is read off its argument.
                event.choices[name] = dict.fromkeys(labels or [NO_FACT], 1.0)
            self._history.remember(event)

    def _choice(
        self, name: str, label: str, chance: float, passage: Passage, event: EventMention
    ) -> Choice:
        is_guess = label not in (NO_FACT, *ROUTES)
        return Choice(self._value(name, label, passage, event), chance, is_guess)

    def _value(self, name: str, label: str, passage: Passage, event: EventMention) -> str | None:
        history = self._history
        if label == STATED:
            return pointed.id if (pointed := self._pointed(name, passage, event)) else None
        if label == PREVIOUS:
            return history.previous(name, event)
        if label == MENTIONED:
            return history.last_name.get(name)
        if label == COMMONEST:
            return history.commonest(name)
        if label != WRITTEN:
            return label
        span = passage.role_span(event, *SOURCE_ROLES)
        if name != "reported_by" or not span:
            return None
        return next((known.id for known in history.names.between(name, *span)), history.words(span))

    def _pointed(
        self, name: str, passage: Passage, event: EventMention, id: str = ""
    ) -> Name | None:
        names = [found for found in self._history.here[name] if id in ("", found.id)]
        if len(names) < 2:
            return names[0] if names else None
        weights = event.pointers[name]
        return max(names, key=lambda found: weights[passage.words_of(found.start, found.end)].sum())

    def _places(self, name: str, value: str, passage: Passage) -> np.ndarray:
        weights = np.zeros(len(passage.words), np.float32)
        for found in self._history.here[name]:
            weights[passage.words_of(found.start, found.end)] += found.id == value
        return weights

    def _origin(self, name: str, passage: Passage, event: EventMention) -> Offsets:
        """The words that name it, here or earlier; or else the word that implies it."""
        value = event.facts[name]
        if pointed := self._pointed(name, passage, event, value):
            return pointed.start, pointed.end
        if name == "reported_by" and (span := passage.role_span(event, *SOURCE_ROLES)):
            return span
        implying = passage.offsets[int(event.pointers[name][: len(passage.words)].argmax())]
        return self._history.last_span.get((name, value), implying)
