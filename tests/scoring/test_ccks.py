import json
from pathlib import Path

import pytest

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.errors import UserError
from crudeoil_ee.scoring.ccks import ccks_scores


def event(mentions, type="T"):
    """From "role=letter ...": a letter stands at its own place in the alphabet."""
    pairs = (mention.split("=") for mention in mentions.split())
    return {
        "type": type,
        "mentions": [{"role": r, "word": w, "span": [ord(w), ord(w) + 1]} for r, w in pairs],
    }


@pytest.fixture
def score(tmp_path):
    def run(gold, predicted):
        for name, sentences in (("gold", gold), ("predicted", predicted)):
            lines = (json.dumps({"id": id, "events": events}) for id, events in sentences.items())
            (tmp_path / name).write_text("\r\n".join(lines), "utf-8-sig")
        return ccks_scores(tmp_path / "gold", tmp_path / "predicted")

    return run


def test_an_event_earns_the_share_of_its_mentions_that_were_found(score):
    gold = {"1": [event("trigger=a sub=b obj=c date=d")], "2": [event("trigger=a")]}
    assert score(gold, {"1": [event("trigger=a sub=b obj=c date=x")]}) == pytest.approx(
        {"precision": 0.75, "recall": 0.375, "f1": 0.5, "strict_f1": 2 * 3 / (5 + 4)}
    )


def test_only_the_strict_score_punishes_extra_arguments(score):
    scores = score({"1": [event("trigger=a")]}, {"1": [event("trigger=a sub=b obj=c")]})
    assert (scores["f1"], scores["strict_f1"]) == (1, 0.5)


def test_only_the_first_remaining_mention_of_a_role_is_compared(score):
    scores = score({"1": [event("sub=a sub=b")]}, {"1": [event("sub=b sub=a")]})
    assert (scores["f1"], scores["strict_f1"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("gold", "predicted", "recall"),
    [
        # The closest is taken, and not the one with the most matches.
        (["trigger=a sub=b"], ["trigger=a sub=b x=c x=d x=e", "trigger=a"], 0.5),
        # The first wins a tie, and is then used up.
        (["trigger=a sub=b", "trigger=a sub=c"], ["trigger=a sub=c", "trigger=a sub=d"], 0.5),
    ],
)
def test_each_gold_event_takes_its_closest_unused_prediction(score, gold, predicted, recall):
    scores = score({"1": list(map(event, gold))}, {"1": list(map(event, predicted))})
    assert scores["recall"] == recall


@pytest.mark.parametrize("predicted", [{}, {"1": [event("trigger=a", type="U")]}])
def test_nothing_of_the_right_type_scores_nothing(score, predicted):
    assert set(score({"1": [event("trigger=a")]}, predicted).values()) == {0}


def test_the_format_of_extract_is_read_too(tmp_path):
    gold = Path(__file__).parents[2] / "fixtures/corpora/fewfc/original/train_base.json"
    lines = (json.dumps(document.to_dict()) for document in load_documents(str(gold)))
    (tmp_path / "events.jsonl").write_text("\n".join(lines))
    assert set(ccks_scores(gold, tmp_path / "events.jsonl").values()) == {1}


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        ({"1": [event("trigger=a")]}, {"2": []}, "1 of the 1 ids"),
        ({"1": [event("trigger=a")]}, {"1": [], 1: []}, "line 2: the id '1'"),
        ({"1": [event("trigger=a")]}, {"1": [{"type": "T"}]}, "line 1: not a FewFC sentence"),
        ({"1": []}, {"1": []}, "no events to compare"),
    ],
)
def test_files_that_cannot_be_compared_are_refused(score, gold, predicted, message):
    with pytest.raises(UserError, match=message):
        score(gold, predicted)
