"""Writes a joint model as two ONNX graphs, each for one passage at a time."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from crudeoil_ee.extraction.model_folder import EVENTS, TAGGER
from crudeoil_ee.training.modules.event_scorer import EventScorer, probabilities


class _FusedAttention(torch.autograd.Function):
    """Exports as ONNX Runtime's own operator, with query, key and value in one product."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        parts = (states @ weight + bias).chunk(3, 2)
        query, key, value = (part.unflatten(2, (heads, -1)).transpose(1, 2) for part in parts)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value)
        return mixed.transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return node.setType(states.type().with_sizes([1, None, bias.type().sizes()[0] // 3]))


def _normalise(states: Tensor, norm: nn.LayerNorm) -> Tensor:
    """Layer normalisation, spelt as the operator that ONNX Runtime runs three times as fast."""
    width = norm.normalized_shape[0]
    rows = states.reshape(-1, 1, width)
    rows = nn.functional.instance_norm(
        rows, weight=torch.ones(1), bias=torch.zeros(1), eps=norm.eps
    )
    return rows.reshape(1, -1, width) * norm.weight + norm.bias


class _Layer(nn.Module):
    def __init__(self, layer: Any) -> None:
        super().__init__()
        attention = layer.attention.self
        parts = (attention.query, attention.key, attention.value)
        self.weight = nn.Parameter(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        self.heads = attention.query.out_features // attention.attention_head_size
        self.mix, self.expand, self.reduce = (
            layer.attention.output,
            layer.intermediate,
            layer.output,
        )

    def forward(self, states: Tensor, wanted: Tensor | None = None) -> Tensor:
        mixed = _FusedAttention.apply(states, self.weight, self.bias, self.heads)
        if wanted is not None:
            mixed, states = mixed.index_select(1, wanted), states.index_select(1, wanted)
        states = _normalise(self.mix.dense(mixed) + states, self.mix.LayerNorm)
        return _normalise(self.reduce.dense(self.expand(states)) + states, self.reduce.LayerNorm)


class _TaggerGraph(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        transformer = model.encoder.transformer
        embeddings = transformer.embeddings
        self.pieces, self.norm = embeddings.word_embeddings, embeddings.LayerNorm
        # RoBERTa counts positions from after its padding id.
        first = getattr(embeddings, "padding_idx", -1) + 1
        positions = embeddings.position_embeddings.weight[first:]
        self.positions = nn.Parameter(positions + embeddings.token_type_embeddings.weight[0])
        self.layers = nn.ModuleList(map(_Layer, transformer.encoder.layer))
        self.entities, self.triggers = model.heads["entities"], model.heads["triggers"]

    def forward(self, piece_ids: Tensor, word_starts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states = _normalise(self.pieces(piece_ids) + self.positions[: piece_ids.size(1)], self.norm)
        for layer in self.layers[:-1]:
            states = layer(states)
        # After the last attention, only each word's first piece matters.
        states = self.layers[-1](states, word_starts).squeeze(0)
        return states, self.entities.scores(states), self.triggers.scores(states)


class _EventGraph(nn.Module):
    def __init__(self, reader: EventScorer) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, states: Tensor, entities: Tensor, triggers: Tensor) -> dict[str, Tensor]:
        spans = triggers[:-1]
        states, entities, triggers = (part.unsqueeze(0) for part in (states, entities, triggers))
        return probabilities(self.reader(states, None, entities, triggers, None, spans))


@torch.no_grad()
def write_graphs(model: Any, folder: Path, *, int8: bool) -> None:
    pieces = {"piece_ids": torch.arange(7).unsqueeze(0), "word_starts": torch.arange(1, 6)}
    outputs = ["states", "entity_tags", "trigger_tags"]
    _trace(_TaggerGraph(model), pieces, outputs, folder / TAGGER)
    if int8:
        _quantise(folder / TAGGER)

    graph = _EventGraph(model.heads["events"].reader)
    mentions = {
        "states": torch.zeros(5, model.encoder.width),
        "entities": torch.tensor([[0, 1, 0], [1, 2, 0], [2, 3, 0], [0, 0, 0]]),
        "triggers": torch.tensor([[3, 4, 0], [4, 5, 0], [0, 0, 0]]),
    }
    _trace(graph, mentions, list(graph(**mentions)), folder / EVENTS)


def _trace(graph: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    axes = {name: {int(name == "piece_ids"): f"{name}_length"} for name in inputs}
    with _quiet():
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: f"{name}_length"} for name in outputs} | axes,
            opset_version=17,
            custom_opsets={"com.microsoft": 1} if path.name == TAGGER else None,
            dynamo=False,
        )


def _quantise(path: Path) -> None:
    model = onnx.load(path)
    with _quiet():
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul", "Attention", "Gather"],
            per_channel=True,
            # Full 8-bit weights overflow the 16-bit sums of processors without VNNI.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=[
                node.name
                for node in model.graph.node
                if node.op_type == "Gather" and "pieces" not in node.name
            ],
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )


@contextmanager
def _quiet() -> Iterator[None]:
    """Both libraries advise on cases that the check against the archive rules out."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
