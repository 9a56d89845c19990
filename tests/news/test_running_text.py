"""Text, RTF, Word and PDF, and the layouts that any of them may hold."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from crudeoil_ee.errors import UserError
from tests.news.builders import SAVERS, as_html, as_pdf, pdf_of

LEAD = (
    "Brent fell 2% to $71.20 a barrel on Monday after the U.S. Energy Information Administration "
    "said that stocks at the main storage hub had grown for a third week."
)
REST = "IN LONDON, traders expected more."
STORIES = {"2024-05-14": "Oil slips", "2024-05-21": "Stocks grow"}
LAYOUTS = {
    "Factiva with codes": "SE|Energy|HD|{title}|WC|30 words|PD|{day} May 2024|SN|Daily Barrel"
    "|LP|{lead}|TD|{rest}|NS|Commodities|AN|Document DBAR000020240514ek5e000{day}",
    "Factiva": "{title}|By the desk|30 words|{day} May 2024|Daily Barrel|DBAR|English"
    "|Copyright 2024 Daily Barrel|{lead}|{rest}|Document DBAR000020240514ek5e000{day}",
    "Nexis": "{day} of 30 DOCUMENTS|Daily Barrel|May {day}, 2024 Tuesday|Late Edition|{title}"
    "|BYLINE: The desk|LENGTH: 30 words|{lead}|{rest}|LOAD-DATE: May 30, 2024|LANGUAGE: ENGLISH",
    "Nexis Uni": "{title}|Daily Barrel|May {day}, 2024 Tuesday|Copyright 2024 Daily Barrel"
    "|Length: 30 words|Body|{lead}|{rest}|Load-Date: May 30, 2024|End of Document",
    "labels": "Headline: {title}|Source: Daily Barrel|Published: {day}/05/2024|Body: {lead}|{rest}",
    "wire": "-- {title}|-- By the desk|-- Tue May {day}, 2024|{lead}|{rest}",
    "rules": "{title}|May {day}, 2024|{lead}|{rest}|* * *",
}
EXPECTED = [(day, f"{title}\n\n{LEAD}\n\n{REST}") for day, title in STORIES.items()]


def laid_out(layout):
    parts = (
        LAYOUTS[layout].format(title=title, day=day[-2:], lead=LEAD, rest=REST)
        for day, title in STORIES.items()
    )
    return "|".join(parts).split("|")


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_article_of_a_file_has_its_own_text_and_date(read, name, layout):
    reading = read(name, SAVERS[name](laid_out(layout)))
    assert (reading.dated, reading.refused, reading.warnings) == (EXPECTED, [], [])


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name[0].isupper()])
def test_a_databases_export_may_be_html(read, layout):
    reading = read(
        "a.html", as_html(laid_out(layout)), keep=("publication",), text_column="for a CSV"
    )
    assert reading.dated == EXPECTED
    assert reading.documents[1].meta == {"publication": "Daily Barrel"}


@pytest.mark.parametrize(
    "text",
    [
        f"Oil slips\n=========\n\n{LEAD}\n\n-----\n\nOutlook\n\n{REST}\n",
        f"Oil slips\n\n{LEAD}\n\nMay 1, 2020\n\nStocks fell.\n\n---\n\nMay 2, 2020\n\n{REST}\n",
        f"Oil slips\n\n{LEAD}\n\nDate,Description\n2024-10-16,Weekly report\n",
    ],
)
def test_rules_dates_and_tables_inside_an_article_do_not_split_it(read, text):
    assert read("a.txt", text).dated == [(None, text)]


def test_a_pdf_has_its_sentences_whole_across_its_pages(read):
    paragraphs = ["Oil slips", LEAD, REST]
    assert read("a.pdf", as_pdf(paragraphs, lines_a_page=4)).texts == ["\n\n".join(paragraphs)]


@pytest.mark.parametrize(
    ("start", "end", "word"),
    [("state-", "owned", "state-owned"), ("produc-", "tion", "production")],
)
def test_a_word_that_a_pdf_breaks_is_joined(read, start, end, word):
    page = f"BT /F 10 Tf 72 700 Td (Its {start}) Tj 0 -12 Td ({end} oil fell.) Tj ET"
    assert read("a.pdf", pdf_of([page])).texts == [f"Its {word} oil fell."]


def test_a_page_of_a_pdf_that_is_a_picture_is_named(read):
    words, picture = "BT /F 10 Tf 72 700 Td (Oil fell.) Tj ET", "0 0 600 700 re f"
    reading = read("a.pdf", pdf_of([words, picture, ""]))
    assert (reading.texts, [place for place, _ in reading.refused]) == (["Oil fell."], ["page 2"])
    with pytest.raises(UserError, match="OCR"):
        read("a.pdf", pdf_of([picture]))


def test_word_gives_its_tables_and_its_tracked_changes_as_accepted(read):
    document, file = docx.Document(), io.BytesIO()
    changed = document.add_paragraph("Oil ")._p
    changed.append(
        parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>rose</w:delText></w:r></w:del>")
    )
    changed.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>fell.</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "Gas rose."
    document.save(file)
    assert read("unnamed", file.getvalue()).texts == ["Oil fell.\n\nGas rose."]


def test_a_link_in_rtf_is_its_words(read):
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul Brent}}}'
    assert read("a.rtf", r"{\rtf1 " + link + r" fell \u-10179?\u-9015?}").texts == ["Brent fell 📉"]
