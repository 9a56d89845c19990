import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from sklearn.metrics import f1_score, matthews_corrcoef

from crudeoil_ee.cli.main import main
from crudeoil_ee.document import Argument, Document, Entity, Event, Link, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.scoring.facts import FACT_SCORES
from crudeoil_ee.scoring.scores import Confusion
from crudeoil_ee.scoring.tally import ON_GOLD_ENTITIES

TEXT = "Brent fell and diesel slid"


def span(word):
    return TEXT.index(word), TEXT.index(word) + len(word), word


def event(word, type="DOWN", confidence=None, **roles):
    arguments = [Argument(*span(filler), "COMMODITY", role) for role, filler in roles.items()]
    sentence = Span(0, len(TEXT), TEXT)
    return Event(word, type, Span(*span(word)), sentence, arguments, confidence=confidence)


def document(*events, **more):
    entities = [Entity(*span(word), "COMMODITY") for word in ("Brent", "diesel")]
    return Document(TEXT, entities=entities, events=list(events), **more)


GOLD = document(event("fell", ITEM="Brent"), event("slid", ITEM="diesel"))


def scores(predicted, gold=GOLD):
    return Comparison([gold], [predicted]).scores


def test_only_the_plus_scores_mind_which_trigger():
    found = scores(document(event("fell", ITEM="diesel"), event("slid", ITEM="Brent")))
    assert [found[name] for name in ("TC", "AI", "AC", "AI+", "AC+")] == [1, 1, 1, 0, 0]
    assert found["paper_roles_mcc"] == -1


def test_wrong_labels():
    found = scores(document(event("fell", "UP", ITEM="Brent"), event("slid", PLACE="diesel")))
    assert [found[name] for name in ("TI", "TC", "AI+", "AC+")] == [1, 0.5, 0.5, 0]


def test_a_missed_event():
    found = scores(document(event("fell", ITEM="Brent")))
    assert found["AC+"] == pytest.approx(2 / 3)
    # ITEM has F1 2/3 and NONE 4/5, with two pairs each.
    assert found["paper_roles_f1"] == pytest.approx((2 / 3 + 4 / 5) / 2)


def authors_pairs(predicted):
    counts = Comparison([GOLD], [document()], with_gold_entities=[predicted]).counts
    return {key[1:]: count for key, count in counts.items() if key[0] == ON_GOLD_ENTITIES}


def test_the_authors_protocol_does_not_count_a_missed_triggers_arguments():
    found = document(event("fell", ITEM="Brent"))
    assert authors_pairs(found) == {("ITEM", "ITEM"): 1, ("NONE", "NONE"): 1}


@pytest.mark.parametrize("trigger", [("fell", "UP"), ("and", "DOWN")])
def test_the_authors_protocol_labels_a_wrong_triggers_pairs_none(trigger):
    found = document(event(*trigger, ITEM="Brent"), event("slid"))
    assert authors_pairs(found) == {("NONE", "ITEM"): 1, ("ITEM", "NONE"): 1, ("NONE", "NONE"): 2}


def test_on_predicted_entities_a_missed_entity_has_no_pairs():
    found = document(event("fell", ITEM="Brent"), event("slid"))
    del found.entities[1]
    assert scores(found)["paper_roles_predicted_entities_mcc"] == 1
    assert "paper_roles_gold_entities_mcc" not in scores(found)


def test_missing_layers_are_not_scored():
    assert "entity" not in scores(GOLD, replace(GOLD, layers=frozenset({"events"})))
    assert scores(GOLD, replace(GOLD, layers=frozenset({"all_entities"}))) == {"entity": 1}


def test_a_link_has_a_direction():
    gold = replace(GOLD, links=[Link("fell", "slid")])
    assert scores(gold, gold)["link"] == 1
    assert scores(replace(GOLD, links=[Link("slid", "fell")]), gold)["link"] == 0


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(seed):
    draw = random.Random(seed)
    gold, predicted = (draw.choices("abc", [6, 2, 1], k=60) for _ in range(2))
    confusion = Confusion(Counter(("m", *pair) for pair in zip(gold, predicted, strict=True)), "m")
    assert confusion.mcc() == pytest.approx(matthews_corrcoef(gold, predicted))
    assert confusion.macro_f1() == pytest.approx(f1_score(gold, predicted, average="macro"))
    assert confusion.weighted_f1() == pytest.approx(f1_score(gold, predicted, average="weighted"))


def test_intervals_resample_whole_articles():
    gold = [replace(GOLD, id=str(number)) for number in range(8)]
    predicted = gold[:4] + [replace(other, events=[]) for other in gold[4:]]
    low, high = Comparison(gold, predicted).intervals["TC"]
    assert 0 < low < 2 / 3 < high < 1
    assert Comparison(gold[:1], predicted).intervals["TC"] == (1, 1)


def test_calibration():
    predicted = document(event("fell", confidence=0.95), event("slid", "UP", confidence=0.25))
    outcomes = Comparison([GOLD], [predicted]).outcomes
    assert outcomes.calibration_error() == pytest.approx((0.05 + 0.25) / 2)
    assert outcomes.from_threshold(0.5)[:2] == (1, 0.5)


def test_another_text_is_refused():
    with pytest.raises(UserError, match="no prediction with the same text"):
        Comparison([GOLD], [Document(TEXT + ".")])


def test_the_command(tmp_path, capsys):
    paths = [tmp_path / "gold.jsonl", tmp_path / "predicted.jsonl"]
    for path, content in zip(paths, [GOLD, document(event("fell", ITEM="Brent"))], strict=True):
        path.write_text(json.dumps(content.to_dict()) + "\n")
    assert main(["score", *map(str, paths)]) == 0
    table = capsys.readouterr().out
    assert "0.667 (0.667–0.667)" in table
    assert "ITEM" in table
    assert main(["score", str(paths[0]), "--json", str(paths[1])]) == 0
    assert json.loads(capsys.readouterr().out)["labels"]["TC"]["DOWN"]["recall"] == 0.5


def test_the_command_gives_the_model_the_gold_entities(tmp_path, capsys):
    text = "Brent crude prices fell 2% on Monday."
    # From raw text, the model ends the commodity after "crude".
    item = Argument(0, 5, "Brent", "COMMODITY", "ITEM")
    rest = Entity(6, 18, "crude prices", "FINANCIAL_ATTRIBUTE")
    whole = Span.of(text, 0, len(text))
    fall = Event("e1", "MOVEMENT_DOWN_LOSS", Span.of(text, 19, 23), whole, [item])
    fall.arguments.append(Argument(6, 18, rest.text, rest.type, "ATTRIBUTE"))
    gold = Document(text, entities=[Entity(0, 5, "Brent", "COMMODITY"), rest], events=[fall])
    path = tmp_path / "gold.jsonl"
    path.write_text(json.dumps(gold.to_dict()) + "\n")
    assert main(["score", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["scores"]
    assert found["paper_roles_gold_entities_f1"] == 1 > found["AC+"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["b.jsonl", "--model", "m"], "not both"), (["--metric", "ccks"], "give PREDICTED too")],
)
def test_the_command_refuses_what_does_not_go_together(arguments, message, capsys):
    assert main(["score", "a.jsonl", *arguments]) != 0
    assert message in capsys.readouterr().err


def _fall(**facts):
    text = "Tin fell 3% after a fire."
    amount = Argument(9, 11, "3%", "PERCENT", "DIFFERENCE", value={"amount": 3, "unit": "%"})
    sentence = Span.of(text, 0, len(text))
    fall = Event("e1", "MOVEMENT_DOWN_LOSS", Span.of(text, 4, 8), sentence, [amount], **facts)
    fire = Event("e2", "ACCIDENT", Span.of(text, 20, 24), sentence, status=facts.get("status"))
    return Document(text, events=[fall, fire] if facts else [fall])


def test_each_fact_score_asks_for_more():
    true = {"measure": "price", "commodity": "TIN", "status": "actual"}

    def scored(**change):
        scores = Comparison([_fall(**true)], [_fall(**true | change)]).scores
        return [scores[name] for name in FACT_SCORES]

    assert scored() == [1, 1, 1, 1, 1]
    assert scored(country="CN") == [1, 1, 0, 1, 1]
    assert scored(status="possible") == [1, 0, 0, 1, 0]
    assert scored(measure="other") == [0, 0, 0, 1, 1]


def test_labels_without_facts_do_not_count_incidents_as_errors():
    scores = Comparison([_fall()], [_fall(measure="price")]).scores
    assert scores["TC"] == 1
    assert scores.keys().isdisjoint(FACT_SCORES)


def test_an_event_with_a_wrong_fact_is_a_wrong_outcome_only_if_the_labels_have_facts():
    def with_country(country):
        events = [replace(e, status="actual", country=country, confidence=0.9) for e in GOLD.events]
        return replace(GOLD, events=events)

    assert Comparison([with_country("NO")], [with_country("NO")]).outcomes.right.all()
    assert not Comparison([with_country("NO")], [with_country("SE")]).outcomes.right.any()
    assert Comparison([GOLD], [with_country("SE")]).outcomes.right.all()
