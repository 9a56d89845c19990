"""Reads an exported model folder back into PyTorch's names and layout."""

import json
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
from crudeoil_ee.training.export.builder import GRAPH_NAME, stored_weights
from crudeoil_ee.training.transfer.traced_graphs import traced_weights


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
            {"type": "bio_crf_tagger", "layer": name, "decoder": "crf" if is_crf else "softmax"}
            for name, is_crf in ((n, n in manifest.transitions) for n in ("entities", "triggers"))
        ]
        reader = "heads.events.reader"
        events = {
            "type": "event_classifier",
            "properties": [k for k in PROPERTIES if f"{reader}.properties.{k}.cue.bias" in weights],
            "links": f"{reader}.links.trigger.bias" in weights,
            "link_threshold": manifest.link_threshold,
            "size": len(weights[f"{reader}.anchor.bias"]),
        }
        config = {
            "vocabulary": {"encoder": self._folder.as_posix()},
            "train_data_path": [],
            "model": {"type": "joint_extractor", "heads": [*taggers, events]},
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
        events = onnx.load(self._folder / EVENTS).graph
        if self._tagger.name == GRAPH_NAME:
            arrays = stored_weights(self._tagger) | stored_weights(events)
        else:
            arrays = traced_weights(self._tagger, events)
        width = len(arrays["encoder.transformer.embeddings.LayerNorm.bias"])
        arrays["encoder.transformer.embeddings.token_type_embeddings.weight"] = np.zeros((1, width))
        for layer, rows in self._manifest.transitions.items():
            table = np.array(rows)
            arrays[f"heads.{layer}.crf.transitions"] = table[:-1, :-1]
            arrays[f"heads.{layer}.crf.start_transitions"] = table[-1, :-1]
            arrays[f"heads.{layer}.crf.end_transitions"] = table[:-1, -1]
        return {name: torch.tensor(array, dtype=torch.float32) for name, array in arrays.items()}
