from collections.abc import Hashable, Set

from allennlp.nn.util import dist_reduce_sum
from allennlp.training.metrics import Metric


@Metric.register("set_f1")
class SetF1(Metric):
    """Micro-F1 over pairs of sets."""

    supports_distributed = True

    def __init__(self) -> None:
        self.reset()

    def __call__(self, predictions: Set[Hashable], gold_labels: Set[Hashable]) -> None:
        self._right += len(predictions & gold_labels)
        self._given += len(predictions) + len(gold_labels)

    def get_metric(self, reset: bool = False) -> float:
        right, given = dist_reduce_sum(self._right), dist_reduce_sum(self._given)
        if reset:
            self.reset()
        return float(2 * right / (given or 1))

    def reset(self) -> None:
        self._right = self._given = 0
