"""Runs an exported model with ONNX Runtime."""

import pickle
from collections.abc import Iterator, Sequence
from functools import partial
from math import exp, log, tanh
from pathlib import Path

import numpy as np

from crudeoil_ee.extraction.decoding import decode_events, mention_table
from crudeoil_ee.extraction.model_folder import (
    EVENTS,
    MANIFEST,
    TAGGER,
    TAUGHT,
    TOKENIZER,
    Manifest,
    damaged,
)
from crudeoil_ee.extraction.onnx_graphs import Pieces, Tagger, open_session
from crudeoil_ee.extraction.taught.classifiers import TaughtClassifiers, extended_schema
from crudeoil_ee.extraction.taught.features import Encoding
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Passage
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.text.tags import TagDecoder, tag_count

# The event head reads a taught trigger as one of this type, for its status, date and subjects. A
# model that lacks the type takes its first.
_STAND_IN = "OUTAGE"
# Each step is done for this many passages before the next begins, which keeps its code and weights
# in the processor's cache. More would only hold more states in memory.
_PASSAGES_A_ROUND = 128


def log_odds(probability: float) -> float:
    clipped = min(max(probability, 5e-5), 1 - 5e-5)
    return log(clipped / (1 - clipped))


class OnnxAnnotator:
    """Works on the calling thread. A passage's result does not depend on the others in a call."""

    one_core_a_call = True
    characters_a_call = 60_000

    def __init__(self, folder: Path) -> None:
        manifest = self._manifest = Manifest.read(folder)
        self.schema = self.network_schema = Schema.from_dict(manifest.schema)
        self.language, self.window = manifest.language, manifest.window
        self.fingerprint = repr(manifest)
        self._pieces = PieceEncoder((folder / TOKENIZER).read_text("utf-8"))
        self._tagger, self._events = Tagger(folder / TAGGER), open_session(folder / EVENTS)
        if not self._has_the_schemas_labels():
            raise damaged(folder, f"{MANIFEST} does not have the network's number of labels")
        self._event_outputs = [output.name for output in self._events.get_outputs()]
        transitions = {layer: np.array(rows) for layer, rows in manifest.transitions.items()}
        self._decode_entities = TagDecoder(self.schema.entity_types, transitions.get("entities"))
        self._decode_triggers = TagDecoder(self.schema.event_types, transitions.get("triggers"))
        self.taught = self._load_taught(folder) if manifest.taught else None
        if self.taught:
            self.schema = extended_schema(self.network_schema, manifest.taught)

    def _has_the_schemas_labels(self) -> bool:
        widths = {
            "entity_tags": tag_count(self.schema.entity_types),
            "trigger_tags": tag_count(self.schema.event_types),
            "roles": 1 + len(self.schema.roles),
            **{name: len(labels) for name, labels in self.schema.facts.items()},
        }
        return all(
            output.shape[-1] == widths[output.name]
            for output in (*self._tagger.session.get_outputs(), *self._events.get_outputs())
            if output.name in widths and isinstance(output.shape[-1], int)
        )

    def _load_taught(self, folder: Path) -> TaughtClassifiers:
        types = self._manifest.taught
        with np.load(folder / TAUGHT) as stored:
            weights = dict(stored)
        for name, taught in types.items():
            roles = weights.get(f"{name}.roles", np.zeros((1, 1))).shape[1] - 1
            width = len(weights.get(f"{name}.sense", ())) - 1
            if (roles, width) != (len(taught.roles), len(weights["mean"])):
                raise damaged(folder, f"{TAUGHT} does not fit the taught type {name}")
        return TaughtClassifiers(types, weights, self.network_schema)

    def annotate(self, passages: Sequence[Passage]) -> None:
        distinct, repeats = split_repeats(passages)
        for encoding in self._encode_all(distinct):
            if self.taught and (events := self.taught.events(encoding)):
                encoding.passage.add_events(events)
        for first, repeat in repeats:
            # A deep copy, several times as fast as `deepcopy`'s.
            found = pickle.dumps((first.entities, first.events, first.links))
            repeat.entities, repeat.events, repeat.links = pickle.loads(found)

    def encode(self, passage: Passage) -> Encoding:
        """Fills a blank passage with the network's own types, and gives what taught types read."""
        return next(self._encode_all([passage]))

    def _encode_all(self, passages: Sequence[Passage]) -> Iterator[Encoding]:
        """From the shortest to the longest, so that passages of equal length meet."""
        pairs = [(passage, self._pieces(passage.words)) for passage in passages]
        pairs.sort(key=lambda pair: len(pair[1][0]))
        for start in range(0, len(pairs), _PASSAGES_A_ROUND):
            yield from self._encode_round(
                *zip(*pairs[start : start + _PASSAGES_A_ROUND], strict=True)
            )

    def _encode_round(
        self, passages: Sequence[Passage], pieces: Sequence[Pieces]
    ) -> Iterator[Encoding]:
        tagged = self._tagger(pieces)
        entities = self._decode_entities.many(tagged.entity_tags, tagged.bounds)
        candidates = self._decode_triggers.many(tagged.trigger_tags, tagged.bounds)
        triggers, feeds = [], {}
        for row, passage in enumerate(passages):
            if not passage.keeps_entities:
                passage.entities = entities[row]
            kept = self._events_among(candidates[row], tagged.trigger_tags, tagged.bounds[row])
            triggers.append(kept)
            if kept:
                passage.events = [EventMention(trigger) for trigger in kept]
                feeds[row] = self._event_feed(tagged.states[row], passage, kept)
        scores = [self._event_scores(feed) for feed in feeds.values()]
        eventful = [passages[row] for row in feeds]
        decode_events(eventful, scores, self.network_schema, self._manifest.link_threshold)
        for passage, states, kept in zip(passages, tagged.states, triggers, strict=True):
            yield Encoding(passage, states, partial(self._taught_scores, states, passage, kept))

    def _events_among(self, triggers: list[Mention], tags: np.ndarray, first: int) -> list[Mention]:
        """Calibrates the triggers and drops the unsure. Their passage begins at row `first`."""
        for trigger in triggers:
            trigger.confidence = self._calibrated(trigger.confidence or 0.0)
        return [t for t in triggers if self._is_event(t, tags.item(first + t.start, 0))]

    def _calibrated(self, probability: float) -> float:
        slope, intercept = self._manifest.calibration
        # A sigmoid that cannot overflow.
        return round((1 + tanh((slope * log_odds(probability) + intercept) / 2)) / 2, 4)

    def _is_event(self, trigger: Mention, log_chance_of_none: float) -> bool:
        """In "OPEC cut output" the type is a close call, but that there is an event is not."""
        threshold = self._manifest.least_confidence
        return (trigger.confidence or 0) >= threshold or (
            self._manifest.format >= 3
            and self._calibrated(1 - exp(log_chance_of_none)) >= threshold
        )

    def _event_feed(
        self, states: np.ndarray, passage: Passage, triggers: Sequence[Mention]
    ) -> dict[str, np.ndarray]:
        return {
            "states": states,
            "entities": mention_table(passage.entities, self.network_schema.entity_index),
            "triggers": mention_table(triggers, self.network_schema.event_index),
        }

    def _event_scores(self, feed: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        outputs = self._events.run(self._event_outputs, feed)
        return dict(zip(self._event_outputs, outputs, strict=True))

    def _taught_scores(
        self, states: np.ndarray, passage: Passage, triggers: Sequence[Mention], taught: Mention
    ) -> dict[str, np.ndarray]:
        others = [trigger for trigger in triggers if not trigger.overlaps(taught)]
        stand_in = Mention(taught.start, taught.end, _STAND_IN)
        scores = self._event_scores(self._event_feed(states, passage, [stand_in, *others]))
        return {name: rows[:1] for name, rows in scores.items()}


def split_repeats(
    passages: Sequence[Passage],
) -> tuple[list[Passage], list[tuple[Passage, Passage]]]:
    """The passages to read, and each of the rest after the earlier one that has the same words."""
    firsts: dict[tuple[str, ...], Passage] = {}
    distinct, repeats = [], []
    for passage in passages:
        words = tuple(passage.words)
        if passage.keeps_entities or firsts.setdefault(words, passage) is passage:
            distinct.append(passage)
        else:
            repeats.append((firsts[words], passage))
    return distinct, repeats
