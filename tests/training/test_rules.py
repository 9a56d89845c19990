from types import SimpleNamespace

import pytest

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import TRIGGER, EventMention, Mention, Role, cut_passages
from crudeoil_ee.training.fewfc.rules.assemble import Assemble
from crudeoil_ee.training.fewfc.rules.correct_triggers import CorrectTriggers
from crudeoil_ee.training.fewfc.rules.keep_apart import KeepApart
from crudeoil_ee.training.fewfc.rules.vote import Vote

SCHEMA = Schema.observed(["FIRM"], ["BUY"], [("BUY", "buyer", "FIRM"), ("BUY", "bought", "FIRM")])


def passage(text, *readings, events=()):
    [found] = cut_passages(text, (0, len(text)))
    found.readings = {"BUY": [[Mention(*mention) for mention in r] for r in readings]}
    found.events = [
        EventMention(
            Mention(*span, "BUY"), [Role(Mention(at, at + 1, "FIRM"), r) for at, r in roles]
        )
        for span, roles in events
    ]
    return found


def reading(found):
    [mentions] = found.readings["BUY"]
    return [(mention.start, mention.end, mention.label) for mention in mentions]


def events(found):
    return [[(found.words[r.entity.start], r.label) for r in f.roles] for f in found.events]


def test_a_majority_keeps_a_mention():
    a, b, wide = (0, 1, "buyer", 0.9), (2, 3, "bought", 0.6), (2, 4, "bought", 0.99)
    found = passage("A buys B Ltd", [a, b], [b, (1, 2, TRIGGER, 1.0)], [a, wide])
    Vote().apply_to(found)
    assert reading(found) == [a[:3], b[:3]]
    assert [mention.confidence for mention in found.readings["BUY"][0]] == [0.6, 0.4]


def test_a_tied_vote_goes_to_the_surer_of_two_that_overlap():
    found = passage("A buys B Ltd", [(2, 3, "bought", 0.6)], [(2, 4, "bought", 0.9)])
    Vote().apply_to(found)
    assert reading(found) == [(2, 4, "bought")]


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("A now takes over B", [(1, 3, TRIGGER)], [(2, 4, TRIGGER)]),
        ("A grabs B", [(1, 2, TRIGGER)], [(1, 2, TRIGGER)]),
        ("deal as A takes over", [(2, 3, "buyer")], [(2, 3, "buyer"), (3, 5, TRIGGER)]),
        ("A takes over", [], []),
    ],
)
def test_triggers_are_corrected_by_the_training_counts(text, before, after):
    rule = CorrectTriggers()
    taught = [passage("C takes over D in a deal", events=[((1, 3), [])])] * 3
    rule.count([*taught, passage("a deal for D", events=[((1, 2), [])])])
    assert rule.statistics == {"BUY": {"deal": 1 / 5, "takes over": 3 / 4}}
    found = passage(text, before)
    rule.apply_to(found)
    assert reading(found) == after


def test_arguments_join_the_nearest_trigger_and_a_subject_is_shared():
    mentions = [(0, "buyer"), (1, TRIGGER), (2, "bought"), (5, TRIGGER), (6, "bought")]
    found = passage("A buys B and then takes C", [(at, at + 1, role) for at, role in mentions])
    Assemble(SimpleNamespace(schema=SCHEMA.to_dict())).apply_to(found)
    assert events(found) == [[("A", "buyer"), ("B", "bought")], [("A", "buyer"), ("C", "bought")]]
    assert [entity.label for entity in found.entities] == ["FIRM"] * 3


def test_an_event_that_is_named_twice_is_one():
    mentions = [(0, "buyer"), (1, TRIGGER), (2, "bought"), (5, TRIGGER), (7, "bought")]
    found = passage("A buys B , and takeover of B", [(at, at + 1, role) for at, role in mentions])
    Assemble(SimpleNamespace(schema=SCHEMA.to_dict())).apply_to(found)
    assert events(found) == [[("A", "buyer"), ("B", "bought"), ("B", "bought")]]


def test_only_roles_that_were_labelled_apart_split_an_event():
    rule, buyers = KeepApart(), [(0, "buyer"), (1, "buyer")]
    apart = [((2, 3), [*buyers, (at, "bought")]) for at in (3, 4)]
    rule.count([passage("A B buy C D", events=apart)] * 3)
    together = passage("E F buy G", events=[((2, 3), [*buyers, (3, "bought")])])
    roles = [(0, "buyer"), (2, "bought"), (3, "price"), (4, "bought"), (5, "price")]
    split = passage("E buys G 1 H 2", events=[((1, 2), roles)])
    unsure = passage("E buys G H", events=[((1, 2), [(2, "bought"), (3, "bought")])])
    unsure.events[0].roles[1].confidence = 0.5
    for found in (together, split, unsure):
        rule.apply_to(found)
    assert events(together) == [[("E", "buyer"), ("F", "buyer"), ("G", "bought")]]
    assert len(unsure.events) == 1
    assert events(split) == [
        [("E", "buyer"), ("G", "bought"), ("1", "price")],
        [("E", "buyer"), ("H", "bought"), ("2", "price")],
    ]
