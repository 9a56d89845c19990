from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import EVENT_LABELS, labels_in
from crudeoil_ee.training.metrics.set_f1 import SetF1
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel


@Model.register("event_type_classifier")
class EventTypeClassifier(TaskModel):
    """The classifier of Ning et al.: which types of event a whole text tells of, from [CLS].

    Each type is a choice of its own, so a text may have several. The likeliest is always passed
    on: its tagger may still find no event.
    """

    name = "types"
    gives = frozenset({"types"})

    def __init__(self, vocab: Vocabulary, dropout: float = 0.1, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self._types = labels_in(vocab, EVENT_LABELS)
        self.classifier = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(self.encoder.width, len(self._types))
        )
        self.metrics = [SetF1("types", attrgetter("readings"), attrgetter("event_types"))]

    def forward(
        self, text: dict[str, Tensor], event_types: Tensor | None = None, **_: Any
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        event_types : (passages, types), true for each that the passage has.

        # Returns

        logits : (passages, types).
        loss : Given labels, the binary cross-entropy, as the mean over the passages.
        """
        logits = self.classifier(self.encoder(text)["first_state"])
        outputs = {"logits": logits}
        if event_types is not None:
            loss = binary_cross_entropy_with_logits(logits, event_types.float(), reduction="sum")
            outputs["loss"] = loss / len(logits)
        return outputs

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        for passage, row in zip(passages, outputs["logits"].numpy(force=True), strict=True):
            found = np.flatnonzero((row > 0) | (row == row.max()))
            passage.readings = {self._types[index]: [] for index in found}
