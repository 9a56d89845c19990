from typing import Any

import torch
from allennlp.training.optimizers import Optimizer

Rate = float | dict[str, float]
_BASE_WIDTH = 768


@Optimizer.register("encoder_and_heads")
class EncoderAndHeads(Optimizer, torch.optim.AdamW):
    """Fused AdamW, with one rate for the pretrained encoder and another for all that is new.

    # Parameters

    encoder_rate, head_rate : The two learning rates. Each is a number, or an object with one for a
        "small" encoder and one for a "large" one, which is at least as wide as BERT-base.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, Any]],
        encoder_rate: Rate,
        head_rate: Rate,
        weight_decay: float = 0.01,
    ) -> None:
        pretrained = [p for name, p in model_parameters if "encoder.transformer." in name]
        new = [p for name, p in model_parameters if "encoder.transformer." not in name]
        # Each matrix has the encoder's width on one side, and some have at least that on both.
        width = max((min(p.shape) for p in pretrained or new if p.dim() == 2), default=0)
        size = "large" if width >= _BASE_WIDTH else "small"
        groups = [
            {"params": parameters, "lr": rate[size] if isinstance(rate, dict) else rate}
            for parameters, rate in ((pretrained, encoder_rate), (new, head_rate))
        ]
        super().__init__(groups, betas=(0.9, 0.98), weight_decay=weight_decay, fused=True)
