"""Finds the weights in the graphs of model folder formats 1 and 2, which PyTorch traced."""

import re
from typing import Any

import numpy as np
import onnx

Arrays = dict[str, np.ndarray]

_TAGGER_NAMES = {
    r"^pieces": "encoder.transformer.embeddings.word_embeddings",
    r"^positions": "encoder.transformer.embeddings.position_embeddings.weight",
    r"^norm": "encoder.transformer.embeddings.LayerNorm",
    r"^layers": "encoder.transformer.encoder.layer",
    r"\.mix\.": ".attention.output.",
    r"\.expand\.": ".intermediate.",
    r"\.reduce\.": ".output.",
    r"^(entities|triggers)": r"heads.\1",
}
# ONNX orders an LSTM's gates input, output, forget, cell; PyTorch input, forget, cell, output.
_GATES = [0, 2, 3, 1]


def traced_weights(tagger: onnx.GraphProto, events: onnx.GraphProto) -> Arrays:
    arrays = {f"heads.events.{name}": array for name, array in _parameters(events).items()}
    for name, array in _parameters(tagger).items():
        for pattern, replacement in _TAGGER_NAMES.items():
            name = re.sub(pattern, replacement, name)
        arrays |= _unfused(name, array)
    return arrays


def _parameters(graph: onnx.GraphProto) -> Arrays:
    """By the exported module's names. Export transposes some matrices, and drops their names."""
    stored = _dequantised({i.name: onnx.numpy_helper.to_array(i) for i in graph.initializer})
    found = {name: array for name, array in stored.items() if not name.startswith("onnx::")}
    # Export stores equal tensors once.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:
            found[node.output[0]] = stored[node.output[0]] = stored[node.input[0]]
    for name in [name for name in found if name.endswith("_Transposed")]:
        found[name.removesuffix("_Transposed")] = found.pop(name).T
    users = {name: node for node in graph.node for name in node.input}
    for node in graph.node:
        inputs = [name.removesuffix("_quantized") for name in node.input]
        if node.op_type == "LSTM":
            found |= _lstm(".".join(node.name.split("/")[1:-1]), *map(stored.get, inputs[1:4]))
        elif node.op_type.startswith("MatMul") and inputs[1].startswith("onnx::MatMul"):
            while not (biases := [name for name in node.input if name.endswith(".bias")]):
                node = users[node.output[0]]
            found[biases[0].removesuffix("bias") + "weight"] = stored[inputs[1]].T
    return found


def _dequantised(stored: Arrays) -> Arrays:
    for name in [key.removesuffix("_quantized") for key in stored if key.endswith("_quantized")]:
        steps = stored.pop(f"{name}_quantized").astype(np.float32)
        stored[name] = (steps - stored.pop(f"{name}_zero_point")) * stored.pop(f"{name}_scale")
    return stored


def _lstm(name: str, inputs: Any, states: Any, biases: Any) -> Arrays:
    parts = zip(
        ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0"),
        (inputs[0], states[0], *np.split(biases[0], 2)),
        strict=True,
    )
    return {
        f"{name}.{part}": array.reshape(4, -1)[_GATES].reshape(array.shape) for part, array in parts
    }


def _unfused(name: str, array: np.ndarray) -> Arrays:
    """Export makes one product of a layer's query, key and value."""
    if not (match := re.fullmatch(r"(.*\.layer\.\d+)\.(weight|bias)", name)):
        return {name: array}
    parts = zip(("query", "key", "value"), np.split(array.T, 3), strict=True)
    return {f"{match[1]}.attention.self.{part}.{match[2]}": rows for part, rows in parts}
