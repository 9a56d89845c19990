import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.news.cleaning import cleaned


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


CLEAN = [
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
