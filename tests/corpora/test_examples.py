import csv
import random

import orjson
import pytest
import xlsxwriter

from crudeoil_ee.corpora.examples import MAX_EXAMPLES, read_examples, write_examples
from crudeoil_ee.corpora.markup import parse_markup, write_markup
from crudeoil_ee.document import Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.brat import write_brat

LINES = [
    "[Chevron](BUYER) agreed, on Monday, to [acquire](!TAKEOVER) [Birch Pétrole](TARGET).",
    "China bought more crude in May, traders said.",
    "[Eni](BUYER:1, SUSPECT:2) will [buy](!TAKEOVER) [Adria](TARGET:1) despite a [probe](!PROBE).",
]


def events(document):
    return [
        (event.type, event.trigger.text, [(a.role, a.text) for a in event.arguments])
        for event in document.events
    ]


def markup(document):
    return write_markup(Span.of(document.text, 0, len(document.text)), document.events)


def read(path):
    return [markup(example.document) for example in read_examples([path])]


def test_numbers_give_arguments_to_their_triggers():
    document = parse_markup(LINES[2])
    assert document.text == "Eni will buy Adria despite a probe."
    assert events(document) == [
        ("TAKEOVER", "buy", [("BUYER", "Eni"), ("TARGET", "Adria")]),
        ("PROBE", "probe", [("SUSPECT", "Eni")]),
    ]


def test_names_and_spaces_may_be_typed_loosely():
    document = parse_markup("[Eni ]( buyer ) in [ probe](! price-fixing probe) [ENI.MI] (5%)")
    assert events(document) == [("PRICE_FIXING_PROBE", "probe", [("BUYER", "Eni")])]
    assert document.text.endswith("[ENI.MI] (5%)")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Eni will [buy](!TAKEOVER it.", "broken"),
        ("Eni will buy](!TAKEOVER) it.", "broken"),
        ("Eni will buy(!TAKEOVER) it.", "broken"),
        ("Eni will [buy] (!TAKEOVER) it.", "broken"),
        ("Eni will (buy)[!TAKEOVER] it.", "broken"),
        ("[Eni] (BUYER) will [buy](!TAKEOVER) it.", "broken"),
        ("[Eni(BUYER) will [buy](!TAKEOVER) it.", "broken"),
        ("[Eni will [buy](!TAKEOVER) it](DEAL).", "broken"),
        ("Eni will [buy](TAKEOVER) it.", r"\(!TAKEOVER\)"),
        ("Eni will [](!TAKEOVER) it.", "marks no word"),
        ("Eni will [buy]() it.", "is no name"),
        ("[Eni](BUYER) will [buy](!A) and [sell](!B) it.", "BUYER:1"),
        ("[Eni](BUYER:2) will [buy](!A) it.", "names no trigger"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, cause):
    (path := tmp_path / "a.txt").write_text(f"# A comment\n\n{LINES[1]}\n{line}\n{line}\n")
    with pytest.raises(UserError, match=f"a.txt, line 4: .*{cause}.*\n.*line 5"):
        read_examples([path])


def test_any_text_survives_being_written():
    choose = random.Random(0).choices
    for _ in range(500):
        before, inside, after = ("".join(choose("[]()!\\#{a A", k=5)) + "x" for _ in range(3))
        text = " ".join(f"{before} x{inside} {after}".split())
        document = parse_markup("[x](!T)")
        start = len(" ".join(before.split())) + 1
        document.text = text
        document.events[0].trigger = Span.of(text, start, start + len(f"x{inside}".split()[0]))
        again = parse_markup(markup(document))
        assert (again.text, again.events[0].trigger) == (text, document.events[0].trigger)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("\r\n".join(LINES).encode(encoding))
    assert read(path) == LINES


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("alone", [True, False])
def test_the_marked_column_of_a_table(tmp_path, separator, alone):
    rows = [["id", "sentence", "note"], *([n, line, "seen twice"] for n, line in enumerate(LINES))]
    with (path := tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows(r[1:2] if alone else r for r in rows)
    assert read(path) == LINES


def test_a_workbook_names_the_row(tmp_path):
    def write(lines):
        with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as workbook:
            workbook.add_worksheet().write_column("B3", ["sentence", *lines])
        return path

    assert read(write(LINES)) == LINES
    with pytest.raises(UserError, match="row 5: BUYER has no trigger"):
        read(write([LINES[0], "[Eni](BUYER) is big."]))


def test_brat_and_json_lines(tmp_path):
    documents = list(map(parse_markup, LINES))
    write_brat(documents, tmp_path / "brat")
    assert read(tmp_path / "brat") == LINES
    assert read_examples([tmp_path / "brat"])[1].place.endswith("document 2, sentence 1")
    article = parse_markup(f"{LINES[1]} {LINES[0]}")
    (tmp_path / "a.jsonl").write_bytes(orjson.dumps(article.to_dict()))
    assert read(tmp_path / "a.jsonl") == [LINES[1], LINES[0]]


def test_the_types_that_a_line_was_checked_for_are_kept(tmp_path):
    (path := tmp_path / "a.txt").write_text(
        f"{LINES[0]}\n# types: probe\n{LINES[1]}\n{LINES[2]}", "utf-8"
    )
    write_examples(read_examples([path]), path)
    assert [one.types for one in read_examples([path])] == [None, {"PROBE"}, {"PROBE", "TAKEOVER"}]


def test_too_many_sentences_are_refused(tmp_path):
    (path := tmp_path / "a.txt").write_text("Oil fell.\n" * (MAX_EXAMPLES + 5))
    with pytest.raises(UserError, match=f"line {MAX_EXAMPLES + 1}: that is over"):
        read_examples([path])
