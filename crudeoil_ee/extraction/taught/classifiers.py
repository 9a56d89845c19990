"""Two linear classifiers for each taught type: whether one of its trigger words is used in that
sense here, and which role each entity or other word plays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.extraction.context import STATED, WRITTEN
from crudeoil_ee.extraction.decoding import decode_facts, decode_property
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.taught.candidates import decode_roles, surest_roles
from crudeoil_ee.extraction.taught.features import Background, Encoding, Use, Weights, softmax
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import NO_FACT, EventMention, Mention, Role

DATE_ROLE = "REFERENCE_POINT"
# What the event head would say of these is about an outage, not about the taught type.
_FIXED_FACTS = {"measure": "other", "actor": NO_FACT, "settlement": NO_FACT, "supply": NO_FACT}


def extended_schema(schema: Schema, types: Mapping[str, TaughtType]) -> Schema:
    """With the taught types, whose roles take any entity."""
    dated = [DATE_ROLE] if DATE_ROLE in schema.role_types else []
    event_roles = {name: tuple(dict.fromkeys(t.roles + dated)) for name, t in types.items()}
    fillers = (*schema.entity_types, PHRASE)
    role_types = {role: fillers for taught in types.values() for role in taught.roles}
    return schema.extended_by(Schema(fillers, event_roles, role_types))


def find_uses(
    name: str, taught: TaughtType, background: Background, encoding: Encoding
) -> Iterator[Use]:
    """With "take over" as the example, "takes over" could be a trigger and "takes" could not."""
    words = [text.lower() for text in encoding.passage.words]
    for at, word in enumerate(words):
        if (lemma := taught.words.get(word)) is not None:
            particles = taught.particles[lemma]
            if not particles or set(words[at + 1 : at + 2]) & set(particles):
                start, end = _phrase_at(at, words, taught.phrases)
                trigger = Mention(start, max(end, at + 1 + bool(particles)), name)
                which = np.arange(len(taught.lemmas)) == lemma
                yield Use(background, encoding, trigger, which)


class TaughtClassifiers:
    """`weights` has those of the `Background`. Each type has the log-odds "TYPE.sense", for a use's
    features, and "TYPE.context", for each word in each view. One with roles has "TYPE.roles", and
    in "TYPE.fillers" the most arguments that an example gave to each role. `schema` is the
    network's."""

    def __init__(self, types: Mapping[str, TaughtType], weights: Weights, schema: Schema) -> None:
        self.types, self._weights, self._schema = types, weights, schema
        self.background = Background(weights)
        self._words = {word for taught in types.values() for word in taught.words}

    def with_types(self, types: Mapping[str, TaughtType]) -> "TaughtClassifiers":
        return TaughtClassifiers(types, self._weights, self._schema)

    def events(self, encoding: Encoding) -> list[EventMention]:
        """The passage's events of taught types."""
        return [self._event(use) for use in self.hits(self.uses(encoding))]

    def hits(self, uses: Iterable[Use]) -> list[Use]:
        """Those of one passage's uses that are events."""
        kept: list[Use] = []
        for use in uses:
            if (use.trigger.confidence or 0) >= self.types[use.trigger.label].threshold:
                _add_use(kept, use)
        return kept

    def uses(self, encoding: Encoding) -> Iterator[Use]:
        """Each trigger has the probability that it has its type's sense."""
        if self._words.isdisjoint(map(str.lower, encoding.passage.words)):
            return
        for name, taught in self.types.items():
            for use in find_uses(name, taught, self.background, encoding):
                rows, views = use.context()
                odds = use.sense_features() @ self._weights[f"{name}.sense"]
                odds += (views.T * self._weights[f"{name}.context"][rows]).sum()
                use.trigger.confidence = round(softmax(np.array([0, odds])).item(1), 4)
                yield use

    def _event(self, use: Use) -> EventMention:
        trigger, passage = use.trigger, use.encoding.passage
        event, scores = EventMention(trigger, is_taught=True), use.encoding.event_scores(trigger)
        names, known_roles = self.types[trigger.label].roles, scores["roles"][0]
        if names and use.candidates:
            logits = use.role_features() @ self._weights[f"{trigger.label}.roles"]
            chances = softmax(logits + use.role_offsets(1 + len(names)))
            fillers = dict(zip(names, self._weights[f"{trigger.label}.fillers"], strict=True))
            roles = decode_roles(use.candidates, chances, names)
            event.roles = surest_roles(roles, fillers, passage.words)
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


def _add_use(uses: list[Use], new: Use) -> None:
    """ "Takeover bid" is one event, at its surer word."""
    for index, old in enumerate(uses):
        if old.trigger.label == new.trigger.label and old.trigger.distance(new.trigger) <= 0:
            uses[index] = max(old, new, key=lambda use: use.trigger.confidence or 0)
            return
    uses.append(new)
