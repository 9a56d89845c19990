from collections import Counter
from collections.abc import Sequence

from allennlp.nn.util import dist_reduce_sum
from allennlp.training.metrics import Metric

from crudeoil_ee.text.passage import Passage


class ParseAccuracy(Metric):
    """The share of words with the right part of speech (POS), head (UAS), and both head and
    relation (LAS). Punctuation does not count."""

    supports_distributed = True

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def __call__(self, predictions: Sequence[Passage], gold_labels: Sequence[Passage]) -> None:
        for predicted, gold in zip(predictions, gold_labels, strict=True):
            if (truth := gold.parse) is None or (guess := predicted.parse) is None:
                continue
            for word, relation in enumerate(truth.relations):
                if relation not in ("punct", "goeswith"):
                    is_attached = truth.heads[word] == guess.heads[word]
                    self._counts.update(
                        words=1,
                        POS=int(truth.pos[word] == guess.pos[word]),
                        UAS=int(is_attached),
                        LAS=int(is_attached and relation == guess.relations[word]),
                    )

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        counts = {k: dist_reduce_sum(self._counts[k]) for k in ("words", "POS", "UAS", "LAS")}
        if reset:
            self.reset()
        words = counts.pop("words")
        return {name: count / words for name, count in counts.items()} if words else {}

    def reset(self) -> None:
        self._counts.clear()
