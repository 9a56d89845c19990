from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.corpora.treebank import detokenise, graph_to_tree, join_words


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("OPEC + cut 2 % in the U.S. .", "OPEC+ cut 2% in the U.S."),
        ("It 's ` cheap ' at US$ 40 / bbl !", "It's 'cheap' at US$40/bbl!"),
        ("-LSB- sic -RSB- USD1 ,200", "[sic] USD1,200"),
    ],
)
def test_detokenise(tokens, text):
    assert detokenise(tokens.split())[0] == text


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ('a " b " c ( d ) " e "', 'a "b" c (d) "e"'),
        ('"a b " c', '"a b" c'),
        ("“ it ’s ” fine", '"it\'s" fine'),
    ],
)
def test_join_words_pairs_plain_quotes_and_brackets(words, text):
    assert join_words(words.split())[0] == text


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 7), st.lists(st.tuples(st.integers(-1, 8), st.integers(-2, 8)), max_size=12))
def test_any_graph_becomes_one_tree(size, pairs):
    tree = graph_to_tree([f"dep/dep={d}/gov={g}" for d, g in pairs], size, Counter())
    assert [head for head, _ in tree].count(-1) == 1
    for token in range(size):
        for _ in range(size):
            token = -1 if token == -1 else tree[token][0]
        assert token == -1
