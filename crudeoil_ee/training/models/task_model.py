from collections.abc import Mapping, Sequence
from typing import Any, Optional, Self

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import encoder_source
from crudeoil_ee.training.compat.archive_guard import is_loading_archive
from crudeoil_ee.training.models.passage_model import Outputs, PassageModel
from crudeoil_ee.training.modules.word_encoder import WordEncoder
from crudeoil_ee.training.transfer.initializers import FromEncoder, ModelInitializer

# By name: log-probabilities over the last dimension, and the weight of each distribution.
Distributions = dict[str, tuple[Tensor, Tensor]]


class EncoderModel(PassageModel):
    """A model with an encoder, and `heads` on it by name.

    # Parameters

    encoder : The shape of the transformer. The vocabulary's `encoder` names it.
    initializer : What a new model takes from there as its first weights: by default, the encoder.
    shared_encoder : Not for configs. A multi-task model passes its own encoder to each head.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: Optional[WordEncoder] = None,  # noqa: UP045
        initializer: Optional[ModelInitializer] = None,  # noqa: UP045
        shared_encoder: Optional[WordEncoder] = None,  # noqa: UP045
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self._initializer = None if shared_encoder else initializer or FromEncoder()
        if shared_encoder is None:
            self.encoder = encoder or WordEncoder(vocab)
        elif encoder or initializer:
            raise ConfigurationError("give encoder and initializer to the model, not to its heads")
        else:
            # Not as a sub-module: its owner trains and saves it.
            object.__setattr__(self, "encoder", shared_encoder)

    @classmethod
    def from_params(cls, params: Params, **extras: Any) -> Self:
        model: Self = super().from_params(params, **extras)
        if model._initializer and not is_loading_archive():
            model._initializer(model, encoder_source(model.vocab))
        return model

    def encode(self, text: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The states, of shape (passages, words, width), and their mask."""
        encoded = self.encoder(text)
        return encoded["encoded_text"], encoded["encoded_text_mask"]


class TaskModel(EncoderModel, Head):
    """One task. It is a whole model, and can also be a head of a "joint_extractor".

    `name` keys its weights there, and a later stage takes over the weights of the same name.
    """

    name: str

    @property
    def heads(self) -> Mapping[str, "TaskModel"]:
        return {self.name: self}

    def load_pretrained(self, name: str) -> None:
        """For a task that a pretrained model has more weights for than its encoder's."""

    def distributions(self, outputs: Outputs, passages: Sequence[Passage]) -> Distributions:
        """For distillation: what a teacher gives as soft targets, and a student learns."""
        raise ConfigurationError(f"the {self.name} head cannot learn from a teacher")
