"""Builds an ONNX graph, node by node, from a model's weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

GRAPH_NAME = "crudeoil_ee"
# An int8 matrix is stored under its weight's name. Under these suffixes are the scale of each row,
# and the factor by which each column was first multiplied, if any.
_SCALE, _SMOOTHING = ".scale", ".smoothing"
# Full 8-bit weights overflow the 16-bit sums of processors without VNNI.
_LARGEST_WEIGHT = 64
_CONSTANT = "constant_"
_RUNTIME = "com.microsoft"

Shape = Sequence[int | str | None]


class GraphBuilder:
    """Values are passed around by name.

    Weights are stored under their PyTorch names and in PyTorch's layout, so that training can read
    them back. The nodes that join and transpose them run once, when ONNX Runtime loads the graph.
    """

    def __init__(self, weights: Mapping[str, np.ndarray], *, int8: bool) -> None:
        self.weights, self.int8 = weights, int8
        self._graph = onnx.GraphProto(name=GRAPH_NAME)
        self._stored: dict[str, np.ndarray] = {}

    def input(self, name: str, shape: Shape, kind: int = TensorProto.INT64) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, shape: Shape | None = None) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node. An input that is not a name becomes a constant, and ONNX Runtime's own
        operators are written "ort.Name"."""
        return self._node(operator, inputs, 1, attributes)[0]

    def split(self, value: str, sizes: Sequence[int], axis: int) -> list[str]:
        return self._node("Split", (value, sizes), len(sizes), {"axis": axis})

    def _node(
        self, operator: str, inputs: Sequence[Any], count: int, attributes: Mapping[str, Any]
    ) -> list[str]:
        name = f"{operator}_{len(self._graph.node)}"
        names = [
            value
            if isinstance(value, str)
            else self._store(f"{_CONSTANT}{name}_{at}", np.asarray(value))
            for at, value in enumerate(inputs)
        ]
        outputs = [f"{name}_out{at}" for at in range(count)]
        domain = _RUNTIME if operator.startswith("ort.") else None
        self._graph.node.append(
            helper.make_node(
                operator.removeprefix("ort."), names, outputs, name, domain=domain, **attributes
            )
        )
        return outputs

    def _store(self, name: str, array: np.ndarray) -> str:
        self._stored[name] = array
        return name

    def size(self, layer: str) -> int:
        """The number of a linear layer's outputs."""
        return len(self.weights[f"{layer}.weight"])

    def floats(self, *names: str) -> str:
        """These weights, one below the other."""
        return self._joined([self._store(name, self.weights[name]) for name in names])

    def integers(
        self, *names: str, largest: int = _LARGEST_WEIGHT, smoothing: np.ndarray | None = None
    ) -> tuple[str, str]:
        """These matrices in int8, one below the other, and a scale for each row."""
        for name in names:
            matrix = self.weights[name]
            if smoothing is not None:
                matrix = matrix * smoothing
                self._store(name + _SMOOTHING, smoothing)
            scale = np.maximum(np.abs(matrix).max(1), 1e-12) / largest
            self._store(name, np.round(matrix / scale[:, None]).astype(np.int8))
            self._store(name + _SCALE, scale)
        return self._joined(names), self._joined([name + _SCALE for name in names])

    def _joined(self, names: Sequence[str]) -> str:
        return self("Concat", *names, axis=0) if len(names) > 1 else names[0]

    def bias(self, *layers: str) -> str:
        return self.floats(*(f"{layer}.bias" for layer in layers))

    def float_matrix(self, *layers: str) -> str:
        """The matrix that applies these linear layers side by side."""
        return self("Transpose", self.floats(*(f"{layer}.weight" for layer in layers)))

    def int8_matrix(self, *layers: str, smoothing: np.ndarray | None = None) -> tuple[str, str]:
        """Like `float_matrix`, with a scale for each column."""
        matrix, scales = self.integers(
            *(f"{layer}.weight" for layer in layers), smoothing=smoothing
        )
        return self("Transpose", matrix), scales

    def float_linear(self, value: str, *layers: str) -> str:
        return self("Add", self("MatMul", value, self.float_matrix(*layers)), self.bias(*layers))

    def model(self) -> onnx.ModelProto:
        """It also holds the weights that no node needs."""
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(self._graph, ir_version=8, opset_imports=versions)
        for name, array in {**self.weights, **self._stored}.items():
            model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
        return model


def stored_weights(graph: onnx.GraphProto) -> dict[str, np.ndarray]:
    """The weights that the graph was built from. Those in int8 come back rounded."""
    stored = {item.name: onnx.numpy_helper.to_array(item) for item in graph.initializer}
    weights = {}
    for name, array in stored.items():
        if name + _SCALE in stored:
            weights[name] = (
                array * stored[name + _SCALE][:, None] / stored.get(name + _SMOOTHING, 1)
            )
        elif not name.startswith(_CONSTANT) and not name.endswith((_SCALE, _SMOOTHING)):
            weights[name] = array
    return weights
