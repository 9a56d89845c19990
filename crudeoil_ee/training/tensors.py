"""Ragged Python lists as padded tensors."""

from collections.abc import Iterable, Mapping, Sequence, Sized

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from crudeoil_ee.extraction.decoding import mention_table
from crudeoil_ee.text.passage import Mention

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


def mention_tensor(
    mentions: Iterable[Iterable[Mention]], index: Mapping[str, int], device: torch.device
) -> Tensor:
    """Shape: (passages, mentions, 3), of start, end and label. Padding is an empty span."""
    tables = [mention_table(row, index).ravel().tolist() for row in mentions]
    return padded(tables, device).unflatten(1, (-1, 3))


def span_masks(spans: Tensor, positions: Tensor) -> Tensor:
    """From (..., 2 or more) to (..., words): 1.0 on the words of each span."""
    return ((positions >= spans[..., 0:1]) & (positions < spans[..., 1:2])).float()


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    """From (rows, words, width) and a boolean (rows, words) to (rows, width)."""
    return states.masked_fill(~mask.unsqueeze(2), -1e4).amax(1)
