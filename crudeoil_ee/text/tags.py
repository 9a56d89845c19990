"""BIO tags. Tag 0 is O; label i begins with tag 2i + 1 and continues with tag 2i + 2."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from math import exp

import numpy as np

from crudeoil_ee.text.passage import Mention

# Tags chosen word by word split "the United States" in two when unsure where it begins. Mentions of
# one label hardly ever touch, so without a CRF to learn that, touching costs this log-probability.
_TOUCHING_COST = 6.0


def tag_count(labels: Sized) -> int:
    return 2 * len(labels) + 1


def encode_tags(mentions: Iterable[Mention], index: Mapping[str, int], length: int) -> list[int]:
    """Of overlapping mentions the first is kept. Labels outside `index` are left as O."""
    tags = [0] * length
    for mention in mentions:
        if mention.label in index and not any(tags[mention.start : mention.end]):
            begin = 2 * index[mention.label] + 1
            inside = [begin + 1] * (mention.end - mention.start - 1)
            tags[mention.start : mention.end] = [begin, *inside]
    return tags


class TagDecoder:
    """Finds the best valid tag sequence.

    A CRF gives `transitions`, of shape (tags + 1, tags + 1), from row to column; the last row is
    the start of the sentence and the last column its end.
    """

    def __init__(self, labels: Sequence[str], transitions: np.ndarray | None = None) -> None:
        self._labels = labels
        self._independent = transitions is None
        size = tag_count(labels) + 1
        allowed = np.ones((size, size), bool)
        costs = np.zeros((size, size))
        for inside in range(2, size - 1, 2):
            costs[inside - 1 : inside + 1, inside - 1] = -_TOUCHING_COST
            allowed[:, inside] = False
            allowed[inside - 1 : inside + 1, inside] = True
        self._transitions = np.where(
            allowed, costs if transitions is None else transitions, -np.inf
        )

    def __call__(self, log_probabilities: np.ndarray) -> list[Mention]:
        """`log_probabilities` has shape (words, tags)."""
        if self._independent:
            # Each word's best tag nearly always makes a sequence at no cost, which is the best.
            tags = log_probabilities.argmax(1)
            if (
                self._transitions[-1, tags[0]] == 0
                and not self._transitions[tags[:-1], tags[1:]].any()
            ):
                return self._mentions(tags, log_probabilities)
        return self._mentions(self._viterbi(log_probabilities), log_probabilities)

    def _mentions(self, tags: np.ndarray, scores: np.ndarray) -> list[Mention]:
        mentions: list[Mention] = []
        total = 0.0
        for word in tags.nonzero()[0].tolist():
            tag = tags.item(word)
            if tag % 2:
                total = 0.0
                mentions.append(Mention(word, word, self._labels[tag // 2]))
            total += scores.item(word, tag)
            mentions[-1].end = word + 1
            mentions[-1].confidence = round(exp(total), 4)
        return mentions

    def _viterbi(self, scores: np.ndarray) -> np.ndarray:
        steps = self._transitions[:-1, :-1]
        best = [self._transitions[-1, :-1] + scores[0]]
        for row in scores[1:]:
            best.append((best[-1][:, None] + steps).max(0) + row)
        tags = [-1]
        for row in reversed(best):
            tags.append(int((row + self._transitions[:-1, tags[-1]]).argmax()))
        return np.array(tags[:0:-1])
