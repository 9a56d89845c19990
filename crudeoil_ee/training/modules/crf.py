"""A CRF's partition function."""

import torch
from allennlp.modules import ConditionalRandomField
from torch import Tensor


def log_partition(crf: ConditionalRandomField, scores: Tensor, mask: Tensor) -> Tensor:
    """From (passages, words, tags) to (passages,): the log of the sum over all tag sequences."""
    if scores.is_cuda:
        return log_partition_by_pairs(crf, scores, mask)
    total: Tensor = crf._input_likelihood(scores, crf.transitions, mask)
    return total


def log_partition_by_pairs(crf: ConditionalRandomField, scores: Tensor, mask: Tensor) -> Tensor:
    """The sum is a product of one matrix a word. Multiplying neighbours in pairs is far more
    arithmetic than AllenNLP's loop, but its log2(words) steps leave no GPU waiting for Python."""
    peaks = scores.detach().amax(2, keepdim=True)
    weights = (scores - peaks).exp()
    scale = (peaks.squeeze(2) * mask).sum(1)
    identity = torch.eye(scores.size(2), device=scores.device)
    # Shape: (passages, words, tags, tags). Each row of the first word's matrix is the start.
    first = (
        (crf.start_transitions.exp() * weights[:, :1]).unsqueeze(2).expand(-1, -1, *identity.shape)
    )
    steps = torch.cat([first, crf.transitions.exp() * weights[:, 1:].unsqueeze(2)], 1)
    steps = torch.where(mask[:, :, None, None], steps, identity)
    while steps.size(1) > 1:
        if steps.size(1) % 2:
            steps = torch.cat([steps, identity.expand(len(steps), 1, -1, -1)], 1)
        left, right = steps.unflatten(1, (-1, 2)).unbind(2)
        steps = left @ right
        peaks = steps.detach().amax((2, 3), keepdim=True)
        steps, scale = steps / peaks, scale + peaks.log().sum((1, 2, 3))
    total: Tensor = (steps[:, 0, 0] * crf.end_transitions.exp()).sum(1).log() + scale
    return total
