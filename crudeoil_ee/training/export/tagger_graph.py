"""The encoder and its two taggers, for a batch of passages with equally many pieces."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from crudeoil_ee.errors import UserError
from crudeoil_ee.training.export.builder import GraphBuilder

# The lowest and highest value in each channel of a matrix product's input, by the product's first
# layer.
Ranges = Mapping[str, tuple[np.ndarray, np.ndarray]]

_ENCODER = "encoder.transformer"
_TAGGERS = {
    "entity_tags": "heads.entities.projection",
    "trigger_tags": "heads.triggers.projection",
}
# An input is smoothed if its widest channel is this many times as wide as its median one.
_OUTLIER_RATIO = 7
_ACTIVATIONS = {
    "gelu": "ort.Gelu",
    "relu": "Relu",
    **dict.fromkeys(("gelu_new", "gelu_fast", "gelu_pytorch_tanh"), "ort.FastGelu"),
}


class TaggerGraph:
    """With `ranges` it is int8, on fixed scales. No operator then mixes passages or depends on
    their number, so a passage's scores are the same in any batch, bit for bit.

    `piece_ids` has shape (passages, pieces), and `word_starts` indexes it as if it were flat. Each
    output has a row a word.
    """

    def __init__(self, model: Any, ranges: Ranges | None = None) -> None:
        transformer = model.encoder.transformer
        self._config, self._ranges = transformer.config, ranges or {}
        self._head_size = transformer.encoder.layer[0].attention.self.attention_head_size
        self._inputs: dict[str, str] = {}
        graph = self._graph = GraphBuilder(_weights(model), int8=ranges is not None)

        states = self._embed(graph.input("piece_ids", ["passages", "pieces"]))
        word_starts = graph.input("word_starts", ["words"])
        count = len(transformer.encoder.layer)
        for number in range(count):
            layer = f"{_ENCODER}.encoder.layer.{number}"
            mixed = self._attention(states, f"{layer}.attention.self")
            if number == count - 1:
                # After the last attention, only each word's first piece matters.
                mixed, states = (
                    graph("Gather", graph("Flatten", value, axis=2), word_starts)
                    for value in (mixed, states)
                )
            states = self._add_output(mixed, states, f"{layer}.attention.output")
            hidden = graph(self._activation(), self._linear(states, f"{layer}.intermediate.dense"))
            states = self._add_output(hidden, states, f"{layer}.output")
        graph.output("states", states, ["words", model.encoder.width])

        sizes = [graph.size(layer) for layer in _TAGGERS.values()]
        logits = graph.split(self._linear(states, *_TAGGERS.values()), sizes, axis=1)
        for name, part, size in zip(_TAGGERS, logits, sizes, strict=True):
            graph.output(name, graph("LogSoftmax", part), ["words", size])

    def model(self) -> onnx.ModelProto:
        return self._graph.model()

    def show_inputs(self) -> list[str]:
        """Makes each matrix product's input an output too, and gives their names in `Ranges`."""
        for layer, value in self._inputs.items():
            self._graph.output(layer, value)
        return list(self._inputs)

    def _embed(self, ids: str) -> str:
        graph, table = self._graph, f"{_ENCODER}.embeddings.word_embeddings.weight"
        if graph.int8:
            steps, scales = graph.integers(table, largest=127)
            rows = graph("Cast", graph("Gather", steps, ids), to=onnx.TensorProto.FLOAT)
            pieces = graph("Mul", rows, graph("Gather", graph("Unsqueeze", scales, [1]), ids))
        else:
            pieces = graph("Gather", graph.floats(table), ids)
        positions = graph.floats(f"{_ENCODER}.embeddings.position_embeddings.weight")
        positions = graph("Slice", positions, [0], graph("Shape", ids, start=1))
        return self._normalise(graph("Add", pieces, positions), f"{_ENCODER}.embeddings")

    def _attention(self, states: str, module: str) -> str:
        graph, layers = self._graph, [f"{module}.{part}" for part in ("query", "key", "value")]
        self._inputs[layers[0]] = states
        heads, bias = graph.size(layers[0]) // self._head_size, graph.bias(*layers)
        if not graph.int8:
            matrix = graph.float_matrix(*layers)
            return graph("ort.Attention", states, matrix, bias, num_heads=heads)
        steps, scale, zero, matrix, scales = self._quantise(states, layers)
        return graph(
            "ort.QAttention", steps, matrix, bias, scale, scales, "", zero, num_heads=heads
        )

    def _linear(self, value: str, *layers: str) -> str:
        graph = self._graph
        self._inputs[layers[0]] = value
        if not graph.int8:
            return graph.float_linear(value, *layers)
        steps, scale, zero, matrix, scales = self._quantise(value, layers)
        bias = graph.bias(*layers)
        return graph("ort.MatMulIntegerToFloat", steps, matrix, scale, scales, zero, "", bias)

    def _quantise(self, value: str, layers: Sequence[str]) -> tuple[Any, ...]:
        """The input's steps, scale and zero point, and the layers' matrix and scales.

        A few channels with large values would leave the rest only a few steps. As in SmoothQuant,
        such channels are divided by a factor, and their weights multiplied by it.
        """
        graph, (lows, highs) = self._graph, self._ranges[layers[0]]
        widths = np.maximum(-lows, highs)
        excess = widths / max(np.median(widths), 1e-6)
        smoothing = None
        if excess.max() > _OUTLIER_RATIO:
            smoothing = np.sqrt(np.maximum(excess, 1)).astype(np.float32)
            value = graph("Mul", value, 1 / smoothing)
            lows, highs = lows / smoothing, highs / smoothing
        low, high = min(lows.min(), 0), max(highs.max(), 1e-6)
        scale = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / scale))
        steps = graph("QuantizeLinear", value, scale, zero)
        return steps, scale, zero, *graph.int8_matrix(*layers, smoothing=smoothing)

    def _add_output(self, value: str, residual: str, module: str) -> str:
        total = self._graph("Add", self._linear(value, f"{module}.dense"), residual)
        return self._normalise(total, module)

    def _normalise(self, value: str, module: str) -> str:
        graph, norm = self._graph, f"{module}.LayerNorm"
        weight, epsilon = graph.floats(f"{norm}.weight"), self._config.layer_norm_eps
        return graph("LayerNormalization", value, weight, graph.bias(norm), epsilon=epsilon)

    def _activation(self) -> str:
        if (name := self._config.hidden_act) not in _ACTIVATIONS:
            raise UserError(
                f"export knows the activations {', '.join(_ACTIVATIONS)}, and this encoder has "
                f"{name}. Run it as it is, with: crudeoil-ee extract --model ARCHIVE"
            )
        # The tanh form is faster, and differs by far less than one int8 step.
        return "ort.FastGelu" if name == "gelu" and self._graph.int8 else _ACTIVATIONS[name]


def _weights(model: Any) -> dict[str, np.ndarray]:
    """With all that sets RoBERTa apart from BERT folded into the position table."""
    weights = {
        name: tensor.numpy()
        for name, tensor in model.state_dict().items()
        if name.startswith((_ENCODER, *_TAGGERS.values()))
    }
    # RoBERTa counts positions from after its padding id.
    first = getattr(model.encoder.transformer.embeddings, "padding_idx", -1) + 1
    positions = f"{_ENCODER}.embeddings.position_embeddings.weight"
    token_types = weights.pop(f"{_ENCODER}.embeddings.token_type_embeddings.weight")
    return weights | {positions: weights[positions][first:] + token_types[0]}
