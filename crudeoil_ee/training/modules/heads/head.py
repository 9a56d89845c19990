from collections.abc import Sequence

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.modules.word_encoder import Encoded

# By name: log-probabilities over the last dimension, and the weight of each distribution.
Beliefs = dict[str, tuple[Tensor, Tensor]]


class Head(nn.Module, Registrable):
    """One task on a shared encoder. A constructor may ask for `assets`, `width` and `encoder`.

    `name` keys the head's weights, so that a later stage can take them over. `needs` and `gives`
    name kinds of label: "entities", "triggers", "roles", "links", "parse", "types",
    "readings" or a property.
    `weight` scales the head's loss.
    """

    def __init__(self, name: str, needs: set[str], gives: set[str], weight: float) -> None:
        super().__init__()
        self.name, self.needs, self.gives, self.weight = name, needs, gives, weight

    def load_pretrained(self, name: str) -> None:
        """For a head that a pretrained model has weights for."""

    def concerns(self, passage: Passage) -> bool:
        """A passage that concerns none of a model's heads is not encoded."""
        return True

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        """Summed over the labelled passages."""
        raise NotImplementedError

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        """Adds the head's labels in place."""
        raise NotImplementedError

    def beliefs(self, encoded: Encoded, passages: Sequence[Passage]) -> Beliefs:
        """For a head that can teach, or be taught."""
        raise ConfigurationError(f"the {self.name} head cannot learn from a teacher")

    def adopt(self, beliefs: Beliefs, passages: Sequence[Passage]) -> None:
        """Adds in place what later heads need of a teacher's beliefs."""

    def measure(self, gold: Sequence[Passage], predicted: Sequence[Passage]) -> None:
        """For a head whose work the event scores do not cover."""

    def get_metrics(self, reset: bool) -> dict[str, float]:
        return {}
