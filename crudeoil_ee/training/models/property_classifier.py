from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules.span_extractors import SelfAttentiveSpanExtractor, SpanExtractor
from torch import Tensor, nn

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.extraction.decoding import decode_property
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.trees import descendants
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.parsers import require_parse
from crudeoil_ee.training.modules.span_extractors import SubtreeSpanExtractor
from crudeoil_ee.training.tensors import sent_to, trigger_rows


@Model.register("property_classifier")
class PropertyClassifier(TaskModel):
    """Classifies one property of each trigger, with a two-layer network.

    # Parameters

    name : "polarity", "modality" or "intensity".
    span_extractor : Any registered `SpanExtractor`, without its `input_dim`. It turns the trigger
        into one vector. The paper compares "self_attentive" with our "window" and "subtree".
    size : The width of the hidden layer.
    channels : Tag embeddings to add to the input.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        name: str,
        span_extractor: Lazy[SpanExtractor] = Lazy(SelfAttentiveSpanExtractor),  # noqa: B008
        size: int = 200,
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        if name not in PROPERTIES:
            raise ConfigurationError(f"a property is one of {', '.join(PROPERTIES)}, not {name}")
        super().__init__(vocab, **kwargs)
        self.channels = channels.construct(vocab=vocab, width=self.encoder.width)
        self.span_extractor = span_extractor.construct(input_dim=self.channels.width)
        self.classifier = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(self.span_extractor.get_output_dim(), size),
            nn.ReLU(),
            nn.Linear(size, vocab.get_vocab_size(f"{name}_labels")),
        )
        self._reads_subtree = isinstance(self.span_extractor, SubtreeSpanExtractor)
        self.name, self.gives = name, {name}
        self.needs = {"triggers", *self.channels.needs, *(["parse"] if self._reads_subtree else [])}

    def forward(
        self,
        text: dict[str, Tensor],
        word_tags: Tensor,
        triggers: Tensor,
        passages: Sequence[Passage],
        properties: Tensor | None = None,
        **_: Any,
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        word_tags : (passages, words, 3), for the channels.
        triggers : (passages, events + 1, 3), of start, end and type.
        passages : For their parses.
        properties : (passages, events, 3), the label of each property.

        # Returns

        logits : (triggers, labels), with the triggers of all passages in order.
        loss : Given labels, the cross-entropy over all triggers, divided by the passages.
        """
        states, mask = self.encode(text)
        passage_of, column = trigger_rows(triggers)
        if len(column):
            # AllenNLP's spans include their last word. Shape: (triggers, 1, 2)
            starts, ends, _types = triggers[passage_of, column].unbind(1)
            spans = torch.stack([starts, ends - 1], 1).unsqueeze(1)
            visible = self._subtrees(passages, mask) if self._reads_subtree else mask[passage_of]
            states = self.channels(states, word_tags).index_select(0, passage_of)
            logits = self.classifier(self.span_extractor(states, spans, visible).squeeze(1))
        else:
            logits = states.new_zeros(0, len(PROPERTIES[self.name]))
        outputs = {"logits": logits}
        if properties is not None:
            labels = properties[passage_of, column, list(PROPERTIES).index(self.name)]
            loss = nn.functional.cross_entropy(logits, labels, reduction="sum")
            outputs["loss"] = loss / len(mask)
        return outputs

    def _subtrees(self, passages: Sequence[Passage], mask: Tensor) -> Tensor:
        """True on all that hangs from each trigger. Shape: (triggers, words)."""
        subtrees = [
            descendants(require_parse(p).heads, e.trigger) for p in passages for e in p.events
        ]
        rows = [[word in subtree for word in range(mask.size(1))] for subtree in subtrees]
        return sent_to(mask.device, rows)

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        events = [event for passage in passages for event in passage.events]
        decode_property(events, self.name, outputs["logits"].numpy(force=True))
