from collections.abc import Callable, Hashable, Iterable, Sequence

from allennlp.nn.util import dist_reduce_sum
from allennlp.training.metrics import Metric

from crudeoil_ee.text.passage import Passage

Items = Callable[[Passage], Iterable[Hashable]]


class SetF1(Metric):
    """Micro-F1 between the items `found` in a prediction and those `wanted` by its gold passage."""

    supports_distributed = True

    def __init__(self, name: str, found: Items, wanted: Items) -> None:
        self._name, self._found, self._wanted = name, found, wanted
        self.reset()

    def __call__(self, predictions: Sequence[Passage], gold_labels: Sequence[Passage]) -> None:
        for predicted, gold in zip(predictions, gold_labels, strict=True):
            found, wanted = set(self._found(predicted)), set(self._wanted(gold))
            self._right += len(found & wanted)
            self._given += len(found) + len(wanted)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        right, given = dist_reduce_sum(self._right), dist_reduce_sum(self._given)
        if reset:
            self.reset()
        return {self._name: 2 * right / (given or 1)}

    def reset(self) -> None:
        self._right = self._given = 0
