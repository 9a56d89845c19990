"""Padding, masks and pooling."""

from collections.abc import Sequence, Sized

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

IGNORED = -100


def sent_to(device: torch.device, values: ArrayLike) -> Tensor:
    """Unlike `torch.tensor`, this does not wait for a GPU to finish its queue."""
    return torch.from_numpy(np.asarray(values)).to(device, non_blocking=True)


def padded(rows: Sequence[Sequence[int]], device: torch.device, padding: int = 0) -> Tensor:
    filled = np.full((len(rows), max(map(len, rows))), padding, np.int64)
    for target, row in zip(filled, rows, strict=True):
        target[: len(row)] = row
    return sent_to(device, filled)


def length_mask(rows: Sequence[Sized], device: torch.device) -> Tensor:
    lengths = np.array([len(row) for row in rows])
    return sent_to(device, np.arange(lengths.max()) < lengths[:, None])


def trigger_rows(triggers: Tensor) -> tuple[Tensor, ...]:
    """The passage and the column of each trigger in a batch's table. Padding is an empty span."""
    return triggers[:, :, 1].nonzero(as_tuple=True)


def span_masks(spans: Tensor, positions: Tensor) -> Tensor:
    """From (..., 2 or more) to (..., words): 1.0 on the words of each span."""
    return ((positions >= spans[..., 0:1]) & (positions < spans[..., 1:2])).float()


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    """From (rows, words, width) and a boolean (rows, words) to (rows, width)."""
    return states.masked_fill(~mask.unsqueeze(2), -1e4).amax(1)
