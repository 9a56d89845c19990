from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.metrics.set_f1 import SetF1
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.word_encoder import Encoded
from crudeoil_ee.training.tensors import sent_to


@Head.register("event_types")
class EventTypes(Head):
    """The classifier of Ning et al.: which types of event a whole text tells of, from [CLS].

    Each type is a choice of its own, so a text may have several. The likeliest is always passed
    on: its tagger may still find no event.
    """

    def __init__(
        self, assets: Assets, width: int, dropout: float = 0.1, weight: float = 1.0
    ) -> None:
        super().__init__("types", set(), {"types"}, weight)
        self._types = Schema.from_dict(assets.schema).event_types
        self.classifier = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, len(self._types)))
        self._f1 = SetF1()

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        present = [[label in p.event_types for label in self._types] for p in passages]
        return nn.functional.binary_cross_entropy_with_logits(
            self.classifier(encoded.first),
            sent_to(encoded.first.device, present).float(),
            reduction="sum",
        )

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        for passage, row in zip(
            passages, self.classifier(encoded.first).cpu().numpy(), strict=True
        ):
            found = np.flatnonzero((row > 0) | (row == row.max()))
            passage.readings = {self._types[index]: [] for index in found}

    def measure(self, gold: Sequence[Passage], predicted: Sequence[Passage]) -> None:
        for truth, guess in zip(gold, predicted, strict=True):
            self._f1(guess.readings.keys(), truth.event_types)

    def get_metrics(self, reset: bool) -> dict[str, float]:
        return {"types": self._f1.get_metric(reset)}
