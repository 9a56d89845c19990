from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import ConditionalRandomField
from torch import Tensor, nn

from crudeoil_ee.text.passage import Mention, Passage
from crudeoil_ee.text.tags import TagDecoder, tag_count
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.modules.crf import log_partition


class TagModel(TaskModel):
    """What the models that give BIO tags share: scores, their likelihood, and decoding."""

    def add_tags(self, labels: Sequence[str], width: int, decoder: str, dropout: float) -> None:
        if decoder not in ("crf", "softmax"):
            raise ConfigurationError(f"a tagger's decoder is crf or softmax, not {decoder}")
        self.index = {label: index for index, label in enumerate(labels)}
        self._size = tag_count(labels)
        self.dropout = nn.Dropout(dropout)
        self.projection = nn.Linear(width, self._size)
        self.crf = ConditionalRandomField(self._size) if decoder == "crf" else None
        with torch.no_grad():
            # Start from "nearly every word is O": learning that would disturb the encoder.
            self.projection.bias[0] = 5.0

    def scores_of(self, features: Tensor) -> Tensor:
        """Log-probabilities. Shape: (..., words, tags)."""
        return torch.log_softmax(self.projection(self.dropout(features)), -1)

    def negative_log_likelihood(self, scores: Tensor, possible: Tensor, mask: Tensor) -> Tensor:
        """Of all the tag sequences that are `possible`, which has the shape of `scores`. It is
        summed over the passages."""
        labelled = scores.masked_fill(~possible, -1e4)
        if self.crf is None:
            return -labelled.logsumexp(2).sum()
        both = log_partition(self.crf, torch.cat([scores, labelled]), mask.repeat(2, 1))
        everything, allowed = both.chunk(2)
        return (everything - allowed).sum()

    def transitions(self) -> np.ndarray | None:
        """In `TagDecoder`'s layout."""
        if self.crf is None:
            return None
        table = self.crf.transitions.new_zeros(self._size + 1, self._size + 1)
        table[:-1, :-1] = self.crf.transitions.detach()
        table[-1, :-1] = self.crf.start_transitions.detach()
        table[:-1, -1] = self.crf.end_transitions.detach()
        return table.cpu().numpy()  # type: ignore[no-any-return]

    def mentions(self, scores: Tensor, passages: Sequence[Passage]) -> list[list[Mention]]:
        decode = TagDecoder(list(self.index), self.transitions())
        rows = zip(passages, scores.numpy(force=True), strict=True)
        return [decode(row[: len(passage.words)]) for passage, row in rows]
