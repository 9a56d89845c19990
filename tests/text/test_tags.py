from itertools import pairwise, product

import numpy as np
import pytest

from crudeoil_ee.text.passage import Mention
from crudeoil_ee.text.tags import TagDecoder, encode_tags

INDEX = {"A": 0, "B": 1}


def test_encoding_keeps_the_first_of_overlapping_mentions():
    mentions = [Mention(0, 2, "B"), Mention(1, 3, "A"), Mention(3, 4, "A"), Mention(4, 5, "C")]
    assert encode_tags(mentions, INDEX, 5) == [3, 4, 0, 1, 0]


@pytest.mark.parametrize("with_crf", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_decoding_finds_the_best_valid_sequence(seed, with_crf):
    random = np.random.default_rng(seed)
    length = random.integers(1, 5)
    scores = np.log(random.dirichlet(np.ones(5), length))
    transitions = random.normal(size=(6, 6)) * with_crf
    if not with_crf:
        transitions[[1, 2, 3, 4], [1, 1, 3, 3]] = -6

    def total(tags):
        steps = list(pairwise([5, *tags, 5]))
        if any(after in (2, 4) and before not in (after - 1, after) for before, after in steps):
            return -np.inf
        return scores[range(length), tags].sum() + sum(transitions[step] for step in steps)

    found = TagDecoder(list(INDEX), transitions if with_crf else None)(scores)
    best = max(product(range(5), repeat=length), key=total)
    assert encode_tags(found, INDEX, length) == list(best)


def test_confidence_is_the_probability_of_all_the_tags():
    scores = np.log([[0.1, 0.8, 0.1], [0.3, 0.2, 0.5]])
    assert TagDecoder(["A"])(scores) == [Mention(0, 2, "A", 0.4)]


def test_an_unsure_start_does_not_split_a_mention():
    scores = np.log([[0.39, 0.6, 0.01], [0.01, 0.54, 0.45]])
    assert TagDecoder(["A"])(scores) == [Mention(0, 2, "A", 0.27)]


@pytest.mark.parametrize("seed", range(10))
def test_passages_laid_end_to_end_decode_as_a_search_of_each_whole_passage_does(seed):
    random = np.random.default_rng(seed)
    bounds = np.cumsum([0, *random.integers(1, 15, 40)]).tolist()
    scores = random.normal(0, 3, (bounds[-1], 5)) + np.array([3, 0, 0, 0, 0]) - 20
    transitions = np.zeros((6, 6))
    transitions[[1, 2, 3, 4], [1, 1, 3, 3]] = -6
    search = TagDecoder(list(INDEX), transitions)
    expected = [search(scores[start:end]) for start, end in pairwise(bounds)]
    assert TagDecoder(list(INDEX)).many(scores, bounds) == expected
