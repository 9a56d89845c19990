"""BIO tags. Tag 0 is O; label i begins with tag 2i + 1 and continues with tag 2i + 2."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import pairwise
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
        return self.many(log_probabilities, [0, len(log_probabilities)])[0]

    def many(self, log_probabilities: np.ndarray, bounds: Sequence[int]) -> list[list[Mention]]:
        """For passages laid end to end: the words of the i-th run from bound i to bound i + 1."""
        tags = log_probabilities.argmax(1)
        owners = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        if self._independent:
            # Each word's best tag nearly always makes a sequence at no cost, which is the best.
            before = np.roll(tags, 1)
            before[bounds[:-1]] = -1
            costly = self._transitions[before, tags].nonzero()[0]
            unsolved = {
                _between_sure_words(log_probabilities, word, bounds[owner], bounds[owner + 1])
                for word, owner in zip(costly.tolist(), owners[costly].tolist(), strict=True)
            }
        else:
            unsolved = set(pairwise(bounds))
        for start, end in unsolved:
            tags[start:end] = self._viterbi(log_probabilities[start:end])

        found: list[list[Mention]] = [[] for _ in pairwise(bounds)]
        rows = tags.nonzero()[0]
        columns = (rows, owners[rows], tags[rows], log_probabilities[rows, tags[rows]])
        total = 0.0
        for row, passage, tag, score in zip(*(c.tolist() for c in columns), strict=True):
            word = row - bounds[passage]
            if tag % 2:
                total = 0.0
                found[passage].append(mention := Mention(word, word, self._labels[tag // 2]))
            total += score
            mention.end = word + 1
            mention.confidence = round(exp(total), 4)
        return found

    def _viterbi(self, scores: np.ndarray) -> np.ndarray:
        steps = self._transitions[:-1, :-1]
        best = [self._transitions[-1, :-1] + scores[0]]
        for row in scores[1:]:
            best.append((best[-1][:, None] + steps).max(0) + row)
        tags = [-1]
        for row in reversed(best):
            tags.append(int((row + self._transitions[:-1, tags[-1]]).argmax()))
        return np.array(tags[:0:-1])


def _between_sure_words(scores: np.ndarray, word: int, first: int, past: int) -> tuple[int, int]:
    """The stretch around `word` whose best tags can be found without the rest of its passage.

    It ends at words that are surely O. If a word becomes O, at worst the next must begin a mention
    instead of continuing it, so a word is sure if O leads by more than that could cost.
    """

    def is_sure(at: int) -> bool:
        lead = scores[at, 0] - scores[at, 1:].max()
        if lead <= 0 or at + 1 == past:
            return bool(lead > 0)
        return bool(lead > (scores[at + 1, 2::2] - scores[at + 1, 1::2]).max())

    start = next((at + 1 for at in range(word - 1, first - 1, -1) if is_sure(at)), first)
    return start, next((at for at in range(word + 1, past) if is_sure(at)), past)
