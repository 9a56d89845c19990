"""Properties that hold for any document, in each format that is read as well as written."""

import csv
import json
from io import StringIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pyarrow.parquet
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from crudeoil_ee.corpora.brat import read_brat
from crudeoil_ee.document import PROPERTIES, Argument, Document, Entity, Event, Link, Span
from crudeoil_ee.news import ReadOptions
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.news.formats import json_stream
from crudeoil_ee.outputs.formats import Layout, write_file
from crudeoil_ee.schema import Schema

seeded = settings(derandomize=True, deadline=None, max_examples=50)

ENTITY_TYPES, ROLES = ("COMMODITY", "DATE"), ("ITEM", "PLACE")
SCHEMA = Schema(
    ENTITY_TYPES, {"CRISIS": ROLES, "EMBARGO": ROLES}, dict.fromkeys(ROLES, ENTITY_TYPES)
)
WORDS = st.sampled_from(["Oil", "fell.", "“OPEC’s”", "🛢️", "油价", "e\u0301", '"', "a,b;c", "<&>"])
GAPS = st.sampled_from([" ", "  ", "\t", "\n", "\r\n", "\r", "\n\n", "\u2028", "\x85", "\xa0"])
CONFIDENCES = st.none() | st.floats(0, 1)
VALUES = st.sampled_from([None, {"id": "BRENT"}, {"amount": 71.2, "unit": "USD/bbl"}])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats(-1e9, 1e9) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@st.composite
def documents(draw):
    """Spans run from word to word, and may nest, cross and hold line breaks."""
    text, words = draw(st.sampled_from(["", "\ufeff"])), []
    for word, gap in draw(st.lists(st.tuples(WORDS, GAPS), min_size=1, max_size=8)):
        words.append((len(text), len(text) + len(word)))
        text += word + gap
    ends = st.tuples(st.sampled_from(words), st.sampled_from(words))
    places = ends.map(lambda pair: (min(pair)[0], max(pair)[1]))
    document = Document(text, draw(st.none() | st.text()), "2024-10-15", meta={"desk": draw(JSON)})
    for start, end in sorted(draw(st.sets(places, max_size=4))):
        about = draw(st.tuples(st.sampled_from(ENTITY_TYPES), CONFIDENCES, VALUES))
        document.entities.append(Entity(start, end, text[start:end], *about))
    spans = places.map(lambda place: Span.of(text, *place))
    for number, trigger in enumerate(draw(st.lists(spans, max_size=3))):
        arguments = [
            Argument(e.start, e.end, e.text, e.type, role, draw(CONFIDENCES), e.value)
            for e in document.entities
            if (role := draw(st.sampled_from([None, *ROLES])))
        ]
        document.events.append(
            Event(
                f"e{number + 1}",
                draw(st.sampled_from(SCHEMA.event_types)),
                trigger,
                Span.of(text, 0, len(text)),
                arguments,
                *(draw(st.sampled_from([None, *labels])) for labels in PROPERTIES.values()),
                draw(CONFIDENCES),
                draw(st.dictionaries(st.sampled_from(list(PROPERTIES)), spans)),
            )
        )
    document.links = [Link(b.id, a.id, draw(CONFIDENCES)) for a, b in pairwise(document.events)]
    return document


def written_and_read(given, kind, read, compression=None):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"out.{kind}")
        write_file(given, path, kind, Layout(SCHEMA, "en", {}), compression)
        return list(read(path))


@seeded
@given(st.lists(documents(), max_size=2), st.sampled_from([None, ".gz", ".xz", ".bz2"]))
def test_json_lines(given, compression):
    assert written_and_read(given, "jsonl", read_extracted, compression) == given


@seeded
@given(documents())
def test_brat(document):
    assert written_and_read([document], "brat", read_brat) == [document]


def csv_rows(path):
    return csv.DictReader(StringIO(path.read_bytes().decode("utf-8-sig"), newline=""))


def parquet_rows(path):
    return pyarrow.parquet.read_table(path).to_pylist()


def workbook_rows(path):
    header, *rows = load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


@seeded
@given(documents())
def test_a_tables_offsets_point_at_its_triggers(document):
    triggers = [(event.trigger.start, event.trigger.end) for event in document.events]
    for kind, read in (("csv", csv_rows), ("parquet", parquet_rows), ("xlsx", workbook_rows)):
        rows = written_and_read([document], kind, read)
        assert [(int(row["start"]), int(row["end"])) for row in rows] == triggers
        # A workbook escapes a carriage return, and openpyxl does not undo that.
        texts = [row["trigger"].replace("_x000D_", "\r") for row in rows]
        assert texts == [document.text[start:end] for start, end in triggers]


@seeded
@given(st.lists(JSON), st.integers(1, 9), st.sampled_from([None, 1]), st.booleans())
def test_a_json_array_is_streamed_whole_wherever_its_reads_end(items, size, indent, is_wrapped):
    items = [{"text": "Oil fell"}, *items]
    content = json.dumps({"total": 1.5, "articles": items} if is_wrapped else items, indent=indent)
    with patch.object(json_stream, "_READ_AHEAD", size):
        assert list(json_stream.JsonStream(StringIO(content), ReadOptions()).values()) == items
