import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.text.sentences import find_sentences

STORY = [
    "Brent fell 2% to $71.20 a barrel on Tuesday after the U.S. Energy Information "
    "Administration said that stocks at Cushing had grown.",
    "Saudi Arabia and the United Arab Emirates did not cut output in March.",
    '"The glut is here," one trader said.',
]


def sentences(text):
    return [text[start:end] for start, end in find_sentences(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["Brent fell 2%.", "WTI rose."],
        ["It held.", "Related: Why Tin Is Set To Fall", "Copper output rose in May."],
        ["U.S. Gulf output fell on Sept. 3.", "It rose again."],
        ["Demand fell in the U.S.", "The dollar rose."],
        ["Acme Corp. Chief Executive J. Doe spoke.", "Is it over?", "No."],
        ["Output was 9 mb/d.", "Brent fell to $40/b.", "Diesel rose."],
        ["The fund reported its P&L.", "WTI rose 2%."],
        ["Exports fell to 590,000 t.", "Corn rose to 900 mt.", "Wheat held."],
        ['He said: "It fell."', '"It will rise," she said.'],
        ["Stocks rose last week. <EIA/S>", "Diesel fell."],
        ["See https://example.com/oil.Prices for more.", "Oil fell."],
    ],
)
def test_stops_and_abbreviations(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "parts",
    [
        ["Output fell 3%.", "The field is shut."],
        ['She said "it will reopen."', "However, exports fell."],
        ["“Stocks are low.”", "“The draw is large.”"],
        ["It pumped 70,000 bpd.", "S&P Global gave less."],
        ["Will it last?", "OPEC thinks so."],
        ["Shares in Acme (ACMa.AS) and Birch (4711.KS) rose."],
    ],
)
def test_paragraphs_that_a_scraper_ran_together(parts):
    assert sentences("".join(parts)) == parts


def test_a_links_title_ends_at_a_line_break_and_an_indent():
    parts = ["Related: Why Tin Is Set To Fall", "Copper output rose in May,"]
    assert sentences("\n ".join(parts) + "\nand fell later.")[0] == parts[0]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", range(24, 170, 7))
def test_hard_wraps_change_nothing(width, newline):
    wrapped = newline.join(textwrap.wrap(" ".join(STORY), width))
    assert [" ".join(sentence.split()) for sentence in sentences(wrapped)] == STORY


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n", "\r\n\r\n"])
def test_a_headline_stands_alone(gap):
    assert sentences("Oil slips on glut" + gap + " ".join(STORY)) == ["Oil slips on glut", *STORY]


def test_a_long_headline_stands_apart_from_a_wrapped_body():
    headline = "Oil slips for a third day as a growing supply glut outweighs unrest in Libya"
    found = sentences(headline + "\n" + textwrap.fill(" ".join(STORY), 50))
    assert [" ".join(sentence.split()) for sentence in found] == [headline, *STORY]


def test_a_long_address_does_not_hide_the_wrapping():
    address = "https://example.com/" + "oil-" * 40 + "news"
    found = sentences(textwrap.fill(" ".join(STORY), 70) + "\n" + address)
    assert [" ".join(sentence.split()) for sentence in found] == [*STORY, address]


def test_a_dateline_begins_the_story():
    lines = ["Oil slips for a third day on a glut", "OSLO (Wire) - Brent fell by two\npercent."]
    assert sentences("\n".join(lines)) == lines


def test_a_list_of_headlines():
    lines = ["Oil slips on supply glut", "Brent climbs to new high", "OPEC cuts output again"]
    assert sentences("\n".join(lines)) == lines


def test_paragraphs_run_together_by_a_scraper():
    assert sentences("It fell to $70 a barrel.Brent rose.") == [
        "It fell to $70 a barrel.",
        "Brent rose.",
    ]


def test_chinese_stops():
    assert sentences("油价下跌。库存增加！") == ["油价下跌。", "库存增加！"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.sampled_from(list('aB1.!"( \n\r\t\x1c\u2028🛢。,-'))))
def test_every_visible_character_is_in_one_sentence(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
