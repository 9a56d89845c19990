import numpy as np
import pytest

from crudeoil_ee.document import CARRIED, Document
from crudeoil_ee.extraction.context import COMMONEST, MENTIONED, PREVIOUS, STATED, WRITTEN, Context
from crudeoil_ee.text.alignment import labelled_passages, write_passages
from crudeoil_ee.text.passage import EventMention, Mention, Role
from crudeoil_ee.values import add_values


def add_event(passage, trigger, roles=(), points_at=None, **choices):
    def mention(word, label):
        at = passage.words.index(word)
        return Mention(at, at + 1, label)

    event = EventMention(mention(trigger, "MOVEMENT_DOWN_LOSS"))
    event.roles = [Role(mention(word, "ANY"), role) for word, role in roles]
    event.choices = {k: v if isinstance(v, dict) else {v: 1.0} for k, v in choices.items()}
    weights = np.array([word == points_at for word in passage.words], float)
    event.pointers = dict.fromkeys(CARRIED, weights)
    passage.events.append(event)
    return event


def read(text):
    return list(labelled_passages(Document(text)))


def resolved(text, passages):
    document, context = Document(text), Context(text)
    for passage in passages:
        context.resolve(passage)
    write_passages(document, passages)
    return document


ARTICLE = (
    "Gold is dear in India, and gold is scarce. Diesel stocks fell in Japan. Copper slipped. "
    "Wheat and corn were quiet as those dropped."
)


@pytest.mark.parametrize(
    ("choice", "commodity", "origin"),
    [
        (STATED, "CORN", "corn"),
        (PREVIOUS, "DIESEL", "Diesel"),
        (MENTIONED, "COPPER", "Copper"),
        (COMMONEST, "GOLD", "gold"),
        ("GASOLINE", "GASOLINE", "corn"),
        ({"none": 0.4, MENTIONED: 0.3, "COPPER": 0.3}, "COPPER", "Copper"),
    ],
)
def test_each_route_leads_to_its_commodity(choice, commodity, origin):
    passages = read(ARTICLE)
    add_event(passages[1], "fell", measure="inventory", commodity=STATED)
    add_event(passages[2], "slipped", measure="price", commodity=STATED)
    add_event(passages[3], "dropped", points_at="corn", measure="inventory", commodity=choice)
    event = resolved(ARTICLE, passages).events[-1]
    assert (event.commodity, event.origins["commodity"].text) == (commodity, origin)


@pytest.mark.parametrize(("wheat", "commodity"), [(0.35, "WHEAT"), (0.06, "CRUDE")])
def test_the_articles_subject_settles_only_a_close_call(wheat, commodity):
    text = "Wheat exports fell as oil rose. Shipments dropped."
    passages = read(text)
    add_event(passages[0], "fell", measure="exports", commodity=STATED)
    choices = {"CRUDE": 1 - wheat, "WHEAT": wheat}
    add_event(passages[1], "dropped", measure="exports", commodity=choices)
    assert resolved(text, passages).events[-1].commodity == commodity


def test_no_route_leads_to_a_later_sentence_or_the_pronoun():
    text = "They told us that output fell. Norway agreed."
    passages = read(text)
    add_event(passages[0], "fell", country={STATED: 0.3, MENTIONED: 0.3, COMMONEST: 0.3})
    (event,) = resolved(text, passages).events
    assert (event.country, event.origins) == (None, {})


@pytest.mark.parametrize(("lead", "source"), [("The EIA spoke.", "EIA"), ("It rained.", None)])
def test_a_source_or_country_is_not_guessed(lead, source):
    text = f"{lead} Stocks fell."
    passages = read(text)
    country = {PREVIOUS: 0.7, "US": 0.2, "none": 0.1}
    add_event(passages[1], "fell", reported_by="EIA", country=country)
    (event,) = resolved(text, passages).events
    assert (event.reported_by, event.country) == (source, None)


@pytest.mark.parametrize(("volume", "kept"), [("9", ["offline"]), ("8", ["knocked", "offline"])])
def test_two_words_for_one_incident_are_one_event(volume, kept):
    text = "It knocked 8 or 9 offline."
    (passage,) = read(text)
    for word, amount, confidence in (("knocked", volume, 0.6), ("offline", "9", 0.9)):
        event = add_event(passage, word, [(amount, "VOLUME")], status="actual")
        event.trigger.label, event.trigger.confidence = "OUTAGE", confidence
    assert [event.trigger.text for event in resolved(text, [passage]).events] == kept


def test_a_bare_number_moves_as_its_verb_does():
    text = "May fell by 70 and June by 210."
    (passage,) = read(text)
    add_event(passage, "fell", status="actual")
    add_event(passage, "210", status="actual").trigger.label = "MOVEMENT_UP_GAIN"
    assert [event.direction for event in resolved(text, [passage]).events] == [-1, -1]


def test_a_report_goes_on_after_a_poll():
    text = "Stocks fell, Kpler said. Analysts saw a rise. Exports slid."
    passages = read(text)
    add_event(passages[0], "fell", [("Kpler", "REPORTER")], reported_by=WRITTEN)
    add_event(passages[1], "rise", reported_by="POLL")
    add_event(passages[2], "slid", reported_by=PREVIOUS)
    events = resolved(text, passages).events
    assert [event.reported_by for event in events] == ["Kpler", "POLL", "Kpler"]
    assert events[2].origins["reported_by"].start == text.index("Kpler")


@pytest.mark.parametrize(
    ("text", "roles", "commodities"),
    [
        ("Gasoline and diesel fell as demand slid.", [], ["GASOLINE", "DIESEL"]),
        ("Gasoline and diesel fell 3 as demand slid.", [("3", "DIFFERENCE")], ["GASOLINE"]),
        ("Gasoline against diesel fell as demand slid.", [], ["GASOLINE"]),
    ],
)
def test_a_verb_with_two_subjects_is_two_events_with_the_same_cause(text, roles, commodities):
    (passage,) = read(text)
    items = [("Gasoline", "ITEM"), ("diesel", "ITEM"), *roles]
    add_event(passage, "fell", items, "Gasoline", measure="price", commodity=STATED)
    add_event(passage, "slid", measure="demand", commodity="none")
    passage.links = [(1, 0, 0.9)]
    document = resolved(text, [passage])
    *falls, cause = document.events
    assert [event.commodity for event in falls] == commodities
    assert [(k.cause, k.effect) for k in document.links] == [(cause.id, e.id) for e in falls]


def test_training_counts_every_choice_that_leads_to_the_label():
    passages, context = read(ARTICLE), Context(ARTICLE)
    first, second = add_event(passages[1], "fell"), add_event(passages[2], "slipped")
    first.facts = {"commodity": "DIESEL", "country": "JP", "actor": "Acme"}
    second.facts = {"commodity": "none", "country": "JP", "actor": "OPEC+"}
    for passage in passages:
        context.teach(passage)
    assert {name: set(labels) for name, labels in first.choices.items()} == {
        "commodity": {"DIESEL", STATED},
        "country": {"JP", STATED},
        "actor": {"none"},
    }
    assert first.pointers["country"].nonzero()[0].tolist() == [passages[1].words.index("Japan")]
    assert {name: set(labels) for name, labels in second.choices.items()} == {
        "commodity": {"none"},
        "country": {"JP", PREVIOUS, MENTIONED},
        "actor": {"OPEC+"},
    }


@pytest.mark.parametrize(("confidence", "levels"), [(0.9, [80, 79]), (0.6, [80])])
def test_a_second_level_gets_a_row_of_its_own(confidence, levels):
    text = "Brent fell to 80 and was last at 79"
    passages = read(text)
    roles = [("80", "FINAL_VALUE"), ("79", "FINAL_VALUE")]
    event = add_event(passages[0], "fell", roles, measure="price", commodity=STATED)
    for role in event.roles:
        role.entity.label, role.confidence = "NUMBER", 0.9
    event.roles[1].confidence = confidence
    document = resolved(text, passages)
    add_values(document)
    assert [(e.level, e.commodity) for e in document.events] == [(n, "BRENT") for n in levels]


@pytest.mark.parametrize(
    ("rigs", "commodity"), [("oil", "CRUDE"), ("oil and gas", None), ("oil and natural gas", None)]
)
def test_a_count_of_all_rigs_has_no_commodity(rigs, commodity):
    text = f"Active {rigs} rigs fell to 900"
    passages = read(text)
    roles = [("900", "FINAL_VALUE")]
    add_event(passages[0], "fell", roles, points_at="oil", measure="rigs", commodity=STATED)
    assert resolved(text, passages).events[0].commodity == commodity


@pytest.mark.parametrize(
    ("choices", "confidence"),
    [
        ({"measure": "price", "status": "actual"}, 0.9),
        (
            {"measure": {"price": 0.5, "demand": 0.5}, "status": {"actual": 0.8, "denied": 0.2}},
            0.36,
        ),
        ({"measure": "price", "commodity": {STATED: 0.6, "COPPER": 0.4}}, 0.9),
    ],
)
def test_confidence_falls_with_each_rival_fact_but_not_with_agreeing_routes(choices, confidence):
    passages = read(ARTICLE)
    add_event(passages[2], "slipped", **choices).trigger.confidence = 0.9
    assert resolved(ARTICLE, passages).events[0].confidence == confidence


@pytest.mark.parametrize(
    ("text", "measure", "commodity"),
    [
        ("Brent was dear. Later it fell.", "price", "BRENT"),
        ("Brent was dear. Output fell.", "production", "CRUDE"),
        ("TTF was dear. Stocks fell.", "inventory", "NATURAL_GAS"),
        ("Urals was dear. Urals loadings fell.", "exports", "URALS"),
    ],
)
def test_a_benchmark_is_carried_only_to_a_price(text, measure, commodity):
    passages = read(text)
    add_event(passages[1], "fell", measure=measure, commodity=MENTIONED)
    assert resolved(text, passages).events[0].commodity == commodity
