import re
from contextlib import nullcontext
from typing import Any

import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import Backbone
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from crudeoil_ee.training.assets import Assets

# Not cuDNN's, which makes a new plan for every shape of batch.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
# By these settings, transformers fetches code or kernels from the hub.
_NAMES_CODE = re.compile(
    r"^_|auto_map|implementation|kernel(s|_config)|quantization|per_layer_config"
)


class WordEncoder(Backbone):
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
        vocab: Vocabulary,
        layers: int | None = None,
        attention_heads: int | None = None,
        feedforward: int | None = None,
        frozen_layers: int = 0,
        train_embeddings: bool = False,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        assets = Assets.of(vocab)
        settings: dict[str, Any] = {
            **_architecture(assets.encoder),
            "hidden_dropout_prob": dropout,
            "attention_probs_dropout_prob": 0.0,
            "dtype": "float32",
        }
        settings["num_hidden_layers"] = layers or settings["num_hidden_layers"]
        settings["intermediate_size"] = feedforward or settings["intermediate_size"]
        attention_heads = attention_heads or settings.get("kept_attention_heads")
        self.transformer = transformers.AutoModel.from_config(
            transformers.AutoConfig.for_model(**settings)
        )
        self.transformer.pooler = None
        self.width: int = settings["hidden_size"]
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

    def forward(self, text: dict[str, Tensor]) -> dict[str, Tensor]:
        """
        # Parameters

        text : "piece_ids" and "piece_mask", both (passages, pieces), and "word_starts", (passages,
            words). Its own output passes through unchanged, which is how heads share one pass.

        # Returns

        `text`, with "encoded_text" (passages, words, width), its "encoded_text_mask", and
        "first_state" (passages, width), which is that of [CLS].
        """
        if "encoded_text" in text:
            return text
        states, starts = (
            self.read_pieces(text["piece_ids"], text["piece_mask"]),
            text["word_starts"],
        )
        return text | {
            "encoded_text": states.gather(1, starts.unsqueeze(2).expand(-1, -1, self.width)),
            "encoded_text_mask": starts > 0,
            "first_state": states[:, 0],
        }

    def read_pieces(self, ids: Tensor, mask: Tensor) -> Tensor:
        """Shape: (passages, pieces, width)."""
        ids = ids.masked_fill(~mask, self.transformer.config.pad_token_id or 0)
        precision = reduced_precision(ids.device) if self.training else nullcontext()
        with precision, sdpa_kernel(_KERNELS):
            output = self.transformer(input_ids=ids, attention_mask=mask)
        states: Tensor = output.last_hidden_state.float()
        return states


def _architecture(settings: dict[str, Any]) -> dict[str, Any]:
    """What is safe to build of an encoder's configuration, which may be from anyone's archive."""
    kind = settings.get("model_type")
    known = transformers.CONFIG_MAPPING
    # A model that wraps others may download them by name as it is built.
    if kind not in known or known[kind].sub_configs or not hasattr(known[kind](), "vocab_size"):
        raise ConfigurationError(f"{kind!r} is no text encoder that transformers has built in")
    return {key: value for key, value in settings.items() if not _NAMES_CODE.search(key)}


def reduced_precision(device: torch.device) -> torch.autocast:
    """bfloat16, where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        has_it = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_it = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, has_it)
