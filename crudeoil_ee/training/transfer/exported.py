"""Reads an exported model folder back into PyTorch's names and layout."""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.model_folder import EVENTS, TAGGER, TOKENIZER, Manifest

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


class ExportedFiles:
    """A model folder, seen as `ArchiveFiles` sees an archive. int8 weights come back rounded.

    Export folds all that sets RoBERTa apart into the position table, so each encoder reads as BERT.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._manifest = Manifest.read(folder)
        except UserError as error:
            raise ConfigurationError(str(error)) from None
        if self._manifest.taught:
            raise ConfigurationError(
                f"{folder} has taught types, which training would lose. Start from the model that "
                "it was taught from, export the result, and teach that the folder's examples.txt"
            )
        self._tagger = onnx.load(folder / TAGGER).graph

    @cached_property
    def description(self) -> tuple[dict[str, Any], Vocabulary]:
        """A config that builds its model, and its vocabulary."""
        from crudeoil_ee.training.assets import Assets

        manifest, weights = self._manifest, self.weights
        taggers = [
            {"type": "tagger", "layer": name, "decoder": "crf" if is_crf else "softmax"}
            for name, is_crf in ((n, n in manifest.transitions) for n in ("entities", "triggers"))
        ]
        reader = "heads.events.reader"
        events = {
            "type": "events",
            "properties": [k for k in PROPERTIES if f"{reader}.properties.{k}.cue.bias" in weights],
            "links": f"{reader}.links.trigger.bias" in weights,
            "link_threshold": manifest.link_threshold,
            "size": len(weights[f"{reader}.anchor.bias"]),
        }
        config = {
            "vocabulary": {"encoder": self._folder.as_posix()},
            "train_data_path": [],
            "model": {"type": "event_model", "heads": [*taggers, events]},
        }
        tokenizer = (self._folder / TOKENIZER).read_text("utf-8")
        assets = Assets(
            self._encoder(), tokenizer, manifest.schema, [], [], manifest.language, manifest.window
        )
        return config, assets.to_vocabulary()

    def _encoder(self) -> dict[str, Any]:
        def shape(name: str) -> torch.Size:
            return self.weights[f"encoder.transformer.{name}.weight"].shape

        def attributes(name: str) -> list[Any]:
            found = (item for node in self._tagger.node for item in node.attribute)
            return [onnx.helper.get_attribute_value(item) for item in found if item.name == name]

        heads = attributes("num_heads")
        head_size = shape("encoder.layer.0.attention.self.query")[0] // heads[0]
        pieces, width = shape("embeddings.word_embeddings")
        config = transformers.BertConfig(
            vocab_size=pieces,
            hidden_size=width,
            num_hidden_layers=len(heads),
            num_attention_heads=width // head_size,
            intermediate_size=shape("encoder.layer.0.intermediate.dense")[0],
            max_position_embeddings=shape("embeddings.position_embeddings")[0],
            type_vocab_size=1,
            layer_norm_eps=attributes("epsilon")[0],
        )
        settings: dict[str, Any] = json.loads(config.to_json_string(use_diff=False))
        return settings | {"kept_attention_heads": heads[0]}

    @cached_property
    def weights(self) -> dict[str, torch.Tensor]:
        arrays: Arrays = {}
        for name, array in _parameters(self._tagger).items():
            for pattern, replacement in _TAGGER_NAMES.items():
                name = re.sub(pattern, replacement, name)
            arrays |= _unfused(name, array)
        width = len(arrays["encoder.transformer.embeddings.LayerNorm.bias"])
        arrays["encoder.transformer.embeddings.token_type_embeddings.weight"] = np.zeros((1, width))
        for name, array in _parameters(onnx.load(self._folder / EVENTS).graph).items():
            arrays[f"heads.events.{name}"] = array
        for layer, rows in self._manifest.transitions.items():
            table = np.array(rows)
            arrays[f"heads.{layer}.crf.transitions"] = table[:-1, :-1]
            arrays[f"heads.{layer}.crf.start_transitions"] = table[-1, :-1]
            arrays[f"heads.{layer}.crf.end_transitions"] = table[:-1, -1]
        return {name: torch.tensor(array, dtype=torch.float32) for name, array in arrays.items()}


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
