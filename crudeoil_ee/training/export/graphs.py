"""Writes a joint model as two ONNX graphs."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx

from crudeoil_ee.extraction.model_folder import EVENTS, TAGGER
from crudeoil_ee.extraction.onnx_graphs import open_session
from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.export.event_graph import EventGraph
from crudeoil_ee.training.export.tagger_graph import Ranges, TaggerGraph

_CALIBRATION_PASSAGES = 500
# The share of passages in which a channel may exceed its range. Covering the rarest peaks too
# would make the steps coarser for all the others.
_CLIPPED_SHARE = 0.1


def write_graphs(model: Any, folder: Path, ranges: Ranges | None) -> None:
    """With `ranges`, from `activation_ranges`, they are int8, and otherwise float32."""
    onnx.save(TaggerGraph(model, ranges).model(), folder / TAGGER)
    onnx.save(EventGraph(model, int8=ranges is not None).model(), folder / EVENTS)


def activation_ranges(model: Any, texts: Sequence[str]) -> Ranges:
    """Watches the float32 encoder read a sample of the texts."""
    passages = [
        passage
        for text in texts
        for sentence in find_sentences(text)
        for passage in cut_passages(text, sentence, model.assets.window)
    ]
    graph, pieces = TaggerGraph(model), PieceEncoder(model.assets.tokenizer)
    names = graph.show_inputs()
    session = open_session(graph.model().SerializeToString())
    extremes: dict[str, list[np.ndarray]] = {name: [] for name in names}
    for passage in Random(0).sample(passages, min(len(passages), _CALIBRATION_PASSAGES)):
        ids, starts = pieces(passage.words)
        inputs = session.run(names, {"piece_ids": np.array([ids]), "word_starts": np.array(starts)})
        for name, values in zip(names, inputs, strict=True):
            rows = values.reshape(-1, values.shape[-1])
            extremes[name].append(np.stack([-rows.min(0), rows.max(0)]))
    bounds = {
        name: np.quantile(seen, 1 - _CLIPPED_SHARE, axis=0) for name, seen in extremes.items()
    }
    return {name: (-below, above) for name, (below, above) in bounds.items()}
