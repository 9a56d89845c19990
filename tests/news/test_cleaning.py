import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.news.cleaning import cleaned
from crudeoil_ee.news.markup import parse_html, text_of


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("OPEC won&rsquo;t cut, S&amp;P says", "OPEC won’t cut, S&P says"),
        ("OPEC won&amp;#8217;t cut", "OPEC won’t cut"),
        ("&lt;p&gt;Oil fell.&lt;/p&gt;&lt;p&gt;Gas rose.&lt;/p&gt;", "Oil fell.\n\nGas rose."),
        ("<P>Oil\n fell.</P><script>x()</script><!-- ad -->", "Oil fell."),
        (
            "Oil <b>fell</b>.\nGas rose.\n\nWTI <CLc1> held.",
            "Oil fell.\nGas rose.\n\nWTI <CLc1> held.",
        ),
        ("Oil fell.<BR>Gas rose.<o:p></o:p>", "Oil fell.\n\nGas rose."),
        ("<p>voilÃ\xa0 â‚¬5</p>", "voilà €5"),
        ("didn\x92t raise", "didn’t raise"),
        ("in\xadven\xadtories \u200brose\u2060 \x1b[31m2%\x1b[0m", "inventories rose 2%"),
        ("inﬂation\vrose", "inflation\nrose"),
    ],
)
def test_markup_and_invisible_characters_are_not_text(dirty, clean):
    assert cleaned(dirty) == clean


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("<b>Oil</b> fell. <!-- Gas rose.", "Oil fell. <!-- Gas rose."),
        ("<p>Oil <!-- fell.</p><!-- ad --><p>Gas rose.</p>", "Oil <!-- fell.\n\nGas rose."),
        ("<!--[if !IE]><!--><p>Oil fell.</p><!--<![endif]-->", "Oil fell."),
        ("<![if !supportLists]>1.<![endif]> Oil fell.", "1. Oil fell."),
        ("<![CDATA[<p>Oil fell.</p>]]>", "Oil fell."),
        ('<?xml version="1.0"?><!DOCTYPE html><p>Oil fell <!>.</p>', "Oil fell <!>."),
        ("<p>Oil fell.</p><script>w('<script src=a><\\/script>')</script>", "Oil fell."),
        ("<script src=a>Oil fell.<script>x()</script>", "Oil fell."),
        ("<html><body>Oil fell.</body></html>Gas rose.", "Oil fell.\n\nGas rose."),
        ('<p>Oil <a href="x>fell</a>. Gas <a href="y">rose</a>.</p>', "Oil fell. Gas rose."),
        ('<img alt="a < b > c" data-x="<p>no</p>">Oil fell.', "Oil fell."),
        ("<a href=/a/b?c=d>Oil</a> <td nowrap>fell.", "Oil fell."),
        ("<p hidden>No</p>Oil <i style='display:none'><i>x</i>y</i>fell.", "Oil fell."),
        ('<p class="a hidden b">Oil fell.</p>', "Oil fell."),
        ("<head1>Oil fell</head1><story>Gas rose</story>", "Oil fell Gas rose"),
        ("<p>Oil hit $71.20<sup>1</sup> per m<sup>3</sup></p>", "Oil hit $71.20¹ per m3"),
        ("<p>Oil&nbsp fell &#36;2 &amp; more</p>", "Oil fell $2 & more"),
    ],
)
def test_broken_markup_loses_no_text(dirty, clean):
    assert cleaned(dirty) == clean


@pytest.mark.parametrize(
    "tag",
    [
        *("script", "style", "title", "textarea", "iframe", "noscript", "select", "button", "svg"),
        *("template", "head", "plaintext", "xmp", "frameset", "noframes", "/body", "/html"),
        *('script src="a"/', "span hidden", 'div style="display:none"'),
    ],
)
def test_an_element_that_is_never_closed_hides_nothing(tag):
    text = cleaned(f"<p>Oil fell.</p><{tag}>Gas <b>rose</b>.<p>Gold held.</p>")
    assert text == "Oil fell.\n\nGas rose.\n\nGold held."


@pytest.mark.parametrize(
    "prose",
    [
        *("a<b and c>d", "a<b and c=5 or d>e", "x<i or y >2", "<5% and >2%", "a <= b => c"),
        *("<CLc1>", "<O/POLL>", "<EIA/S>", "<A/L>", "<0#CL:>", "<.DXY>", "<EUR=>", "<CL-LCO1=R>"),
        *("<a.b@example.org>", "<a b@example.org>", "<b@example.org>", "<https://example.org/>"),
        *("supply&regulation", "?a=1&copy=2", "loans&notes;", "<? or >", "</ or >", "<!so>"),
    ],
)
def test_prose_in_angle_brackets_stays(prose):
    text = f"Oil {prose} fell."
    assert cleaned(text) == text
    assert cleaned(f"<A HREF='x'>Gas</A> <b>rose</b> <a><i>2%</i></a>. {text}") == (
        f"Gas rose 2%. {text}"
    )


@pytest.mark.parametrize(
    "broken",
    [
        *("<!--", "<script>x()", "<STYLE>p {}", "<iframe src='a'/>", "</body></html>"),
        *("<!-- <script> -->", "<script><!-- x()</script>", '<img alt="<!--">', "<!-->"),
    ],
)
def test_a_page_is_read_past_what_is_never_closed(broken):
    page = f"<html><body><p>Oil fell.</p>{broken}<p>Gas rose.</p></body></html>"
    assert text_of(parse_html(page)) == "Oil fell.\n\nGas rose."


def test_a_page_that_is_cut_inside_a_script_shows_no_code():
    assert text_of(parse_html('<p>Oil fell.</p><script>a = "<p>Oil fell.</p><p>Ga')) == "Oil fell."


CLEAN = [
    "<source>",
    "Oil",
    "fell.",
    "“OPEC’s”",
    "S&P",
    "R&D;",
    "<CLc1>",
    "Phillips <P>",
    "<Acme Corp>",
    "<BP.L>",
]
CLEAN += ["a < b > c", "<5%", "São Tomé", "油价，（跌）", "👩\u200d🔧", "?a=1&copy=2", "€5", "½"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(st.sampled_from(CLEAN), st.sampled_from([" ", "  ", "\r\n", "\t", "\xa0"])))
)
def test_clean_text_is_unchanged(words):
    text = "".join(word + gap for word, gap in words)
    assert cleaned(text) == text


def test_stray_quotes_in_a_tag_are_matched_in_one_way_only():
    # A pattern that could split these in many ways would never finish.
    assert cleaned("<a x=" + 'b"a=' * 45 + "b !>Oil fell.<br>").endswith("Oil fell.")
