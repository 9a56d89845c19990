"""Uses of a trigger word in the user's news that a model was sure of, for its next round.

Corrections are mostly hard cases. A classifier that is fitted to those alone gets the easy ones
wrong, so it is also fitted to these pseudo-labelled ones. Only their features are kept, no text.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.text.passage import cut_passages

ANCHORS = "anchors.npz"
_SURE = 0.7
_MOST = 40


def anchor_key(name: str, *, is_trigger: bool) -> str:
    return f"{name}.{'triggers' if is_trigger else 'look_alikes'}"


def find_anchors(annotator: OnnxAnnotator, sentences: Iterable[str]) -> dict[str, np.ndarray]:
    """The sense features of each type's first sure triggers and look-alikes, by `anchor_key`."""
    assert annotator.taught
    rows: dict[str, list[np.ndarray]] = defaultdict(list)
    for sentence in sentences:
        for passage in cut_passages(sentence, (0, len(sentence)), annotator.window):
            for use in annotator.taught.uses(annotator.encode(passage)):
                if (use.trigger.confidence or 0) >= _SURE or use.sense <= 1 - _SURE:
                    key = anchor_key(use.trigger.label, is_trigger=use.sense >= _SURE)
                    rows[key].append(use.features)
        if sum(len(own) >= _MOST for own in rows.values()) == 2 * len(annotator.taught.types):
            break
    return {key: np.array(own[:_MOST], np.float16) for key, own in rows.items()}
