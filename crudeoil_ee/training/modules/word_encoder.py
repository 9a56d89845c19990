from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from allennlp.common import FromParams
from torch import Tensor, nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.tensors import length_mask, padded


@dataclass
class Encoded:
    states: Tensor  # (passages, words, width)
    mask: Tensor  # (passages, words)


class WordEncoder(nn.Module, FromParams):
    """A transformer that gives one state a word: that of its first piece.

    It is built empty, from the vocabulary's assets; the model's `initializer` fills it.

    # Parameters

    layers : Keep only this many of the lower layers.
    attention_heads, feedforward : Narrow each layer to this many heads and hidden units. For
        encoders laid out like BERT; the "pruned" initializer chooses which to keep.
    frozen_layers : Train neither the embeddings nor this many of the lower layers.
    train_embeddings : Off by default: most pieces never occur in a small corpus, and moving the
        rest away from them costs both accuracy and time.
    dropout : Inside the transformer. Attention gets none, so that it can use fused kernels.
    """

    def __init__(
        self,
        assets: Assets,
        layers: int | None = None,
        attention_heads: int | None = None,
        feedforward: int | None = None,
        frozen_layers: int = 0,
        train_embeddings: bool = False,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        settings: dict[str, Any] = {
            **assets.encoder,
            "hidden_dropout_prob": dropout,
            "attention_probs_dropout_prob": 0.0,
            "dtype": "float32",
        }
        settings["num_hidden_layers"] = layers or settings["num_hidden_layers"]
        settings["intermediate_size"] = feedforward or settings["intermediate_size"]
        self.transformer = transformers.AutoModel.from_config(
            transformers.AutoConfig.for_model(**settings)
        )
        self.transformer.pooler = None
        self.width: int = settings["hidden_size"]
        self.pieces = PieceEncoder(assets.tokenizer)
        if attention_heads:
            self._narrow_attention(attention_heads * self.width // settings["num_attention_heads"])
        self.transformer.get_input_embeddings().requires_grad_(train_embeddings)
        if frozen_layers:
            self.transformer.embeddings.requires_grad_(False)
            self.transformer.encoder.layer[:frozen_layers].requires_grad_(False)

    def _narrow_attention(self, size: int) -> None:
        for layer in self.transformer.encoder.layer:
            for name in ("query", "key", "value"):
                setattr(layer.attention.self, name, nn.Linear(self.width, size))
            layer.attention.output.dense = nn.Linear(size, self.width)

    def forward(self, passages: Sequence[Passage]) -> Encoded:
        ids, starts = zip(*(self.pieces(passage.words) for passage in passages), strict=True)
        states = self.read_pieces(ids)
        # Shape: (passages, words, width)
        index = padded(starts, states.device).unsqueeze(2).expand(-1, -1, self.width)
        return Encoded(states.gather(1, index), length_mask(starts, states.device))

    def read_pieces(self, ids: Sequence[Sequence[int]]) -> Tensor:
        """Shape: (passages, pieces, width)."""
        device = self.transformer.device
        padding = self.transformer.config.pad_token_id or 0
        with torch.autocast(device.type, torch.bfloat16, self.training and has_bfloat16(device)):
            output = self.transformer(
                input_ids=padded(ids, device, padding), attention_mask=length_mask(ids, device)
            )
        states: Tensor = output.last_hidden_state.float()
        return states


def has_bfloat16(device: torch.device) -> bool:
    """In hardware, that is: emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
