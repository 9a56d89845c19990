from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.models.candidates import still_valid, with_unmarked_entities
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import EncoderModel, TaskModel
from crudeoil_ee.training.transfer.distillation import Teachers

_USUAL_HEADS = (
    {"type": "bio_crf_tagger", "layer": "entities", "decoder": "softmax"},
    {"type": "bio_crf_tagger", "layer": "triggers", "decoder": "softmax"},
    {"type": "event_classifier"},
)


@Model.register("joint_extractor")
class JointExtractor(EncoderModel):
    """Multi-task learning: several task models as heads on one encoder.

    AllenNLP's "multitask" model gives each instance to one head. Here every head reads every
    passage, and in prediction each reads what the heads before it found.

    # Parameters

    heads : Task models, in the order that they run. By default they are an entity tagger, a
        trigger tagger and an "event_classifier", which is the model that can be exported.
    loss_weights : One for each head. By default, 1.
    teachers : For distillation: archives or exported models with the same heads. Their mean
        probabilities are the soft targets on unlabelled passages. They are read in training only.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        heads: Optional[list[Lazy[Model]]] = None,  # noqa: UP045
        loss_weights: Sequence[float] = (),
        teachers: Sequence[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.heads: Any = nn.ModuleDict()
        for lazy in heads or (Lazy(Model, Params(dict(head))) for head in _USUAL_HEADS):
            head = lazy.construct(vocab=vocab, shared_encoder=self.encoder)
            if not isinstance(head, TaskModel):
                raise ConfigurationError(f"a head must be a TaskModel, not a {type(head).__name__}")
            if head.name in self.heads:
                raise ConfigurationError(f"two heads have the name {head.name}: leave one out")
            self.heads[head.name] = head
            self.metrics += head.metrics
        self._join(self.heads.values())
        if loss_weights and len(loss_weights) != len(self.heads):
            raise ConfigurationError(f"give {len(self.heads)} loss_weights, one for each head")
        self.loss_weights = dict(
            zip(self.heads, loss_weights or [1] * len(self.heads), strict=True)
        )
        cache = Path(self.serialization_dir, "soft_targets.db") if self.serialization_dir else None
        self._teachers = Teachers(teachers, cache) if teachers else None

    def forward(
        self, text: dict[str, Tensor], passages: Sequence[Passage], **fields: Any
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, which are encoded once.
        passages, fields : Each head takes those that it names.

        # Returns

        text : The encoder's output. `decode` runs the heads on it, one after another.
        loss : The weighted sum of the heads' losses, each of them given the gold labels as input.
        """
        text = self.encoder(text)
        if self._teachers and self.training:
            loss = self._loss_with_teachers(self._teachers, text, passages)
        else:
            loss = self._loss(text, passages, fields)
        return {"text": text, "loss": loss}

    def _loss(
        self, text: dict[str, Tensor], passages: Sequence[Passage], fields: dict[str, Any]
    ) -> Tensor:
        reads_entities = any("entities" in head.needs for head in self.heads.values())
        has_gaps = not all(passage.has_all_entities for passage in passages)
        losses = []
        for name, head in self.heads.items():
            outputs = head.run(passages, with_labels=True, text=text, **fields)
            losses.append(self.loss_weights[name] * outputs["loss"])
            if head.gives == {"entities"} and reads_entities and has_gaps:
                guesses = [replace(passage) for passage in passages]
                head.decode(outputs, guesses)
                passages = list(map(with_unmarked_entities, passages, guesses))
                fields = still_valid(fields)
        return torch.stack(losses).sum()

    def _loss_with_teachers(
        self, teachers: Teachers, text: dict[str, Tensor], passages: Sequence[Passage]
    ) -> Tensor:
        losses = []
        if labelled := [row for row, passage in enumerate(passages) if passage.layers]:
            losses.append(self._loss(*_part(text, passages, labelled), {}) * len(labelled))
        if unlabelled := [row for row, passage in enumerate(passages) if not passage.layers]:
            losses.append(teachers.loss(self, *_part(text, passages, unlabelled)))
        return torch.stack(losses).sum() / len(passages)

    @torch.no_grad()
    def annotate(self, passages: Sequence[Passage]) -> None:
        if own := [p for p in passages if any(head.concerns(p) for head in self.heads.values())]:
            self.decode({"text": self.encoder(self.field("text", own))}, own)

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        for head in self.heads.values():
            if head.gives:
                head.decode(head.run(passages, with_labels=False, text=outputs["text"]), passages)


def _part(
    text: dict[str, Tensor], passages: Sequence[Passage], rows: list[int]
) -> tuple[dict[str, Tensor], list[Passage]]:
    """Some rows of a batch, without the padding that only the others need."""
    own = [passages[row] for row in rows]
    part = {key: tensor[rows] for key, tensor in text.items()}
    for key in ("word_starts", "encoded_text", "encoded_text_mask"):
        part[key] = part[key][:, : max(len(passage.words) for passage in own)]
    return part, own
