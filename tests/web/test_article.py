import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from crudeoil_ee.document import Document, Entity, Event, Link, Span
from crudeoil_ee.web.article import MarkedArticle
from tests.web.builders import HOSTILE, document, sentence, stocks


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("ab <>&\"'🛢é", min_size=2, max_size=30), st.data())
def test_marks_cover_exactly_their_spans_however_they_overlap(text, data):
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = [Span.of(text, *pair) for pair in data.draw(st.lists(ends, max_size=6))]
    whole = Span.of(text, 0, len(text))
    marked = Document(
        text,
        entities=[Entity(s.start, s.end, s.text, "THING") for s in spans[::2]],
        events=[Event(f"e{n}", "ANY", span, whole) for n, span in enumerate(spans)],
    )
    root = html.fragment_fromstring(MarkedArticle(marked).html(), create_parent=True)
    [body] = root.find_class("ee-text")
    assert body.text_content() == text
    for span, card in zip(spans, root.find_class("ee-card"), strict=True):
        pieces = body.find_class(card.get("data-mark"))
        assert "".join(piece.text for piece in pieces) == span.text


def test_every_string_of_a_document_stays_text():
    marked = document(f"[{HOSTILE}|ITEM] [{HOSTILE}|DOWN] {HOSTILE}")
    event = marked.events[0]
    event.type = event.arguments[0].role = marked.entities[0].type = HOSTILE
    event.arguments[0].value = marked.entities[0].value = {"id": HOSTILE}
    event.cues[HOSTILE] = event.trigger
    event.commodity = event.country = event.reported_by = event.actor = event.status = HOSTILE
    marked.links.append(Link("e1", "e1"))
    root = html.fragment_fromstring(marked._repr_html_(), create_parent=True)
    assert not root.xpath("//img | //script | //@onerror | //comment()")
    assert root.find_class("ee-text")[0].text_content() == marked.text


def test_a_notebook_gets_marks_and_roles_and_keeps_mathjax_out():
    marked = document(
        sentence("[WTI|ITEM] may [fall|DOWN] to [$60|FINAL_VALUE].", modality="OTHER")
    )
    root = html.fragment_fromstring(marked._repr_html_(), create_parent=True)
    [view] = root.find_class("mathjax_ignore")
    assert view.find_class("ee-hypothetical")[0].text == "fall"
    assert view.xpath(".//dl[2]/div[2]//text()") == ["Final value", "$60", "60\xa0USD"]


def test_an_origin_does_not_cut_its_entity_in_two():
    marked = document("[U.S.|SUPPLIER_CONSUMER] stocks [fell|DOWN].")
    marked.events[0].origins["country"] = Span.of(marked.text, 0, 3)
    assert html.fromstring(MarkedArticle(marked).text())[0].text == "U.S."


def test_unread_text_is_marked():
    marked = Document("Oil. 原油价格下跌", skipped=[Span(5, 11, "原油价格下跌")])
    [piece] = html.fromstring(MarkedArticle(marked).text()).find_class("ee-skipped")
    assert piece.text == "原油价格下跌"


def card_of(marked):
    return html.fragment_fromstring(marked._repr_html_(), create_parent=True).find_class("ee-card")


def test_a_notebooks_card_has_the_facts_and_marks_where_they_came_from():
    marked = document("Iraq met.", stocks("[fell|DOWN]", "2 million", "BAKER_HUGHES", "forecast"))
    marked.events[0].origins["country"] = Span.of(marked.text, 0, 4)
    [card] = card_of(marked)
    assert {row[0].text: row[1].text for row in card.find_class("ee-facts")[0]} == {
        "Status": "Forecast",
        "Measure": "Inventory",
        "Commodity": "Crude",
        "Country": "US",
        "Change": "−2,000,000\xa0bbl",
        "Source": "Baker Hughes",
        "Impact": "Bullish",
    }
    [origin] = (
        card.getroottree()
        .getroot()
        .find_class(card.find_class("ee-country-fact")[0].get("data-mark"))
    )
    assert origin.text == "Iraq"


@pytest.mark.parametrize(
    ("words", "published", "shown"),
    [
        ("Tuesday", "2024-10-15", "15 Oct 2024"),
        ("last week", "2024-10-15", "7 – 13 Oct 2024"),
        ("Tuesday", None, "no value without the article’s date"),
        ("Wednesday", "2024-10-15", "could be 9 Oct 2024 or 16 Oct 2024"),
        ("the previous week", None, "the sentence does not fix its days"),
    ],
)
def test_a_date_has_its_days_or_the_reason_for_none(words, published, shown):
    [card] = card_of(document(f"Oil [fell|DOWN] [{words}|REFERENCE_POINT].", published=published))
    assert card.find_class("ee-roles")[0][0][2].text.replace("\xa0", " ") == shown
