from collections.abc import Sequence

from allennlp.common import Lazy
from torch import Tensor, nn

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.extraction.decoding import decode_property
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.scopes import Scope
from crudeoil_ee.training.modules.word_encoder import Encoded
from crudeoil_ee.training.targets import property_targets
from crudeoil_ee.training.tensors import sent_to


@Head.register("property")
class Property(Head):
    """Classifies one property of each trigger, from its scope, with a two-layer network.

    # Parameters

    name : "polarity", "modality" or "intensity".
    scope : "window", "subtree" or "self_attentive".
    channels : Tag embeddings to add to the input.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        name: str,
        scope: Lazy[Scope],
        size: int = 200,
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        inputs = channels.construct(assets=assets, width=width)
        pooling = scope.construct(width=inputs.width)
        super().__init__(name, {"triggers", *inputs.needs, *pooling.needs}, {name}, weight)
        self.channels, self.scope = inputs, pooling
        self.classifier = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(pooling.width, size),
            nn.ReLU(),
            nn.Linear(size, len(PROPERTIES[name])),
        )

    def _logits(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        rows = [row for row, passage in enumerate(passages) for _ in passage.events]
        events = [(passage, event.trigger) for passage in passages for event in passage.events]
        states = self.channels(encoded.states, passages)
        states = states.index_select(0, sent_to(states.device, rows))
        logits: Tensor = self.classifier(self.scope(states, events))
        return logits

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        if not (events := [event for passage in passages for event in passage.events]):
            return encoded.states.new_zeros(())
        targets = property_targets(events, self.name, encoded.states.device)
        return nn.functional.cross_entropy(
            self._logits(encoded, passages), targets, reduction="sum"
        )

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        if events := [event for passage in passages for event in passage.events]:
            decode_property(events, self.name, self._logits(encoded, passages).cpu().numpy())
