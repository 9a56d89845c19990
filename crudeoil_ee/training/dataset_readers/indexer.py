"""A passage and its labels as arrays. docs/tensors.md has a table of them."""

import weakref
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from allennlp.data import Vocabulary

from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.event_types import STATUSES
from crudeoil_ee.extraction.decoding import mention_table
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Passage
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.text.tags import encode_tags, tag_count
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.tensors import IGNORED


class PassageIndexer:
    """Makes a field for one passage, by the method of the field's name. Unlike AllenNLP's label
    fields, it accepts a label that the vocabulary lacks, as dev and test data may have."""

    _by_vocabulary: ClassVar[dict[int, "PassageIndexer"]] = {}

    def __init__(self, vocab: Vocabulary) -> None:
        assets = Assets.of(vocab)
        self._schema = Schema.from_dict(assets.schema)
        self._pieces = PieceEncoder(assets.tokenizer)
        self._pos_tags, self._relations = _index(assets.pos_tags), _index(assets.relations)
        self._facts = {name: _index(labels) for name, labels in self._schema.facts.items()}
        self._unlabelled: dict[tuple[object, ...], Any] = {}

    @classmethod
    def of(cls, vocab: Vocabulary) -> "PassageIndexer":
        """Building one loads a tokenizer, so each vocabulary keeps its own."""
        if id(vocab) not in cls._by_vocabulary:
            cls._by_vocabulary[id(vocab)] = cls(vocab)
            weakref.finalize(vocab, cls._by_vocabulary.pop, id(vocab))
        return cls._by_vocabulary[id(vocab)]

    def __call__(self, name: str, passage: Passage) -> Any:
        if name == "text" or passage.layers or passage.entities or passage.events or passage.parse:
            return getattr(self, name)(passage)
        # Unlabelled text comes in bulk, and passages of one length can share their arrays.
        key = name, len(passage.words), passage.unmarked
        if key not in self._unlabelled:
            self._unlabelled[key] = getattr(self, name)(passage)
        return self._unlabelled[key]

    def text(self, passage: Passage) -> dict[str, np.ndarray]:
        ids, starts = self._pieces(passage.words)
        return {
            "piece_ids": np.array(ids),
            "piece_mask": np.ones(len(ids), bool),
            "word_starts": np.array(starts),
        }

    def word_tags(self, passage: Passage) -> np.ndarray:
        """Each word's part of speech, entity tag and relation. 0 is unknown."""
        tags = np.zeros((len(passage.words), 3), np.int64)
        tags[:, 1] = encode_tags(passage.entities, self._schema.entity_index, len(tags))
        if passage.parse:
            tags[:, 0] = [self._pos_tags.get(tag, -1) + 1 for tag in passage.parse.pos]
            tags[:, 2] = [self._relations.get(tag, -1) + 1 for tag in passage.parse.relations]
        return tags

    def entities(self, passage: Passage) -> np.ndarray:
        return mention_table(passage.entities, self._schema.entity_index)

    def triggers(self, passage: Passage) -> np.ndarray:
        return mention_table(_triggers(passage), self._schema.event_index)

    def possible_entity_tags(self, passage: Passage) -> np.ndarray:
        entities, index = _labelled_entities(passage), self._schema.entity_index
        tags = np.array(encode_tags(entities, index, len(passage.words)))
        possible = _possible_tags(passage, index, is_complete="all_entities" in passage.layers)
        known = np.zeros(len(tags), bool)
        # A trigger is no entity, and no entity goes on past the end of either.
        for mention in entities + _triggers(passage):
            known[mention.start : mention.end] = True
            possible[mention.end : mention.end + 1, 2::2] = False
        possible[known] = False
        possible[known, tags[known]] = True
        possible[~known] |= _unmarked_tags(passage, index)
        return possible

    def possible_trigger_tags(self, passage: Passage) -> np.ndarray:
        index, is_complete = self._schema.event_index, "events" in passage.layers
        tags = np.array(encode_tags(_triggers(passage), index, len(passage.words)))
        possible = _possible_tags(passage, index, is_complete=is_complete)
        known = tags > 0
        for mention in _labelled_entities(passage) + _triggers(passage) if is_complete else ():
            known[mention.start : mention.end] = True
        possible[known] = False
        possible[known, tags[known]] = True
        # A type that the labellers did not know may lie inside an entity: a LEVEL is in an amount.
        possible[tags == 0] |= _unmarked_tags(passage, index)
        return possible

    def roles(self, passage: Passage) -> np.ndarray:
        """A row an event, and a column an entity. 0 is no role."""
        roles = np.zeros((len(passage.events), len(passage.entities)), np.int64)
        for row, event in zip(roles, passage.events, strict=True):
            filled = {(role.entity.start, role.entity.end): role.label for role in event.roles}
            labels = (filled.get((entity.start, entity.end), "") for entity in passage.entities)
            row[:] = [self._schema.role_index.get(label, 0) for label in labels]
        return roles

    def unmarked_roles(self, passage: Passage) -> np.ndarray:
        """The roles that the labellers did not know, which are neither taught nor ruled out."""
        return np.array([False, *(role in passage.unmarked for role in self._schema.roles)])

    def properties(self, passage: Passage) -> np.ndarray:
        rows = [
            labels.index(label) if (label := event.properties.get(name)) else IGNORED
            for event in passage.events
            for name, labels in PROPERTIES.items()
        ]
        return np.array(rows, np.int64).reshape(-1, len(PROPERTIES))

    def cues(self, passage: Passage) -> np.ndarray:
        spans = [event.cues.get(name, (0, 0)) for event in passage.events for name in PROPERTIES]
        return np.array(spans, np.int64).reshape(-1, len(PROPERTIES), 2)

    def links(self, passage: Passage) -> np.ndarray:
        """1 where a row's event causes a column's."""
        links = np.full((len(passage.events),) * 2, 0 if "links" in passage.layers else IGNORED)
        for cause, effect, _ in passage.links:
            links[cause, effect] = 1
        return links

    def facts(self, passage: Passage) -> dict[str, np.ndarray]:
        """For each fact, which labels are right."""
        facts = {}
        for name, index in self._facts.items():
            facts[name] = np.zeros((len(passage.events), len(index)), bool)
            for row, event in zip(facts[name], passage.events, strict=True):
                choices = event.choices.get(name) or (_statuses(event) if name == "status" else ())
                row[[index[label] for label in choices if label in index]] = True
        return facts

    def pointers(self, passage: Passage) -> np.ndarray:
        """The words that name each carried fact."""
        right = np.zeros((len(passage.events), len(CARRIED), len(passage.words)), bool)
        for rows, event in zip(right, passage.events, strict=True):
            for name, weights in event.pointers.items():
                rows[CARRIED.index(name), : len(weights)] = weights[: len(passage.words)]
        return right

    def event_types(self, passage: Passage) -> np.ndarray:
        present = passage.event_types
        return np.array([label in present for label in self._schema.event_types], bool)

    def parse(self, passage: Passage) -> np.ndarray:
        """Each word's part of speech, head and relation. Heads count from 1, and 0 is the root."""
        parse = np.full((len(passage.words), 3), IGNORED)
        if passage.parse:
            parse[:, 0] = [self._pos_tags.get(tag, IGNORED) for tag in passage.parse.pos]
            parse[:, 1] = [head + 1 for head in passage.parse.heads]
            parse[:, 2] = [self._relations.get(tag, 0) for tag in passage.parse.relations]
        return parse


def _index(labels: Sequence[str]) -> dict[str, int]:
    return {label: index for index, label in enumerate(labels)}


def _triggers(passage: Passage) -> list[Mention]:
    return [event.trigger for event in passage.events]


def _labelled_entities(passage: Passage) -> list[Mention]:
    """Entities with a confidence were filled in by a model, and are no labels."""
    return [entity for entity in passage.entities if entity.confidence is None]


def _possible_tags(passage: Passage, index: Mapping[str, int], *, is_complete: bool) -> np.ndarray:
    """For a word with no label: O, and any type that the labellers did not look for."""
    possible = np.ones((len(passage.words), tag_count(index)), bool)
    if is_complete:
        possible[:, 1:] = [not passage.marks(label) for label in index for _ in "BI"]
    return possible


def _unmarked_tags(passage: Passage, index: Mapping[str, int]) -> np.ndarray:
    return np.array([False, *(label in passage.unmarked for label in index for _ in "BI")])


def _statuses(event: EventMention) -> Sequence[str]:
    """Those that a corpus's polarity and modality leave possible."""
    if event.properties.get("polarity") == "NEGATIVE":
        return ["denied"]
    ruled_out = {"ASSERTED": ("possible", "denied"), "OTHER": ("actual", "denied")}
    modality = event.properties.get("modality")
    return [status for status in STATUSES if modality and status not in ruled_out[modality]]
