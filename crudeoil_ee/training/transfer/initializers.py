"""How a new model gets its first weights."""

from collections.abc import Mapping
from typing import Any

import torch
import transformers
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn

from crudeoil_ee.schema import Schema
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.transfer.sources import (
    from_pretrained,
    head_weights,
    is_trained,
    trained_files,
)


class ModelInitializer(Registrable):
    """Its `source` is the vocabulary's `encoder`, so that one key names both shape and weights."""

    default_implementation = "encoder"

    def __call__(self, model: Any, source: str) -> None:
        raise NotImplementedError


@ModelInitializer.register("encoder")
class FromEncoder(ModelInitializer):
    """Takes the encoder of `source`, and leaves the heads fresh."""

    def __call__(self, model: Any, source: str) -> None:
        if is_trained(source):
            weights = encoder_weights(trained_files(source).weights)
            load_encoder(model.encoder.transformer, weights, source)
        else:
            pretrained = from_pretrained(transformers.AutoModel.from_pretrained, source)
            load_encoder(model.encoder.transformer, pretrained.state_dict(), source)
            for head in model.heads.values():
                head.load_pretrained(source)


@ModelInitializer.register("archive")
class FromArchive(ModelInitializer):
    """Takes the encoder of `source`, and every head of the same name. With the vocabulary's
    `keep_labels`, known labels keep their weights and only new ones start fresh."""

    def __call__(self, model: Any, source: str) -> None:
        weights = trained_weights(source)
        load_encoder(model.encoder.transformer, encoder_weights(weights), source)
        load_heads(model, weights, source)


def trained_weights(source: str) -> dict[str, Tensor]:
    if not is_trained(source):
        raise ConfigurationError(
            f"this stage cannot use the encoder {source}: it takes over trained heads too. Name an "
            "archive or an exported model, or set take to 'encoder'"
        )
    return trained_files(source).weights


def load_encoder(transformer: nn.Module, weights: Mapping[str, Tensor], source: str) -> None:
    wanted = transformer.state_dict()
    if unfit := [k for k, v in wanted.items() if k not in weights or weights[k].shape != v.shape]:
        raise ConfigurationError(
            f"{source} has no weights that fit the encoder's {unfit[0]}: give the encoder the same "
            "layers, attention_heads and feedforward as that model has"
        )
    transformer.load_state_dict({name: weights[name] for name in wanted})


@torch.no_grad()
def load_heads(model: Any, weights: Mapping[str, Tensor], source: str) -> None:
    """New labels are appended to a schema, so the old weights fill each tensor's leading corner."""
    before = Schema.from_dict(Assets.of(trained_files(source).description[1]).schema)
    if _label_order(before.extended_by(model.schema)) != _label_order(model.schema):
        raise ConfigurationError(f"to take the heads of {source}, set the vocabulary's keep_labels")
    for name, tensor in head_weights(model.heads).items():
        if (old := weights.get(name)) is None:
            continue
        if any(was > now for was, now in zip(old.shape, tensor.shape, strict=True)):
            raise ConfigurationError(
                f"the archive's {name} is larger than this model's: keep its labels and sizes"
            )
        tensor[tuple(map(slice, old.shape))] = old


def _label_order(schema: Schema) -> tuple[object, ...]:
    return schema.entity_types, schema.event_types, schema.roles, schema.facts


def encoder_weights(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    prefix = "encoder.transformer."
    return {k.removeprefix(prefix): v for k, v in weights.items() if k.startswith(prefix)}
