"""Three linear classifiers for each taught type: which words can be its trigger, whether such a
word is used in that sense here, and which role each entity or other word plays."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import exp, log
from typing import NamedTuple

import numpy as np

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.extraction.context import STATED, WRITTEN
from crudeoil_ee.extraction.decoding import decode_facts, decode_property
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.taught.features import (
    Encoding,
    argument_candidates,
    role_features,
    sense_features,
)
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import NO_FACT, EventMention, Mention, Role

DATE_ROLE = "REFERENCE_POINT"
# What the event head would say of these is about an outage, not about the taught type.
_FIXED_FACTS = {"measure": "other", "actor": NO_FACT, "settlement": NO_FACT, "supply": NO_FACT}
_LIST_WORDS = {",", "and", "or", "&", "the"}


class Use(NamedTuple):
    """A word that could be a trigger. `sense` is the probability that it has that sense here."""

    trigger: Mention
    sense: float
    features: np.ndarray


def extended_schema(schema: Schema, types: Mapping[str, TaughtType]) -> Schema:
    """With the taught types, whose roles take any entity."""
    dated = [DATE_ROLE] if DATE_ROLE in schema.role_types else []
    event_roles = {name: tuple(dict.fromkeys(t.roles + dated)) for name, t in types.items()}
    fillers = (*schema.entity_types, PHRASE)
    role_types = {role: fillers for taught in types.values() for role in taught.roles}
    return schema.extended_by(Schema(fillers, event_roles, role_types))


def probabilities(weights: np.ndarray, features: np.ndarray) -> np.ndarray:
    """`weights` has a column a class, and the biases in its last row. Class 0 is "none"."""
    logits = features @ weights[:-1] + weights[-1]
    odds: np.ndarray = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)  # type: ignore[no-any-return]


def word_features(embeddings: np.ndarray, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    scale = weights["deviation"][0] * embeddings.shape[-1] ** 0.5
    return (embeddings - weights["mean"][0]) / scale  # type: ignore[no-any-return]


def standard_layers(encoding: Encoding, weights: Mapping[str, np.ndarray]) -> np.ndarray:
    return (encoding.layers() - weights["mean"]) / weights["deviation"]  # type: ignore[no-any-return]


class TaughtClassifiers:
    """`weights` has the "mean" and "deviation" of each layer's states, and the embeddings' "common"
    directions. Each type has "TYPE.word", "TYPE.sense" and its trigger words' vectors,
    "TYPE.triggers". One with roles has "TYPE.roles", and in "TYPE.fillers" the most arguments that
    an example gave to each role. `schema` is the network's."""

    def __init__(
        self, types: Mapping[str, TaughtType], weights: Mapping[str, np.ndarray], schema: Schema
    ) -> None:
        self.types, self._weights, self._schema = types, weights, schema
        self._names = list(types)
        # Every sentence pays for the word classifiers, so they become one product.
        both = np.stack([weights[f"{name}.word"] for name in types], 2)
        odds = both[:, 1] - both[:, 0]
        self._slopes = odds[:-1] / (weights["deviation"][0][:, None] * (len(odds) - 1) ** 0.5)
        self._biases = odds[-1] - weights["mean"][0] @ self._slopes
        self._least = np.array([log(t.threshold / (1 - t.threshold)) for t in types.values()])

    def with_types(self, types: Mapping[str, TaughtType]) -> "TaughtClassifiers":
        return TaughtClassifiers(types, self._weights, self._schema)

    def can_trigger(self, encoding: Encoding) -> np.ndarray:
        """Whatever its context. Shape: (words, types)."""
        return self._word_odds(encoding) >= self._least  # type: ignore[no-any-return]

    def _word_odds(self, encoding: Encoding) -> np.ndarray:
        return encoding.mean_by_word(encoding.pieces[0][0] @ self._slopes) + self._biases  # type: ignore[no-any-return]

    def events(self, encoding: Encoding) -> list[EventMention]:
        """The passage's events of taught types."""
        triggers: list[Mention] = []
        for trigger, _, _ in self.uses(encoding):
            if (trigger.confidence or 0) >= self.types[trigger.label].threshold:
                _add_trigger(triggers, trigger)
        return [self._event(encoding, trigger) for trigger in triggers]

    def uses(self, encoding: Encoding) -> Iterator[Use]:
        """One for each word that could be a trigger."""
        # A word's mean cannot pass the threshold unless one of its pieces does.
        if (encoding.pieces[0][0] @ self._slopes + self._biases < self._least).all():
            return
        odds = self._word_odds(encoding)
        for word, column in np.argwhere(odds >= self._least).tolist():
            if span := self._span(name := self._names[column], encoding, word):
                layers = standard_layers(encoding, self._weights)
                features = sense_features(layers, word, self._weights["common"])
                sense = probabilities(self._weights[f"{name}.sense"], features).item(1)
                confidence = round(min(sense, 1 / (1 + exp(-odds.item(word, column)))), 4)
                yield Use(Mention(*span, name, confidence), sense, features)

    def _span(self, name: str, encoding: Encoding, word: int) -> tuple[int, int] | None:
        """A word takes the particle of the trigger word that is most like it: with "take over" as
        an example, "takes over" can be a trigger and "takes" alone cannot."""
        taught, words = self.types[name], [text.lower() for text in encoding.passage.words]
        features = word_features(encoding.embeddings[word], self._weights)
        nearest = (self._weights[f"{name}.triggers"] @ features).argmax()
        if particles := taught.particles[nearest]:
            return (word, word + 2) if set(words[word + 1 : word + 2]) & set(particles) else None
        return _phrase_at(word, words, taught.phrases)

    def _event(self, encoding: Encoding, trigger: Mention) -> EventMention:
        event, scores = EventMention(trigger, is_taught=True), encoding.event_scores(trigger)
        passage, known_roles = encoding.passage, scores["roles"][0]
        names = self.types[trigger.label].roles
        if names and (candidates := argument_candidates(passage, trigger)):
            layers = standard_layers(encoding, self._weights)
            features = role_features(
                passage, layers, trigger, known_roles, self._schema.entity_index
            )
            chances = probabilities(self._weights[f"{trigger.label}.roles"], features)
            fillers = dict(zip(names, self._weights[f"{trigger.label}.fillers"], strict=True))
            event.roles = surest_roles(_roles(candidates, chances, names), fillers, passage.words)
        if DATE_ROLE not in names and (date := self._schema.role_index.get(DATE_ROLE)):
            for entity, chances in zip(passage.entities, known_roles, strict=False):
                is_free = not any(entity.overlaps(role.entity) for role in event.roles)
                if chances.argmax() == date and is_free:
                    event.roles.append(Role(entity, DATE_ROLE, round(chances.item(date), 4)))
        for name in PROPERTIES:
            if name in scores:
                decode_property([event], name, scores[name], scores.get(f"{name}_cue"))
        if "pointers" in scores:
            decode_facts([event], scores, self._schema)
            event.choices |= {name: {label: 1.0} for name, label in _FIXED_FACTS.items()}
            # An outage's country may be guessed from its operator or the article; this one's not.
            unplaced = event.choices.get("country", {}).get(NO_FACT, 0.0)
            event.choices["country"] = {STATED: 1 - unplaced, NO_FACT: unplaced}
            if any(role.label == "REPORTER" for role in event.roles):
                event.choices["reported_by"] = {WRITTEN: 1.0}
        return event


def _phrase_at(word: int, words: list[str], phrases: Sequence[list[str]]) -> tuple[int, int]:
    spans = [
        (start, start + len(phrase))
        for phrase in phrases
        for start in range(max(0, word + 1 - len(phrase)), word + 1)
        if words[start : start + len(phrase)] == phrase
    ]
    return max(spans, key=lambda span: span[1] - span[0], default=(word, word + 1))


def _add_trigger(triggers: list[Mention], new: Mention) -> None:
    """ "Takeover bid" is one event, at its surer word."""
    for index, old in enumerate(triggers):
        if old.label == new.label and old.distance(new) <= 0:
            triggers[index] = max(old, new, key=lambda trigger: trigger.confidence or 0)
            return
    triggers.append(new)


def _roles(candidates: Sequence[Mention], chances: np.ndarray, names: Sequence[str]) -> list[Role]:
    """Candidates that touch and have the same role are one argument."""
    best = np.where(chances[:, 0] < 0.5, chances[:, 1:].argmax(1) + 1, 0)
    gaps = np.cumsum([0, *(left.end < right.start for left, right in pairwise(candidates))])
    roles = []
    for (label, _), run in groupby(range(len(best)), lambda row: (best[row], gaps[row])):
        if label:
            rows = list(run)
            parts = candidates[rows[0] : rows[-1] + 1]
            # "Tolland Energy" is no commodity, but "about $5 million" is money.
            kind = max(parts, key=lambda part: part.end - part.start).label
            confidence = round(float(chances[rows, label].mean()), 4)
            filler = Mention(parts[0].start, parts[-1].end, kind)
            roles.append(Role(filler, names[label - 1], confidence))
    return roles


def surest_roles(
    roles: Sequence[Role], fillers: Mapping[str, int], words: Sequence[str]
) -> list[Role]:
    """No more arguments for a role than an example gave it. A list, "Eni and BP", counts as one."""
    lists = [[role] for role in roles[:1]]
    for before, role in pairwise(roles):
        between = words[before.entity.end : role.entity.start]
        if before.label == role.label and _LIST_WORDS.issuperset(between):
            lists[-1].append(role)
        else:
            lists.append([role])
    lists.sort(key=lambda listed: -max(role.confidence or 0 for role in listed))
    kept = [
        role
        for name, most in fillers.items()
        for listed in [listed for listed in lists if listed[0].label == name][:most]
        for role in listed
    ]
    return sorted(kept, key=lambda role: role.entity.start)
