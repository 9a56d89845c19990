"""Turns a network's scores for one passage into roles, properties, cues and links."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Passage, Role

# A word next to the likeliest cue word joins it when it is at least this share as likely.
_CUE_SHARE = 0.3
# Less likely choices cannot tip a fact.
_LEAST_CHOICE = 0.05


def mention_table(mentions: Iterable[Mention], index: Mapping[str, int]) -> np.ndarray:
    """Rows of (start, end, label), and a last one of zeros, so that no tensor is empty."""
    rows = [(mention.start, mention.end, index.get(mention.label, 0)) for mention in mentions]
    return np.array([*rows, (0, 0, 0)], np.int64)


def decode_roles(passage: Passage, probabilities: np.ndarray, schema: Schema) -> None:
    """`probabilities` has shape (events, at least the entities, 1 + roles)."""
    entities, events = passage.entities, passage.events
    if not entities or not events:
        return
    event_types = [schema.event_index[event.trigger.label] for event in events]
    entity_types = [schema.entity_index[entity.label] for entity in entities]
    allowed = probabilities[:, : len(entities)] * schema.role_mask[event_types][:, entity_types]
    for row, (event, roles) in enumerate(zip(events, allowed.argmax(2).tolist(), strict=True)):
        event.roles += [
            Role(
                entities[column], schema.roles[role - 1], round(allowed.item(row, column, role), 4)
            )
            for column, role in enumerate(roles)
            if role
        ]


def decode_property(
    events: Sequence[EventMention],
    name: str,
    scores: np.ndarray,
    cues: np.ndarray | Sequence[np.ndarray] | None = None,
) -> None:
    """`scores` has shape (events, labels), and `cues`, a distribution, (events, words)."""
    for row, label in enumerate(scores.argmax(1).tolist()):
        events[row].properties[name] = PROPERTIES[name][label]
        if label and cues is not None:
            events[row].cues[name] = _peak(cues[row])


def _peak(weights: np.ndarray) -> tuple[int, int]:
    start = int(weights.argmax())
    end, threshold = start + 1, _CUE_SHARE * weights[start]
    while start > 0 and weights[start - 1] >= threshold:
        start -= 1
    while end < len(weights) and weights[end] >= threshold:
        end += 1
    return start, end


def decode_facts(events: Sequence[EventMention], scores: Mapping[str, Any], schema: Schema) -> None:
    """Each fact's scores have shape (events, labels), and the pointers (events, carried, words)."""
    for name, labels in schema.facts.items():
        probabilities = scores[name]
        for event in events:
            event.choices[name] = {}
        rows, columns = (probabilities > _LEAST_CHOICE).nonzero()
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            events[row].choices[name][labels[column]] = probabilities.item(row, column)
    for event, pointers in zip(events, scores["pointers"], strict=True):
        event.pointers = {name: pointers[at] for at, name in enumerate(CARRIED)}


def decode_links(passage: Passage, probabilities: np.ndarray, threshold: float) -> None:
    """`probabilities` has shape (events, at least the events), from cause to effect."""
    if (count := len(passage.events)) > 1:
        rows = probabilities[:, :count].tolist()
        passage.links += [
            (cause, effect, round(chance, 4))
            for cause, row in enumerate(rows)
            for effect, chance in enumerate(row)
            if chance > threshold and chance > rows[effect][cause]
        ]


def decode_events(
    passages: Sequence[Passage],
    scores: Sequence[Mapping[str, np.ndarray]],
    schema: Schema,
    link_threshold: float,
) -> None:
    """Decodes all that the joint model's event head gives for each passage, by the names of its
    outputs. NumPy's cost is mostly per call, so labels are decoded for all events at once."""
    for passage, own in zip(passages, scores, strict=True):
        decode_roles(passage, own["roles"], schema)
        if "links" in own:
            decode_links(passage, own["links"], link_threshold)
    if not (events := [event for passage in passages for event in passage.events]):
        return

    def labels(name: str) -> np.ndarray:
        return np.concatenate([own[name] for own in scores])

    def by_word(name: str) -> list[np.ndarray]:
        return [own[name][row] for own in scores for row in range(len(own[name]))]

    for name in PROPERTIES:
        if name in scores[0]:
            decode_property(events, name, labels(name), by_word(f"{name}_cue"))
    if "pointers" in scores[0]:
        facts = {name: labels(name) for name in schema.facts}
        decode_facts(events, facts | {"pointers": by_word("pointers")}, schema)
