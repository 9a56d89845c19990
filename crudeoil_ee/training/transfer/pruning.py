"""Narrows a trained encoder, keeping what its layers compute as well as a linear refit can.

This is the structured form of Optimal Brain Surgeon (as in ZipLM): drop the attention head or
hidden unit that the others can best stand in for, hand its work to them, and repeat.
"""

from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.training.modules.word_encoder import WordEncoder
from crudeoil_ee.training.transfer.initializers import (
    ModelInitializer,
    encoder_weights,
    load_encoder,
    load_heads,
    trained_weights,
)


@ModelInitializer.register("pruned")
class Pruned(ModelInitializer):
    """Like "archive", for an encoder with fewer `attention_heads` or `feedforward` units.

    # Parameters

    text : The location of documents on which to watch the layers.
    passages : How many of their passages to use.
    """

    def __init__(self, text: str, passages: int = 800) -> None:
        self._text, self._passages = text, passages

    @torch.no_grad()
    def __call__(self, model: Any, source: str) -> None:
        weights = trained_weights(source)
        narrow = model.encoder.transformer
        full = WordEncoder(model.vocab, layers=len(narrow.encoder.layer)).eval()
        load_encoder(full.transformer, encoder_weights(weights), source)
        inputs = self._watch(full, model)
        for wide, target in zip(full.transformer.encoder.layer, narrow.encoder.layer, strict=True):
            attention, mix = wide.attention.self, wide.attention.output.dense
            prune(
                [attention.query, attention.key, attention.value],
                mix,
                torch.cat(inputs.pop(mix)),
                keep=target.attention.output.dense.in_features,
                group=attention.attention_head_size,
            )
            reduce = wide.output.dense
            keep = target.output.dense.in_features
            prune([wide.intermediate.dense], reduce, torch.cat(inputs.pop(reduce)), keep=keep)
        narrow.load_state_dict(full.transformer.state_dict())
        load_heads(model, weights, source)

    def _watch(self, encoder: WordEncoder, model: Any) -> dict[nn.Module, list[Tensor]]:
        """What each layer's two output projections are given."""
        inputs: dict[nn.Module, list[Tensor]] = {}
        for layer in encoder.transformer.encoder.layer:
            for module in (layer.attention.output.dense, layer.output.dense):
                module.register_forward_pre_hook(
                    lambda m, x: inputs.setdefault(m, []).append(x[0][0])
                )
        passages = [
            p for document in load_documents(self._text) for p in labelled_passages(document)
        ]
        for passage in Random(0).sample(passages, min(self._passages, len(passages))):
            encoder(model.field("text", [passage]))
        return inputs


def prune(
    producers: list[nn.Linear], consumer: nn.Linear, seen: Tensor, *, keep: int, group: int = 1
) -> None:
    """Leaves `keep` of the units between the producers and their consumer, removing `group`
    neighbours at a time. `seen` holds the units' values, in shape (examples, units)."""
    mean = seen.mean(0)
    covariance = torch.cov(seen.T).double()
    inverse = torch.linalg.inv(covariance + 1e-3 * covariance.diag().mean() * torch.eye(len(mean)))
    weight = consumer.weight.double()
    groups = torch.arange(len(mean)).view(-1, group)
    while groups.numel() > keep:
        # Shape: (groups, group, group)
        blocks = torch.linalg.inv(inverse[groups.unsqueeze(2), groups.unsqueeze(1)])
        columns = weight.T[groups]
        cheapest = int((blocks @ columns * columns).sum((1, 2)).argmin())
        units = groups[cheapest]
        handover = blocks[cheapest] @ inverse[units]
        weight.addmm_(weight[:, units], handover, alpha=-1)
        inverse.addmm_(inverse[:, units], handover, alpha=-1)
        groups = torch.cat([groups[:cheapest], groups[cheapest + 1 :]])
    kept = groups.flatten()
    refitted = weight[:, kept].float()
    consumer.bias = nn.Parameter(consumer(mean) - refitted @ mean[kept])
    consumer.weight = nn.Parameter(refitted)
    for producer in producers:
        producer.weight = nn.Parameter(producer.weight[kept])
        producer.bias = nn.Parameter(producer.bias[kept])
