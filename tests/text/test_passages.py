from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.document import Document, Token
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.text.alignment import align_parse, labelled_passages, write_passages
from crudeoil_ee.text.passage import Mention, cut_passages
from crudeoil_ee.text.pieces import MAX_PIECES, PieceEncoder
from crudeoil_ee.text.trees import descendants, pruned_subtree
from crudeoil_ee.text.words import find_words

FIXTURES = Path(__file__).parents[2] / "fixtures"
PIECES = PieceEncoder((FIXTURES / "encoder/tokenizer.json").read_text("utf-8"))


def words(text):
    return [text[start:end] for start, end in find_words(text, 0, len(text))]


def test_words():
    assert words("U.S.-China USD84.56/bbl, 8.9m OPEC+’s 油价\u200b🛢") == [
        *["U.S.", "-", "China", "USD", "84.56", "/", "bbl", ","],
        *["8.9", "m", "OPEC", "+", "’s", "油", "价", "🛢"],
    ]


def test_typography_does_not_change_the_pieces():
    assert PIECES(words("“OPEC’s” out\u00adput – up")) == PIECES(words('"OPEC\'s" output - up'))


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(), min_size=1, max_size=60))
def test_every_word_has_a_piece(text):
    if found := words(text):
        ids, starts = PIECES(found)
        assert starts == sorted(set(starts))
        assert len(starts) == len(found)
        assert starts[-1] < len(ids) - 1


def test_long_words_still_fit_the_encoder():
    ids, starts = PIECES(["1,234,567,890.12"] * 120)
    assert len(ids) <= MAX_PIECES
    assert len(starts) == 120


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 300), st.integers(2, 50))
def test_windows_answer_for_each_word_once(count, window):
    text = "oil " * count
    passages = cut_passages(text, (0, len(text)), window)
    assert all(len(passage.words) <= window for passage in passages)
    cores = [passage.offsets[index] for passage in passages for index in passage.core]
    assert cores == find_words(text, 0, len(text))


def test_labels_survive_the_trip_through_words():
    gold = CrudeOilNews(FIXTURES / "crudeoilnews").split("train")
    rebuilt = [Document(document.text) for document in gold]
    for document, copy in zip(gold, rebuilt, strict=True):
        write_passages(copy, labelled_passages(document))
    scores = Comparison(gold, rebuilt).scores
    assert {"entity", "AC+", "link", "cue", "polarity_mcc"} <= scores.keys()
    assert set(scores.values()) == {1.0}


def test_windows_that_disagree_give_no_overlapping_entities():
    text = "a b c d e f g h i"
    first, second, *_ = passages = cut_passages(text, (0, len(text)), 8)
    first.entities = [Mention(3, 5, "X")]
    second.entities = [Mention(2, 3, "Y"), Mention(3, 4, "Y")]
    document = Document(text)
    write_passages(document, passages)
    assert [entity.text for entity in document.entities] == ["d e", "f"]


def test_a_parse_is_carried_over_to_words():
    text = "a 7-month high"
    tokens = [
        Token(0, 1, "DT", 2, "det"),
        Token(2, 9, "JJ", 2, "amod"),
        Token(10, 14, "NN", -1, "root"),
    ]
    parse = align_parse(find_words(text, 0, len(text)), tokens)
    assert parse.heads == [4, 4, 1, 1, -1]
    assert parse.relations == ["det", "amod", "goeswith", "goeswith", "root"]


# Traders said crude prices fell very sharply
HEADS = [1, -1, 3, 4, 1, 6, 4]


@pytest.mark.parametrize(
    ("k", "expected"), [(0, {2, 3, 4}), (1, {1, 2, 3, 4, 6}), (2, set(range(7)))]
)
def test_pruned_subtree(k, expected):
    assert pruned_subtree(HEADS, Mention(4, 5, ""), Mention(2, 3, ""), k) == expected


def test_descendants():
    assert descendants(HEADS, Mention(4, 5, "")) == {2, 3, 4, 5, 6}
