"""How well event confidences tell right from wrong."""

from collections.abc import Hashable, Sequence

import numpy as np

from crudeoil_ee.document import Document, Event
from crudeoil_ee.scoring.facts import sourced_subject
from crudeoil_ee.scoring.scores import LabelScore

_BINS = 10


class Outcomes:
    """Each predicted event's confidence, and whether it is right: in its trigger and type, and in
    its facts where both the labels and the model have facts."""

    def __init__(self, gold: Sequence[Document], predicted: Sequence[Document]) -> None:
        outcomes = []
        self.gold = 0
        for truth, guess in zip(gold, predicted, strict=True):
            if "events" in truth.layers:
                has_facts = all(e.status for e in (*truth.events, *guess.events))
                known = {_claim(event, with_facts=has_facts) for event in truth.events}
                self.gold += len(known)
                outcomes += [
                    (e.confidence, _claim(e, with_facts=has_facts) in known)
                    for e in guess.events
                    if e.confidence is not None
                ]
        self.confidence = np.array([confidence for confidence, _ in outcomes], float)
        self.right = np.array([right for _, right in outcomes], bool)

    def calibration_error(self) -> float:
        """The gap between confidence and accuracy, averaged over ten bins of equal width."""
        bins = np.minimum(self.confidence * _BINS, _BINS - 1).astype(int)
        gaps = np.bincount(bins, self.confidence - self.right, _BINS)
        return float(np.abs(gaps).sum() / max(1, len(bins)))

    def from_threshold(self, threshold: float) -> LabelScore:
        kept = self.right[self.confidence >= threshold]
        return LabelScore.of(int(kept.sum()), len(kept), self.gold)


def _claim(event: Event, *, with_facts: bool) -> Hashable:
    return event.trigger.start, event.trigger.end, event.type, with_facts and sourced_subject(event)
