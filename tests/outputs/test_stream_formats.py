import io
import json
from dataclasses import replace

import pytest

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.outputs.formats import Layout, format_of, write_stream
from crudeoil_ee.outputs.textee import stray_arguments
from crudeoil_ee.schema import Schema
from tests.web.builders import document, fact

TEXT = "Le pétrole baisse. Brent\x1b[2J\u202e may fall to $71.20/bbl."
PRICE = (TEXT.index("$"), len(TEXT) - 1, "$71.20/bbl", "PRICE_UNIT")
EVENT = Event(
    "e1",
    "MOVEMENT_DOWN_LOSS",
    Span.of(TEXT, TEXT.index("fall"), TEXT.index(" to")),
    Span.of(TEXT, 19, len(TEXT)),
    [Argument(*PRICE, "FINAL_VALUE", value={"amount": 71.2, "unit": "USD/bbl"})],
    modality="OTHER",
    confidence=0.9,
)
DOCUMENT = Document(TEXT, "a1", "2024-10-15", "a\x07.txt", {}, [Entity(*PRICE)], [EVENT])
DOCUMENT.skipped = [Span.of(TEXT, 0, 18)]


def written(kind, documents=(DOCUMENT,)):
    stream = io.BytesIO()
    schema = Schema((), {EVENT.type: ()}, {"FINAL_VALUE": ()})
    write_stream(documents, stream, kind, Layout(schema, "en", {}))
    return stream.getvalue().decode()


def test_the_readable_table_lines_up_and_holds_no_control_characters():
    lines = written("table").splitlines()
    assert [line.split() for line in lines] == [
        ["a.txt,", "2024-10-15"],
        ["EVENT", "ROLE", "TEXT", "VALUE"],
        [],
        ["Brent[2J", "may", "fall", "to", "$71.20/bbl."],
        ["MOVEMENT_DOWN_LOSS", "trigger", "fall"],
        ["hypothetical", "final", "value", "$71.20/bbl", "71.20", "USD/bbl"],
        ["confidence", "0.90"],
    ]
    assert lines[1].index("TEXT") == lines[4].index("fall") == lines[5].index("$")


def test_the_readable_table_gives_the_facts_that_no_role_does():
    facts = {"measure": "price", "status": "forecast", "commodity": "BRENT", "reported_by": "EIA"}
    event = replace(EVENT, **facts, origins={"commodity": Span.of(TEXT, 19, 24)})
    lines = written("table", [replace(DOCUMENT, events=[event])]).splitlines()
    assert [" ".join(line.split()) for line in lines[5:]] == [
        "forecast final value $71.20/bbl 71.20 USD/bbl",
        "confidence 0.90 measure price",
        "commodity Brent BRENT",
        "reported by EIA",
    ]


def test_the_readable_table_marks_a_denied_change():
    denied = document(fact("It will not [fall|DOWN] [20%|DIFFERENCE].", "price", None, "denied"))
    assert written("table", [denied]).split()[-3:] == ["change", "−20%", "(denied)"]


def test_textee_counts_tokens():
    _, window = map(json.loads, written("textee").splitlines())
    (entity,), (event,) = window["entity_mentions"], window["event_mentions"]
    (argument,) = event["arguments"]

    def tokens(mention):
        return "".join(window["tokens"][mention["start"] : mention["end"]])

    assert (window["doc_id"], window["wnd_id"], window["lang"]) == ("1-a1", "1-a1_1", "en")
    assert (tokens(event["trigger"]), tokens(argument)) == ("fall", "$71.20/bbl")
    assert (argument["entity_id"], argument["role"]) == (entity["id"], "FINAL_VALUE")


def test_textee_windows_and_tokens_do_not_depend_on_labels():
    within_a_word = Argument(3, 6, "pét", "COMMODITY", "ITEM")
    labelled = replace(
        DOCUMENT,
        entities=[Entity(3, 6, "pét", "COMMODITY"), Entity(11, 24, TEXT[11:24], "COMMODITY")],
        events=[replace(EVENT, arguments=[within_a_word, *EVENT.arguments])],
    )
    gold, blank = (
        list(map(json.loads, written("textee", documents).splitlines()))
        for documents in ([Document(" "), labelled], [Document(TEXT, "a1")])
    )
    assert [window | {"entity_mentions": [], "event_mentions": []} for window in gold] == blank
    assert [entity["text"] for entity in gold[0]["entity_mentions"]] == ["pétrole", "baisse ."]
    assert [a["role"] for a in gold[1]["event_mentions"][0]["arguments"]] == ["FINAL_VALUE"]
    assert stray_arguments(labelled) == 1


@pytest.mark.parametrize("count", [0, 2])
def test_json_is_one_array(count):
    assert json.loads(written("json", [DOCUMENT] * count)) == [DOCUMENT.to_dict()] * count


def test_the_name_picks_the_format():
    names = ["a.CSV", "a.jsonl.gz", "a.textee.jsonl", "a.brat", "a/", "a.b.xlsx"]
    assert list(map(format_of, names)) == ["csv", "jsonl", "textee", "brat", "brat", "xlsx"]
