"""The paper's two alternatives to self-attention over a trigger."""

from typing import Any

import torch
from allennlp.modules.span_extractors import SpanExtractor
from allennlp.nn.util import batched_index_select
from torch import Tensor, nn

from crudeoil_ee.training.tensors import masked_max


@SpanExtractor.register("window")
class WindowSpanExtractor(SpanExtractor):
    """The states around a span's first word, side by side. Past either end they are zeros.

    # Parameters

    radius : Words on each side.
    """

    def __init__(self, input_dim: int, radius: int = 3) -> None:
        super().__init__()
        self._input_dim, self._radius = input_dim, radius

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._input_dim * (2 * self._radius + 1)

    def forward(
        self, sequence_tensor: Tensor, span_indices: Tensor, sequence_mask: Tensor, **_: Any
    ) -> Tensor:
        states = sequence_tensor * sequence_mask.unsqueeze(2)
        states = nn.functional.pad(states, (0, 0, self._radius, self._radius))
        steps = torch.arange(2 * self._radius + 1, device=states.device)
        windows: Tensor = batched_index_select(states, span_indices[:, :, :1] + steps)
        return windows.flatten(2)


@SpanExtractor.register("subtree")
class SubtreeSpanExtractor(SpanExtractor):
    """The maximum over the words of `sequence_mask`. A sub-tree may have gaps, so it is no span:
    the property classifier passes each trigger's as the mask."""

    def __init__(self, input_dim: int) -> None:
        super().__init__()
        self._input_dim = input_dim

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._input_dim

    def forward(
        self, sequence_tensor: Tensor, span_indices: Tensor, sequence_mask: Tensor, **_: Any
    ) -> Tensor:
        pooled = masked_max(sequence_tensor, sequence_mask)
        return pooled.unsqueeze(1).expand(-1, span_indices.size(1), -1)
