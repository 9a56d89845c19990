"""The event head, for the triggers of one passage.

It computes what the head's PyTorch network does, in as few nodes as it can: at these sizes a node
costs as much to start as to run.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto

from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.training.export.builder import GraphBuilder

_PREFIX = "heads.events.reader."
# PyTorch orders an LSTM's gates input, forget, cell, output; ONNX input, output, forget, cell.
_GATES = [0, 3, 1, 2]
_DIRECTIONS = ("rightward", "leftward")


class EventGraph:
    """`states` has a row a word. `entities` and `triggers` are tables from `mention_table`, and
    each output has a row for each real trigger. int8 activations are scaled by this passage alone.
    """

    def __init__(self, model: Any, *, int8: bool) -> None:
        weights = {k: v.numpy() for k, v in model.state_dict().items() if k.startswith(_PREFIX)}
        graph = self._graph = GraphBuilder(weights, int8=int8)
        states = graph.input("states", ["words", model.encoder.width], TensorProto.FLOAT)
        count = graph("Squeeze", graph("Shape", states, end=1))
        self._positions = graph("Range", 0, count, 1)

        entities = self._mentions(graph.input("entities", ["entities", 3]), "entity_types")
        triggers = self._mentions(graph.input("triggers", ["triggers", 3]), "event_types")
        # Shape: (words, size)
        words = graph("Sum", self._linear(states, "projection"), entities[1], triggers[1])
        own = self._real(triggers[0])
        # Shape: (triggers, words, 2 * size)
        words = self._read_both_ways(self._mark_triggers(words, own))
        entity_means, trigger_means = self._means(entities[0]), self._means(triggers[0])
        # Shape: (triggers, 1, 2 * size)
        trigger = graph("MatMul", graph("Unsqueeze", self._real(trigger_means), [1]), words)

        roles = self._pairs("roles", trigger, graph("MatMul", entity_means, words))
        graph.output("roles", graph("Softmax", roles), [None, None, self._size("roles.output.2")])
        if self._has("links.trigger"):
            links = self._pairs("links", trigger, graph("MatMul", trigger_means, words))
            graph.output("links", graph("Sigmoid", graph("Flatten", links)), [None, None])
        self._properties_and_facts(graph("Flatten", trigger), words, model.assets.schema)

    def model(self) -> onnx.ModelProto:
        return self._graph.model()

    def _has(self, layer: str) -> bool:
        return f"{_PREFIX}{layer}.weight" in self._graph.weights

    def _size(self, layer: str) -> int:
        return self._graph.size(_PREFIX + layer)

    def _table(self, layer: str) -> str:
        return self._graph.floats(f"{_PREFIX}{layer}.weight")

    def _linear(self, value: str, *names: str) -> str:
        graph, layers = self._graph, [_PREFIX + name for name in names]
        if not graph.int8:
            return graph.float_linear(value, *layers)
        matrix, scales = graph.int8_matrix(*layers)
        return graph("ort.DynamicQuantizeMatMul", value, matrix, scales, "", graph.bias(*layers))

    def _real(self, rows: str) -> str:
        """Without the row that pads a table of mentions."""
        return self._graph("Slice", rows, [0], [-1])

    def _mentions(self, table: str, types: str) -> tuple[str, str]:
        """Each mention's mask over the words, and for each word its mention's type embedding."""
        graph = self._graph
        start, end, label = graph.split(table, [1, 1, 1], axis=1)
        before = [graph("Less", self._positions, bound) for bound in (start, end)]
        masks = graph("Cast", graph("Xor", *before), to=TensorProto.FLOAT)
        return masks, graph("Gemm", masks, graph("GatherND", self._table(types), label), transA=1)

    def _means(self, masks: str) -> str:
        return self._graph("LpNormalization", masks, p=1)

    def _mark_triggers(self, words: str, own: str) -> str:
        """A copy of the words for each trigger. Shape: (triggers, words, size)."""
        graph = self._graph
        start, end, _ = graph.split(self._real("triggers"), [1, 1, 1], axis=1)
        nearest = graph("Min", graph("Max", self._positions, start), graph("Sub", end, 1))
        reach = self._size("distances") // 2
        distance = graph("Sub", graph("Add", self._positions, reach), nearest)
        distances = graph("Gather", self._table("distances"), graph("Clip", distance, 0, 2 * reach))

        query = self._table("span_extractor._global_attention._module")
        outside = graph("Mul", graph("Sub", own, np.float32(1)), np.float32(1e4))
        logits = graph("Add", graph("Gemm", query, words, transB=1), outside)
        anchor = self._linear(graph("MatMul", graph("Softmax", logits), words), "anchor")
        return graph("Add", graph("Add", distances, words), graph("Unsqueeze", anchor, [1]))

    def _read_both_ways(self, words: str) -> str:
        graph = self._graph
        size = self._size("anchor") // 2
        order = np.arange(4 * size).reshape(4, size)[_GATES].ravel()

        def names(part: str) -> list[str]:
            return [f"{_PREFIX}{direction}.{part}_l0" for direction in _DIRECTIONS]

        def by_direction(value: str, *width: int) -> str:
            return graph("Gather", graph("Reshape", value, [2, 4 * size, *width]), order, axis=1)

        biases = (by_direction(graph.floats(*names(part))) for part in ("bias_ih", "bias_hh"))
        bias = graph("Concat", *biases, axis=1)
        steps = graph("Transpose", words, perm=[1, 0, 2])
        settings = {"direction": "bidirectional", "hidden_size": size}
        if graph.int8:
            matrices, scales = [], []
            for part in ("weight_ih", "weight_hh"):
                matrix, scale = graph.integers(*names(part))
                matrices.append(graph("Transpose", by_direction(matrix, -1), perm=[0, 2, 1]))
                scales += [by_direction(scale), np.zeros((2, 4 * size), np.int8)]
            inputs = (steps, *matrices, bias, "", "", "", "", *scales)
            read = graph("ort.DynamicQuantizeLSTM", *inputs, **settings)
        else:
            matrices = [
                by_direction(graph.floats(*names(part)), -1) for part in ("weight_ih", "weight_hh")
            ]
            read = graph("LSTM", steps, *matrices, bias, **settings)
        # From (words, directions, triggers, size).
        read = graph("Reshape", graph("Transpose", read, perm=[2, 0, 1, 3]), [0, 0, -1])
        return graph("Concat", words, read, axis=2)

    def _pairs(self, scorer: str, trigger: str, others: str) -> str:
        graph, halves = self._graph, [self._size(f"{scorer}.other") // 2] * 2
        left, left_gate = graph.split(self._linear(trigger, f"{scorer}.trigger"), halves, axis=2)
        right, right_gate = graph.split(self._linear(others, f"{scorer}.other"), halves, axis=2)
        hidden = graph("Add", graph("Add", left, right), graph("Mul", left_gate, right_gate))
        return graph.float_linear(graph("Relu", hidden), f"{_PREFIX}{scorer}.output.2")

    def _properties_and_facts(self, trigger: str, words: str, schema: dict[str, Any]) -> None:
        """All their attention heads share one product. A softmax has no use for their biases."""
        graph = self._graph
        properties = [name for name in PROPERTIES if self._has(f"properties.{name}.cue")]
        layers = [f"properties.{name}.cue" for name in properties]
        if facts := list(schema.get("facts", ())):
            layers.append("facts.attention")
        if not layers:
            return
        sizes = [self._size(layer) for layer in layers]
        queries = graph.floats(*(f"{_PREFIX}{layer}.weight" for layer in layers))
        # Shape: (triggers, heads, words)
        attention = graph("Softmax", graph("ort.FusedMatMul", queries, words, transB=1))
        weights = graph.split(attention, sizes, axis=1)
        evidence = graph.split(graph("MatMul", attention, words), sizes, axis=1)

        def judge(seen: str, layer: str) -> str:
            both = graph("Concat", trigger, graph("Flatten", seen), axis=1)
            return graph("Relu", self._linear(both, layer))

        for name, cue, seen in zip(properties, weights, evidence, strict=False):
            hidden = judge(seen, f"properties.{name}.output.0")
            logits = graph.float_linear(hidden, f"{_PREFIX}properties.{name}.output.3")
            graph.output(name, graph("Softmax", logits), [None, len(PROPERTIES[name])])
            graph.output(f"{name}_cue", graph("Flatten", cue), [None, None])
        if facts:
            hidden = judge(self._linear(evidence[-1], "facts.evidence"), "facts.hidden.0")
            layers = [f"facts.outputs.{name}" for name in facts]
            sizes = [self._size(layer) for layer in layers]
            parts = graph.split(self._linear(hidden, *layers), sizes, axis=1)
            for name, part, size in zip(facts, parts, sizes, strict=True):
                graph.output(name, graph("Softmax", part), [None, size])
            pointers = graph("Slice", weights[-1], [0], [len(CARRIED)], [1])
            graph.output("pointers", pointers, [None, len(CARRIED), None])
