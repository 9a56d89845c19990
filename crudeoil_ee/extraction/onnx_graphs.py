"""Runs a model folder's graphs with ONNX Runtime, on the calling thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from pathlib import Path

import numpy as np
import onnxruntime

# A passage's piece ids, and the position of each word's first piece.
Pieces = tuple[list[int], list[int]]

# A larger batch would outgrow the processor's cache.
_BATCH_PIECES = 600


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # It would keep a plan for every sentence length that it meets.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        # The fused operator is several times slower than the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )


@dataclass(slots=True)
class Tagged:
    """The tagger's outputs for some passages. The tags have a row a word, and passage i's are
    those from `bounds[i]` to `bounds[i + 1]`. `states` has an item a passage."""

    bounds: list[int]
    entity_tags: np.ndarray
    trigger_tags: np.ndarray
    states: list[np.ndarray]


class Tagger:
    """The encoder and its taggers. Neighbours of equal length form a batch, with no padding.

    The graphs of formats 1 and 2 scale their int8 activations by whatever is in the batch, so they
    take one passage at a time.
    """

    def __init__(self, path: Path) -> None:
        self.session = open_session(path)
        self._outputs = [output.name for output in self.session.get_outputs()]
        self._takes_batches = self.session.get_inputs()[0].shape[0] != 1

    def __call__(self, passages: Sequence[Pieces]) -> Tagged:
        entity_tags, trigger_tags, states = [], [], []
        for batch in self._batches(passages):
            ids = np.array([ids for ids, _ in batch], np.int64)
            offsets = range(0, ids.size, ids.shape[1])
            starts = [at + by for (_, own), by in zip(batch, offsets, strict=True) for at in own]
            feed = {"piece_ids": ids, "word_starts": np.array(starts, np.int64)}
            words, entities, triggers = self.session.run(self._outputs, feed)
            entity_tags.append(entities)
            trigger_tags.append(triggers)
            states += [words[start:end] for start, end in pairwise(_bounds(batch))]
        tags = np.concatenate(entity_tags), np.concatenate(trigger_tags)
        return Tagged(_bounds(passages), *tags, states)

    def _batches(self, passages: Sequence[Pieces]) -> Iterator[list[Pieces]]:
        for length, group in groupby(passages, lambda pieces: len(pieces[0])):
            equals = list(group)
            size = max(1, _BATCH_PIECES // length) if self._takes_batches else 1
            for start in range(0, len(equals), size):
                yield equals[start : start + size]


def _bounds(passages: Sequence[Pieces]) -> list[int]:
    return list(accumulate((len(starts) for _, starts in passages), initial=0))
