import re
from dataclasses import replace

import pytest

from crudeoil_ee.corpora.brat import read_brat, read_brat_schema
from crudeoil_ee.corpora.locations import own_schema
from crudeoil_ee.document import Argument, Document, Entity, Event, Link, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.brat import write_brat
from crudeoil_ee.schema import Schema

TEXT = "Café 🛢 news.\nRivals may shut two plants down in Texas and New\nMexico, so prices rose.\n"


def at(words):
    return f"{TEXT.index(words)} {TEXT.index(words) + len(words)}"


ANNOTATIONS = f"""E2\tPrice-rise:T6
T1\tOutage {at("shut")};{at("down")}\tshut down
T2\tState {at("Texas")}\tTexas
T3\tState {at("New")};{at("Mexico")}\tNew Mexico
T4\tMODALITY_cue {at("may")}\tmay
T5\tPercentage {at("two")}\ttwo
T6\tPrice-rise {at("rose")}\trose
E1\tOutage:T1 Place:T2 Place2:T3 Modality_cue:T4
A1\tModality E1 Other
R1\tCause-Precondition Arg1:E1 Arg2:E2\t
#1\tAnnotatorNotes T2\tcheck this
"""
CONFIGURATION = """# Outages
[entities]
!Places
\tState
-----
Percentage
MODALITY_cue
[relations]
Cause-Precondition\tArg1:<EVENT>, Arg2:<EVENT>
[events]
<WHERE>=State|Percentage
Outage\tPlace*:<WHERE>, Size{1-2}:<ENTITY>, Modality_cue?:MODALITY_cue
Price-rise
[attributes]
Modality\tArg:<EVENT>, Value:Asserted|Other
"""


@pytest.fixture
def folder(tmp_path):
    for name, text in {
        "a.txt": TEXT,
        "a.ann": ANNOTATIONS,
        "annotation.conf": CONFIGURATION,
    }.items():
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_every_kind_of_annotation_is_read(folder):
    (document,) = read_brat(folder)
    outage, rise = document.events
    assert read_brat(folder / "a.ann") == [document]
    assert [(e.type, e.text) for e in document.entities] == [
        ("PERCENT", "two"),
        ("STATE", "Texas"),
        ("STATE", "New\nMexico"),
    ]
    assert (outage.type, outage.trigger.text) == ("OUTAGE", "shut two plants down")
    assert outage.sentence.text.startswith("Rivals")
    assert [(a.role, a.text) for a in outage.arguments] == [
        ("PLACE", "Texas"),
        ("PLACE", "New\nMexico"),
    ]
    assert outage.cues["modality"].text == "may"
    assert (outage.modality, rise.modality) == ("OTHER", "ASSERTED")
    assert outage.polarity is None, "the labellers were not offered it"
    assert document.links == [Link(outage.id, rise.id)]


def test_the_schema_expands_macros_and_leaves_out_cues(folder):
    both = {"STATE", "PERCENT"}
    assert read_brat_schema(folder / "annotation.conf") == {
        "OUTAGE": {"PLACE": both, "SIZE": both},
        "PRICE_RISE": {},
    }


def test_files_that_windows_has_saved_again_read_the_same(folder):
    before = read_brat(folder)
    for file in folder.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert read_brat(folder) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.ann", "\tTexas", "\tTaxes", 'line 3: the text at .* is "Texas", not "Taxes"'),
        ("a.ann", at("two"), "5 900", "line 6: 5 900 is not a span"),
        ("a.ann", at("two"), "5", "line 6: expected TYPE START END"),
        ("a.ann", "T5\t", "T2\t", "line 6: T2 is already used in line 3"),
        ("a.ann", "Place:T2", "Place:T9", "line 8: there is no span or event T9"),
        ("a.ann", "Place:T2", "Place", "line 8: expected parts like ROLE:T1"),
        ("a.ann", "Outage:T1", "Outage:T2", "line 8: the event is Outage, but T2 is STATE"),
        ("a.ann", "E1 Other", "E1 Maybe", "line 9: modality is one of Asserted, Other"),
        ("a.ann", "Arg2:E2", "Arg2:E7", "line 10: there is no span or event E7"),
        ("a.ann", "Percentage", "Per", "line 6: the entity type PER is not in .*annotation.conf"),
        ("a.ann", "#1", "Total", "line 11: .* is not a brat annotation"),
        ("annotation.conf", "Place*:", "Place ", "line 12: .* is not like ROLE"),
        ("annotation.conf", "Price-rise", "Price-rise\t<INHERIT>", "line 13: <INHERIT> needs"),
        ("annotation.conf", "=State", "=Stat", "line 12: the type STAT is not declared"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(folder, name, old, new, message):
    edit(folder / name, old, new)
    with pytest.raises(UserError, match=f"{name}, {message}"):
        read_brat(folder)


def fall(
    folder, events="Fall\tItem:Commodity", *, attributes="", label="Fall", more="", inside="."
):
    """Reads one labelled sentence that lies `inside` a folder with these declarations."""
    entities = "!Thing\n\tCommodity|Good\n\t!Fuel\n\t\tDiesel\nPlace\n\tPort"
    (folder / inside).mkdir(exist_ok=True, parents=True)
    (folder / "annotation.conf").write_text(
        f"[entities]\n{entities}\n[events]\n{events}\n[attributes]\n{attributes}\n"
    )
    (folder / inside / "a.txt").write_text("Oil did not fall.")
    (folder / inside / "a.ann").write_text(
        f"T1\tCommodity 0 3\tOil\nT2\t{label} 12 16\tfall\nE1\t{label}:T2 Item:T1\n{more}"
    )
    return read_brat(folder / inside)[0].events[0]


@pytest.mark.parametrize(
    ("attributes", "more", "expected"),
    [
        ("Negation\tArg:<EVENT>\nSpeculation\tArg:<EVENT>", "", ("POSITIVE", "ASSERTED")),
        (
            "Negation\tArg:<EVENT>\nSpeculation\tArg:Fall",
            "A1\tNegation E1",
            ("NEGATIVE", "ASSERTED"),
        ),
        ("Negation\tArg:<EVENT>", "A1\tNegation E1 true", ("NEGATIVE", None)),
        ("Negation\tArg:<ENTITY>\nModality\tArg:Place, Value:Other", "", (None, None)),
        ("Speculation\tArg:<EVENT>, Value:Low|High", "A1\tSpeculation E1 High", (None, None)),
    ],
)
def test_an_unflagged_event_is_labelled_where_the_flag_is_offered(
    tmp_path, attributes, more, expected
):
    event = fall(tmp_path, attributes=attributes, more=more)
    assert (event.polarity, event.modality, event.intensity) == (*expected, None)


@pytest.mark.parametrize("indent", ["\t", "  "])
def test_roles_are_inherited_through_every_level(tmp_path, indent):
    lines = [
        "!Change\tItem:Commodity",
        ">Move\t<INHERIT>, At?:Place",
        ">>Rise",
        ">>Fall\t<INHERIT>",
    ]
    fall(tmp_path, "\n".join(line.replace(">", indent, line.count(">", 0, 2)) for line in lines))
    both = {"ITEM": {"COMMODITY"}, "AT": {"PLACE"}}
    assert read_brat_schema(tmp_path / "annotation.conf") == {
        "MOVE": both,
        "RISE": {},
        "FALL": both,
    }


@pytest.mark.parametrize("label", ["Fall", "Drop"])
def test_aliases_and_headings_stand_for_their_types(tmp_path, label):
    assert fall(tmp_path, "Fall | Drop\tItem:Thing, Of:Good", label=label).type == "FALL"
    assert read_brat_schema(tmp_path / "annotation.conf") == {
        "FALL": {"ITEM": {"COMMODITY", "DIESEL"}, "OF": {"COMMODITY"}}
    }


def test_the_nearest_configuration_above_holds(tmp_path, monkeypatch):
    assert fall(tmp_path, "Fall\tItem:Commodity\nRise", inside="2024/train").polarity is None
    monkeypatch.chdir(tmp_path / "2024/train")
    for location in (".", "a.ann"):
        documents = read_brat(location)
        assert documents[0].events[0].polarity is None
        assert own_schema(location, documents).event_types == ("FALL", "RISE")
    (tmp_path / "2024/annotation.conf").write_text("[entities]\nCommodity\n[events]\nRise")
    with pytest.raises(UserError, match=r"Fall is not in .*2024.annotation\.conf"):
        read_brat(".")


@pytest.fixture
def extracted(folder):
    (document,) = read_brat(folder)
    document.id, document.published, document.meta = "../wire/1", "2024-10-15", {"desk": "oil"}
    document.skipped = [Span.of(TEXT, 0, 12)]
    document.events[0].confidence = document.links[0].confidence = 0.5
    document.entities[1].value = document.events[0].arguments[0].value = {"id": "US"}
    return document


def test_writing_then_reading_gives_the_same_documents(extracted, tmp_path):
    schema = Schema(("CITY",), {"STRIKE": ("PLACE",)}, {"PLACE": ("CITY",)})
    extracted.events.reverse()
    write_brat([extracted] * 2, f"{tmp_path}/out", schema)
    assert read_brat(tmp_path / "out") == [extracted] * 2
    assert read_brat_schema(tmp_path / "out/annotation.conf") == {
        "OUTAGE": {"PLACE": {"STATE"}},
        "PRICE_RISE": {},
        "STRIKE": {"PLACE": {"CITY"}},
    }


def test_the_standoff_alone_holds_every_label(folder, tmp_path):
    (before,) = read_brat(folder)
    write_brat([before], tmp_path / "out")
    (tmp_path / "out/0000001-a.details").unlink()
    (after,) = read_brat(tmp_path / "out")
    for event in before.events:  # the written annotation.conf offers these too
        event.polarity, event.intensity = "POSITIVE", "NEUTRAL"
    assert (after.entities, after.events) == (before.entities, before.events)
    assert after.links == before.links


def test_a_correction_wins_over_what_was_extracted(extracted, tmp_path):
    write_brat([extracted], tmp_path / "out")
    path = tmp_path / "out/0000001-wire-1.ann"
    edit(path, f"STATE {at('Texas')}\tTexas", f"STATE {at('plants')}\tplants")
    edit(path, "Modality E1 Other", "Polarity E1 Negative")
    (outage, _) = read_brat(path)[0].events
    assert (outage.arguments[0].text, outage.arguments[0].value) == ("plants", None)
    assert (outage.polarity, outage.modality, outage.confidence) == ("NEGATIVE", "ASSERTED", 0.5)


@pytest.fixture
def levels():
    """Two events on one trigger, which lies inside their amount."""
    text = "Brent and WTI settled at $74 a barrel, Ames; Bay \\ Co said."
    price = Entity(25, 37, "$74 a barrel", "PRICE_UNIT")
    events = [
        Event(
            f"e{number}",
            "LEVEL",
            Span.of(text, 26, 28),
            Span.of(text, 0, len(text)),
            [Argument(25, 37, price.text, price.type, "FINAL_VALUE")],
            *("POSITIVE", "ASSERTED", "NEUTRAL", number / 4),
            measure="price",
            status="actual",
            commodity=name,
            country="NO",
            reported_by=text[39:53],
            actor="OPEC+",
            supply="less",
            settlement=number == 1,
            origins={"commodity": Span.of(text, *span), "reported_by": Span.of(text, 39, 53)},
        )
        for number, name, span in ((1, "BRENT", (0, 5)), (2, "WTI", (10, 13)))
    ]
    return Document(text, "a", entities=[price], events=events)


def test_facts_are_in_the_standoff_and_are_declared(levels, tmp_path):
    write_brat([levels], tmp_path)
    assert read_brat(tmp_path) == [levels]
    (tmp_path / "0000001-a.details").unlink()
    (document,) = read_brat(tmp_path)
    assert document.events == [replace(event, confidence=None) for event in levels.events]
    assert document.entities == levels.entities
    assert own_schema(str(tmp_path), [document]).entity_types == ("PRICE_UNIT",)

    declared = (tmp_path / "annotation.conf").read_text()
    assert "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>" in declared
    menus = dict(re.findall(r"(?m)^(\w+)\tArg:<EVENT>(?:, Value:(\S+))?$", declared))
    standoff = (tmp_path / "0000001-a.ann").read_text()
    attributes = re.findall(r"(?m)^A\d+\t(\S+) E\d ?(\S*)$", standoff)
    assert len(attributes) == 11
    assert all(value in menus[name].split("|") for name, value in attributes)
    assert len(set(re.findall(r"LEVEL:T\d+", standoff))) == 1


def test_facts_are_corrected_in_brat(levels, tmp_path):
    write_brat([levels], tmp_path)
    path = tmp_path / "0000001-a.ann"
    edit(path, "Fact_status E1 actual", "Fact_status E1 forecast")
    edit(path, "Fact_settlement E1", "Fact_settlement E2")
    edit(path, "Fact_commodity E1 BRENT", "Fact_commodity E1 URALS")
    edit(path, "Fact_actor: OPEC+", "looks odd; Fact_actor: Port of Brega")
    first, second = read_brat(path)[0].events
    assert (first.status, first.commodity, first.actor) == ("forecast", "URALS", "Port of Brega")
    assert (first.settlement, second.settlement) == (False, True)
    assert list(first.origins) == ["reported_by"], '"Brent" is not the origin of URALS'
    edit(path, "E1 forecast", "E1 soon")
    with pytest.raises(UserError, match=r"line \d+: Fact_status is one of actual, "):
        read_brat(path)


def test_deleting_one_of_two_events_on_a_trigger_leaves_the_other_as_it_was(levels, tmp_path):
    write_brat([levels], tmp_path)
    path = tmp_path / "0000001-a.ann"
    path.write_text(re.sub(r"(?m)^.*\bE1\b.*\n", "", path.read_text()))
    assert read_brat(path)[0].events == levels.events[1:]


def test_a_users_own_attribute_is_no_fact(tmp_path):
    own = "Status\tArg:<EVENT>, Value:actual|Rumour\nMeasure\tArg:<EVENT>, Value:price|Size"
    more = "A1\tStatus E1 Rumour\nA2\tMeasure E1 price\nA3\tSettlement E1\n#1\tNote E1\tactor: X"
    assert fall(tmp_path, attributes=f"{own}\nSettlement\tArg:<EVENT>", more=more) == fall(tmp_path)
