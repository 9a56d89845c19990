from typing import Any

import torch
from allennlp.training.optimizers import Optimizer


@Optimizer.register("encoder_and_heads")
class EncoderAndHeads(Optimizer, torch.optim.AdamW):
    """Fused AdamW, with one rate for the pretrained encoder and another for all that is new.

    # Parameters

    encoder_rate, head_rate : The two learning rates.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, Any]],
        encoder_rate: float,
        head_rate: float,
        weight_decay: float = 0.01,
    ) -> None:
        pretrained = [p for name, p in model_parameters if "encoder.transformer." in name]
        new = [p for name, p in model_parameters if "encoder.transformer." not in name]
        groups = [{"params": pretrained, "lr": encoder_rate}, {"params": new, "lr": head_rate}]
        super().__init__(groups, betas=(0.9, 0.98), weight_decay=weight_decay, fused=True)
