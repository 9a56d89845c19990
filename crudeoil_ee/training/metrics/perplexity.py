from math import exp

from allennlp.nn.util import dist_reduce_sum
from allennlp.training.metrics import Metric
from torch import Tensor


class Perplexity(Metric):
    """Over all pieces. AllenNLP's own takes the mean over batches, which depends on their sizes."""

    supports_distributed = True

    def __init__(self) -> None:
        self.reset()

    def __call__(self, *passages: object) -> None:
        """Passages tell it nothing: the model gives its losses to `add`."""

    def add(self, losses: Tensor) -> None:
        self._loss += losses.sum().item()
        self._pieces += len(losses)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        loss, pieces = dist_reduce_sum(self._loss), dist_reduce_sum(self._pieces)
        if reset:
            self.reset()
        return {"perplexity": exp(loss / pieces)} if pieces else {}

    def reset(self) -> None:
        self._loss, self._pieces = 0.0, 0
