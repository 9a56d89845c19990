"""Ragged Python lists as padded tensors."""

from collections.abc import Iterable, Mapping, Sequence, Sized

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from crudeoil_ee.extraction.decoding import mention_table
from crudeoil_ee.text.passage import Mention

IGNORED = -100


def padded(rows: Sequence[Sequence[int]], device: torch.device, padding: int = 0) -> Tensor:
    width = max(map(len, rows))
    filled = [[*row, *[padding] * (width - len(row))] for row in rows]
    return torch.tensor(filled, dtype=torch.long, device=device)


def length_mask(rows: Sequence[Sized], device: torch.device) -> Tensor:
    lengths = torch.tensor([len(row) for row in rows], device=device)
    return torch.arange(max(map(len, rows)), device=device) < lengths.unsqueeze(1)


def mention_tensor(
    mentions: Iterable[Iterable[Mention]], index: Mapping[str, int], device: torch.device
) -> Tensor:
    """Shape: (passages, mentions, 3), of start, end and label. Padding is an empty span."""
    tables = [torch.from_numpy(mention_table(row, index)) for row in mentions]
    return pad_sequence(tables, batch_first=True).to(device)


def span_masks(spans: Tensor, positions: Tensor) -> Tensor:
    """From (..., 2 or more) to (..., words): 1.0 on the words of each span."""
    return ((positions >= spans[..., 0:1]) & (positions < spans[..., 1:2])).float()


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    """From (rows, words, width) and a boolean (rows, words) to (rows, width)."""
    return states.masked_fill(~mask.unsqueeze(2), -1e4).amax(1)
