"""How a new model gets its first weights. AllenNLP skips `initializer` when it loads an archive."""

from collections.abc import Mapping
from typing import Any

import torch
import transformers
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from crudeoil_ee.training.sources import from_pretrained, is_trained, trained_files


class Start(Registrable):
    """The source must be the one that the vocabulary was built from."""

    default_implementation = "encoder"

    def __call__(self, model: Any) -> None:
        raise NotImplementedError


@Start.register("encoder")
class FromEncoder(Start):
    """Takes the encoder of `source`, and leaves the heads fresh.

    # Parameters

    source : A Hugging Face name, a local folder, an archive or an exported model.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    def __call__(self, model: Any) -> None:
        if model.encoder is None:
            return
        if is_trained(self._source):
            weights = encoder_weights(trained_files(self._source).weights)
            load_encoder(model.encoder.transformer, weights, self._source)
        else:
            pretrained = from_pretrained(transformers.AutoModel.from_pretrained, self._source)
            load_encoder(model.encoder.transformer, pretrained.state_dict(), self._source)
            for head in model.heads.values():
                head.load_pretrained(self._source)


@Start.register("archive")
class FromArchive(Start):
    """Takes the encoder of `source`, and every head of the same name. With the vocabulary's
    `keep_labels`, known labels keep their weights and only new ones start fresh."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __call__(self, model: Any) -> None:
        weights = trained_files(self._source).weights
        load_encoder(model.encoder.transformer, encoder_weights(weights), self._source)
        load_heads(model.heads, weights)


def load_encoder(transformer: nn.Module, weights: Mapping[str, Tensor], source: str) -> None:
    wanted = transformer.state_dict()
    if unfit := [k for k, v in wanted.items() if k not in weights or weights[k].shape != v.shape]:
        raise ConfigurationError(
            f"{source} has no weights that fit the encoder's {unfit[0]}: give the encoder the same "
            "layers, attention_heads and feedforward as that model has"
        )
    transformer.load_state_dict({name: weights[name] for name in wanted})


@torch.no_grad()
def load_heads(heads: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """New labels are appended to a schema, so the old weights fill each tensor's leading corner."""
    for name, tensor in heads.state_dict().items():
        if (old := weights.get(f"heads.{name}")) is None:
            continue
        if any(before > now for before, now in zip(old.shape, tensor.shape, strict=True)):
            raise ConfigurationError(
                f"the archive's {name} is larger than this model's: keep its labels and sizes"
            )
        tensor[tuple(map(slice, old.shape))] = old


def encoder_weights(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    prefix = "encoder.transformer."
    return {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}
