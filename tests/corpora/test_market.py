import json
from pathlib import Path

import pytest

from crudeoil_ee.corpora.locations import load_documents, open_location
from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import EVENT_TYPES, MEASURES, STATUSES
from crudeoil_ee.values.commodities import COMMODITY_NAMES

LABELS = Path(__file__).parents[2] / "labels/market"


def labelled(words, *events, entities=()):
    words = words.split()
    return {"key": sentence_key(words), "words": len(words), "entities": entities, "events": events}


HEADLINE = labelled("Chile output dips")
FALL = labelled(
    'Its " mined " copper fell 4 % , Cochilco said .',
    {
        "trigger": [5, 6],
        "type": "MOVEMENT_DOWN_LOSS",
        "roles": [[6, 8, "DIFFERENCE"], [9, 10, "REPORTER"]],
        "measure": "production",
        "status": "actual",
        "commodity": "COPPER",
        "country": "CL",
        "reported_by": "NAMED",
    },
    entities=[[6, 8, "PERCENT"], [9, 10, "ORGANIZATION"]],
)


@pytest.fixture
def market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def build(body, held_out=""):
        for folder in ("labels", "data/news"):
            Path(folder).mkdir(parents=True)
        articles = [{"title": "Chile output dips", "text": body}, {"text": "Tin was quiet."}]
        Path("data/news/a.jsonl").write_text("\n".join(map(json.dumps, articles)))
        Path("labels/held-out.txt").write_text(held_out)
        Path("labels/a.jsonl").write_text(json.dumps([HEADLINE, FALL]))
        return open_location("labels")[0]

    return build


@pytest.mark.parametrize(
    "body",
    [
        'Its "mined" copper fell 4%, Cochilco said.',
        "ITS  “mined” copper fell 4 %, Cochilco said. More follows.",
        'SANTIAGO - Its "mined" copper fell 4%, Cochilco said.',
    ],
)
def test_labels_attach_to_any_copy_of_the_article(market, body):
    (document,) = market(body).whole()
    (event,) = document.events
    assert (event.trigger.text, event.change_percent) == ("fell", -4)
    assert (event.commodity, event.country, event.reported_by) == ("COPPER", "CL", "Cochilco")
    assert document.text.endswith("said.")


def test_a_sentence_that_the_copy_lacks_is_counted(market):
    reader = market("Its copper was flat.")
    assert [document.events for document in reader.whole()] == [[]]
    assert reader.repairs.total() == 1


def test_an_article_with_a_held_out_sentence_is_in_no_split(market):
    reader = market("Its copper was flat.", held_out=HEADLINE["key"])
    assert reader.whole() == []
    assert [document.text for document in reader.split("unlabelled")] == ["Tin was quiet."]


def test_missing_news_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="data fetch news"):
        load_documents(f"{LABELS}:dev")


def test_the_shipped_labels_are_sound_and_hold_no_publishers_text():
    for file in LABELS.glob("*.jsonl"):
        for sentence in (s for line in file.read_bytes().splitlines() for s in json.loads(line)):
            assert ("text" in sentence) == file.name.startswith("written")
            entities = {(start, end) for start, end, _ in sentence["entities"]}
            for event in sentence["events"]:
                assert event["type"] in EVENT_TYPES
                assert event["measure"] in MEASURES
                assert event["status"] in STATUSES
                assert event.get("commodity", "CRUDE") in COMMODITY_NAMES
                assert event["trigger"][1] <= sentence["words"]
                assert {(start, end) for start, end, _ in event.get("roles", ())} <= entities


def test_batches_that_label_one_article_give_one_document(market):
    market('Its "mined" copper fell 4%, Cochilco said.')
    Path("labels/a.jsonl").write_text(json.dumps([HEADLINE]))
    Path("labels/b.jsonl").write_text(json.dumps([FALL]))
    (document,) = open_location("labels")[0].whole()
    assert (len(document.sentences), len(document.events)) == (2, 1)
