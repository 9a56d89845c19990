from collections import Counter
from collections.abc import Sequence, Set

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from crudeoil_ee.document import Document
from crudeoil_ee.scoring.facts import FACT_SCORES
from crudeoil_ee.scoring.scores import scores, total
from crudeoil_ee.scoring.tally import Tally, tally, without_labels
from crudeoil_ee.text.alignment import write_passages
from crudeoil_ee.text.passage import Passage

# The kind of label that each group of scores is about.
_SCORED = {"entity": "entities", "T": "triggers", "A": "roles", "link": "links"}


@Metric.register("event_scores")
class EventScores(Metric):
    """The scores of `crudeoil-ee score`, for the kinds of label that a model gives."""

    supports_distributed = True

    def __init__(self, gives: Set[str]) -> None:
        self._gives = gives
        self.counts: Tally = Counter()

    def __call__(self, predictions: Sequence[Passage], gold_labels: Sequence[Passage]) -> None:
        for predicted, gold in zip(predictions, gold_labels, strict=True):
            guess = without_labels(_document(predicted), gold.unmarked)
            self.counts.update(tally(_document(gold), guess))

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        counts = self.counts
        if reset:
            if is_distributed():
                parts: list[Tally] = [Counter()] * torch.distributed.get_world_size()
                torch.distributed.all_gather_object(parts, counts)
                counts = total(parts)
            self.reset()
        # Facts need the whole article, and training sees only passages.
        found = scores(counts).items()
        return {k: v for k, v in found if self.is_scored(k) and k not in FACT_SCORES}

    def is_scored(self, score: str) -> bool:
        if score == "paper_pooled_f1":
            return {"entities", "triggers"} <= self._gives
        if score.startswith(("paper_roles", "role pairs")):
            return "roles" in self._gives
        return all(kind in self._gives for k, kind in _SCORED.items() if score.startswith(k))

    def reset(self) -> None:
        self.counts = Counter()


def _document(passage: Passage) -> Document:
    # Scores compare positions only, so the text itself is not needed.
    document = Document("", layers=passage.layers)
    write_passages(document, [passage])
    return document
