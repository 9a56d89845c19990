"""Properties that hold for any text and any labels, from characters to tags and back."""

from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.text.passage import Mention, cut_passages
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.tags import TagDecoder, encode_tags
from crudeoil_ee.text.words import find_words

seeded = settings(derandomize=True, deadline=None)
PARTS = ["U.S.", "Oil", "$71.20", "’s", ". ", " ", "\r\n", "\n\n", "油价。", "www.a.b/c", "e\u0301"]
TEXTS = st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=40).map("".join)
INDEX = {"A": 0, "B": 1}


@seeded
@given(TEXTS)
def test_words_are_in_order_and_hold_every_letter_and_digit(text):
    words = find_words(text, 0, len(text))
    assert all(start < end for start, end in words)
    assert all(first[1] <= second[0] for first, second in pairwise(words))
    held = "".join(text[start:end] for start, end in words)
    assert list(filter(str.isalnum, held)) == list(filter(str.isalnum, text))


@seeded
@given(TEXTS, st.integers(2, 12))
def test_a_window_holds_the_texts_own_words_with_context_around_its_core(text, window):
    for sentence in find_sentences(text):
        words = find_words(text, *sentence)
        for passage in cut_passages(text, sentence, window):
            assert passage.words == [text[start:end] for start, end in passage.offsets]
            first, last = (words.index(passage.offsets[passage.core[at]]) for at in (0, -1))
            margin = window // 4
            assert set(words[max(first - margin, 0) : last + 1 + margin]) <= set(passage.offsets)


@seeded
@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from([None, *INDEX])), min_size=1))
def test_sure_tags_decode_to_the_mentions_that_they_encode(runs):
    mentions, length = [], 0
    for size, label in runs:
        mentions += [Mention(length, length + size, label, 1.0)] if label else []
        length += size
    scores = np.where(np.eye(5)[encode_tags(mentions, INDEX, length)], 0.0, -30.0)
    assert TagDecoder(list(INDEX))(scores) == mentions
