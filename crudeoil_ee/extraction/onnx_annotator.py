"""Runs an exported model with ONNX Runtime."""

from collections.abc import Sequence
from math import exp, log, tanh
from pathlib import Path

import numpy as np
import onnxruntime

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
from crudeoil_ee.extraction.taught.classifiers import TaughtClassifiers, extended_schema
from crudeoil_ee.extraction.taught.features import Encoding
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Passage
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.text.tags import TagDecoder, tag_count

# The event head reads a taught trigger as one of this type, for its status, date and subjects. A
# model that lacks the type takes its first.
_STAND_IN = "OUTAGE"


def log_odds(probability: float) -> float:
    clipped = min(max(probability, 5e-5), 1 - 5e-5)
    return log(clipped / (1 - clipped))


class OnnxAnnotator:
    """Reads one passage at a time, on the calling thread.

    int8 activations are scaled by whatever is in the batch, so a batch of one is what keeps a
    sentence's events independent of its neighbours. It also needs no padding.
    """

    one_core_a_call = True
    chunks_a_call = 1

    def __init__(self, folder: Path) -> None:
        manifest = self._manifest = Manifest.read(folder)
        self.schema = self.network_schema = Schema.from_dict(manifest.schema)
        self.language, self.window = manifest.language, manifest.window
        self.fingerprint = repr(manifest)
        self._pieces = PieceEncoder((folder / TOKENIZER).read_text("utf-8"))
        self._tagger, self._events = _session(folder / TAGGER), _session(folder / EVENTS)
        if not self._has_the_schemas_labels():
            raise damaged(folder, f"{MANIFEST} does not have the network's number of labels")
        self._event_outputs = [output.name for output in self._events.get_outputs()]
        # `teach` adds each layer's input to the tagger's own three outputs.
        self._tagger_outputs = [output.name for output in self._tagger.get_outputs()]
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
            for output in (*self._tagger.get_outputs(), *self._events.get_outputs())
            if output.name in widths and isinstance(output.shape[-1], int)
        )

    def _load_taught(self, folder: Path) -> TaughtClassifiers:
        types = self._manifest.taught
        with np.load(folder / TAUGHT) as stored:
            weights = dict(stored)
        for name, taught in types.items():
            roles = weights.get(f"{name}.roles", np.zeros((1, 1))).shape[1] - 1
            words = len(weights.get(f"{name}.triggers", ()))
            if not words or (roles, words) != (len(taught.roles), len(taught.particles)):
                raise damaged(folder, f"{TAUGHT} does not fit the taught type {name}")
        return TaughtClassifiers(types, weights, self.network_schema)

    def annotate(self, passages: Sequence[Passage]) -> None:
        for passage in passages:
            encoding = self.encode(passage)
            if self.taught and (events := self.taught.events(encoding)):
                passage.add_events(events)

    def encode(self, passage: Passage) -> Encoding:
        """Fills a blank passage with the network's own types, and gives what taught types read."""
        ids, starts = self._pieces(passage.words)
        word_starts = np.array(starts, np.int64)
        states, entity_tags, trigger_tags, *pieces = self._tagger.run(
            self._tagger_outputs,
            {"piece_ids": np.array([ids], np.int64), "word_starts": word_starts},
        )
        if not passage.keeps_entities:
            passage.entities = self._decode_entities(entity_tags)
        triggers = self._decode_triggers(trigger_tags)
        for trigger in triggers:
            trigger.confidence = self._calibrated(trigger.confidence or 0.0)
        triggers = [trigger for trigger in triggers if self._is_event(trigger, trigger_tags)]
        if triggers:
            passage.events = [EventMention(trigger) for trigger in triggers]
            scores = self._event_scores(states, passage, triggers)
            decode_events(passage, scores, self.network_schema, self._manifest.link_threshold)

        def scores_of(taught: Mention) -> dict[str, np.ndarray]:
            others = [trigger for trigger in triggers if not trigger.overlaps(taught)]
            stand_in = Mention(taught.start, taught.end, _STAND_IN)
            scores = self._event_scores(states, passage, [stand_in, *others])
            return {name: rows[:1] for name, rows in scores.items()}

        return Encoding(passage, pieces, word_starts, states, scores_of)

    def _calibrated(self, probability: float) -> float:
        slope, intercept = self._manifest.calibration
        # A sigmoid that cannot overflow.
        return round((1 + tanh((slope * log_odds(probability) + intercept) / 2)) / 2, 4)

    def _is_event(self, trigger: Mention, tags: np.ndarray) -> bool:
        """In "OPEC cut output" the type is a close call, but that there is an event is not."""
        floor = self._manifest.least_confidence
        return (trigger.confidence or 0) >= floor or (
            self._manifest.format >= 3
            and self._calibrated(1 - exp(tags.item(trigger.start, 0))) >= floor
        )

    def _event_scores(
        self, states: np.ndarray, passage: Passage, triggers: Sequence[Mention]
    ) -> dict[str, np.ndarray]:
        outputs = self._events.run(
            self._event_outputs,
            {
                "states": states,
                "entities": mention_table(passage.entities, self.network_schema.entity_index),
                "triggers": mention_table(triggers, self.network_schema.event_index),
            },
        )
        return dict(zip(self._event_outputs, outputs, strict=True))


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # It would keep a plan for every sentence length that it meets.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
