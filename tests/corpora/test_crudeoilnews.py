import json
from pathlib import Path

import pytest

from crudeoil_ee.corpora import crudeoilnews
from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.document import Document, Link
from crudeoil_ee.errors import UserError
from crudeoil_ee.scoring.tally import tally


def read(oil, *sentences):
    oil.add("Gold-standard/a.json", oil.sentence("A headline ."), *sentences)
    corpus = CrudeOilNews(oil.folder)
    return corpus.split("train")[0], +corpus.repairs


def texts(spans):
    return [span.text for span in spans]


def test_missing_events_and_links_are_not_taken_for_absent(oil):
    sentence = oil.sentence("Diesel rose .", events=[oil.event("E1", "rose", 1)])
    oil.add("Active Learning/a.json", sentence)
    oil.add("Active Learning/b.json", oil.sentence("Diesel rose ."), split="entities_only")
    corpus = CrudeOilNews(oil.folder)
    (labelled,), (bare,) = corpus.split("train"), corpus.split("entities_only")
    assert labelled.layers == {"all_entities", "events"}
    assert bare.layers == {"all_entities"}
    assert not tally(bare, Document(bare.text, events=labelled.events))


def test_a_near_copy_is_offered_only_when_its_parent_is_in_train(oil):
    for split in ("train", "dev", "test"):
        oil.add(f"Gold-standard/{split}.json", oil.sentence("Diesel rose ."), split=split)
        copy = oil.sentence("Diesel soared .")
        oil.add(f"Augmented/{split}.json", copy, parent=f"Gold-standard/{split}.json")
    corpus = CrudeOilNews(oil.folder)
    assert [(d.id, d.text) for d in corpus.split("augmented")] == [
        ("Augmented/train.json", "Diesel soared.")
    ]
    assert [d.id for d in corpus.whole()] == [
        f"Gold-standard/{split}.json" for split in ("train", "dev", "test")
    ]


@pytest.mark.parametrize("held_out", ["dev", "test"])
def test_a_near_copy_of_a_held_out_sentence_is_left_out_though_its_parent_is_in_train(
    oil, held_out
):
    shared = oil.sentence("Diesel rose 2 percent at the port on Monday .")
    parent = "Gold-standard/parent.json"
    oil.add(parent, shared, oil.sentence("Two refiners shut ."))
    oil.add("Gold-standard/reprint.json", shared, split=held_out)
    near = oil.sentence("Diesel soared 9 percent at the port on Monday .")
    oil.add("Augmented/near.json", near, parent=parent)
    oil.add("Augmented/far.json", oil.sentence("Six refiners shut ."), parent=parent)
    assert [d.id for d in CrudeOilNews(oil.folder).split("augmented")] == ["Augmented/far.json"]


def test_only_fully_marked_articles_claim_all_their_entities(oil):
    for part in ("Gold-standard", "Gold-standard/Test Set_ADJ", "Active Learning"):
        oil.add(f"{part}/a.json", oil.sentence("Diesel rose ."))
    documents = CrudeOilNews(oil.folder).split("train")
    assert ["all_entities" in document.layers for document in documents] == [False, True, True]


def test_labels_get_one_spelling(oil):
    entities = [
        oil.span("Oman", 0, 1, "Place"),
        oil.span("may", 1, 2, "Modality_cue"),
        oil.span("5 %", 3, 5, "Percentage"),
    ]
    argument = oil.span("Oman", 0, 1, "Country", role="Supplier_Consumer2")
    event = oil.event("E1", "tax", 2, "trade-financial-tension", [argument], modality="Other")
    document, repairs = read(
        oil, oil.sentence("Oman may tax 5 % .", entities=entities, events=[event])
    )
    assert [(e.text, e.type) for e in document.entities] == [
        ("Oman", "LOCATION"),
        ("5%", "PERCENT"),
    ]
    (event,) = document.events
    assert (event.type, event.modality) == ("TRADE_TENSIONS", "OTHER")
    assert event.arguments[0].role == "SUPPLIER_CONSUMER"
    assert repairs == {
        "cues listed as entities, dropped": 1,
        "entities typed as a role, retyped": 1,
    }


def test_text_is_natural_and_spans_follow_it(oil):
    words = "`` Diesel -LRB- spot -RRB- is n't at $ 46.78 or USD84 .56 , '' she said ."
    entities = [oil.span("$ 46.78", 8, 10, "Money"), oil.span("USD84 .56", 11, 13, "Money")]
    document, repairs = read(oil, oil.sentence(words, entities=entities))
    assert document.text == 'A headline\n\n"Diesel (spot) isn\'t at $46.78 or USD84.56," she said.'
    assert [document.text[e.start : e.end] for e in document.entities] == ["$46.78", "USD84.56"]
    assert not repairs


def test_the_dependency_graph_becomes_a_tree(oil):
    edges = [
        "ROOT/dep=1/gov=-1",
        "nsubj/dep=0/gov=1",
        "nsubj:xsubj/dep=0/gov=3",
        "mark/dep=2/gov=3",
        "xcomp/dep=3/gov=2",
        "punct/dep=4/gov=17",
    ]
    document, repairs = read(oil, oil.sentence("Diesel began to rise .", edges=edges))
    tokens = document.sentences[1].tokens
    assert [token.head for token in tokens] == [1, -1, 1, 2, 1]
    assert [token.relation for token in tokens[:2]] == ["nsubj", "root"]
    assert repairs == {
        "tokens with several heads, given one": 1,
        "parse edges that point outside their sentence, dropped": 1,
        "tokens with no path to the root, attached to it": 2,
    }


@pytest.mark.parametrize(
    ("span", "found", "repair"),
    [
        (("2%", 2, 3), ["2%"], "spans moved to match their text"),
        (("$4", 5, 7), ["$4"], None),
        (("March", 8, 9), ["March"], "spans moved to match their text"),
        (("rose", 4, 1), ["rose"], "spans moved to match their text"),
        (("Petrol", 0, 1), ["Diesel"], "spans whose text is not there, kept by their offsets"),
        (("Petrol", 4, 1), [], "spans with neither offsets nor text to go by, dropped"),
    ],
)
def test_a_span_that_disagrees_with_its_text_is_mended_or_counted(oil, span, found, repair):
    sentence = oil.sentence(
        "Diesel rose 2 % to $ 4 in mid-March .", entities=[oil.span(*span, "X")]
    )
    document, repairs = read(oil, sentence)
    assert texts(document.entities) == found
    assert repairs == ({repair: 1} if repair else {})


def test_shared_triggers_and_arguments_with_no_entity_are_kept(oil):
    events = [
        oil.event(name, "rose", 3, arguments=[oil.span(name, at, at + 1, "Commodity", role="Item")])
        for name, at in (("Diesel", 0), ("petrol", 2))
    ]
    document, repairs = read(oil, oil.sentence("Diesel and petrol rose .", events=events))
    assert [texts(event.arguments) for event in document.events] == [["Diesel"], ["petrol"]]
    assert texts(document.entities) == ["Diesel", "petrol"]
    assert repairs == {
        "triggers that carry several events, kept": 1,
        "arguments that match no entity, added as one": 2,
    }


def test_the_source_address_is_a_paragraph_without_a_stop(oil):
    lines = ("https://example.com/a .", "Diesel rose .", "Petrol fell .")
    document, _ = read(oil, *map(oil.sentence, lines))
    assert document.text == "A headline\n\nhttps://example.com/a\n\nDiesel rose. Petrol fell."


def test_links_and_cues_are_read(oil):
    def link(cause, effect):
        ends = ({"event_id": id, "start": start} for id, start in (cause, effect))
        return dict(zip(("cause", "effect"), ends, strict=True))

    cue = oil.span("never", 4, 5)
    events = [oil.event("E1", "rose", 1), oil.event("E2", "grew", 5, polarity_cue=cue)]
    links = [link(("E2", 5), ("renamed", 1)), link(("E2", 5), ("gone", 3))]
    sentence = oil.sentence("Diesel rose as output never grew .", events=events, links=links)
    document, repairs = read(oil, sentence)
    assert document.links == [Link("e2", "e1")]
    assert document.events[1].cues["polarity"].text == "never"
    assert repairs == {"links to an event that is not there, dropped": 1}


def test_a_file_that_the_splits_do_not_name_is_not_read(oil):
    oil.add("Gold-standard/a.json", oil.sentence("Diesel rose ."))
    oil.add("Gold-standard/kept back.json", {"not": "an article"}, split=None)
    assert [d.id for d in CrudeOilNews(oil.folder).whole()] == ["Gold-standard/a.json"]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("annotations/Gold-standard/a.json", "[{", "a.json is not a CrudeOilNews article"),
        ("annotations/Gold-standard/a.json", "[{}]", "a.json is not a CrudeOilNews article"),
        ("annotations/Gold-standard/a.json", None, "a.json is missing"),
        ("splits.json", "{}", "splits.json does not list"),
    ],
)
def test_a_damaged_copy_is_named(oil, file, content, message):
    oil.add("Gold-standard/a.json", oil.sentence("Diesel rose ."))
    (oil.folder / file).unlink()
    if content:
        (oil.folder / file).write_text(content)
    with pytest.raises(UserError, match=message):
        CrudeOilNews(oil.folder).split("train")


@pytest.mark.parametrize("name", ["valid", "fold5/train", "fold0"])
def test_an_unknown_split_lists_the_real_ones(oil, name):
    with pytest.raises(UserError, match="choose from train, augmented"):
        CrudeOilNews(oil.folder).split(name)


def test_the_packaged_splits_name_each_file_once():
    splits = json.loads(Path(crudeoilnews.__file__).with_name("splits.json").read_bytes())
    parts = [splits[part] for part in ("train", "dev", "test", "entities_only")]
    assert list(map(len, parts)) == [167, 18, 25, 192]
    assert len(set().union(*parts)) == sum(map(len, parts))
