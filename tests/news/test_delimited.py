import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crudeoil_ee.errors import UserError

CLEAN = (
    "id,date,headline,body\n"
    'a1,2024-10-15,Oil slips,"Brent fell 2%, to £55; OPEC’s cut ""failed""."\n'
    "a2,2024-10-16,Stocks drop,\n"
)
ARTICLES = [
    ("a1", "2024-10-15", 'Oil slips\n\nBrent fell 2%, to £55; OPEC’s cut "failed".'),
    ("a2", "2024-10-16", "Stocks drop"),
]


def separated(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "separator line": "sep=;\n" + separated(";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's CSV": separated(";").encode("cp1252"),
    "Excel's Unicode text": separated("\t").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "title row": "News,,,\n,,,\n" + CLEAN,
    "export details": "Exported,2024-10-20,by,desk,two\n" + CLEAN,
    "blank rows": CLEAN.replace("\na2", "\n\n,,,\n  \na2"),
    "joined files": CLEAN.replace("\na2", "\nid,date,headline,body\na2"),
    "spaces after commas": CLEAN.replace(",", ", ", 6),
    "other spelling": CLEAN.replace("id,date,headline,body", "ID,Published At ,TITLE,full_text"),
}


@pytest.mark.parametrize("name", ["news.csv", "news.txt", "news.xls"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, content):
    reading = read(name, content)
    assert (reading.articles, reading.refused) == (ARTICLES, [])


def test_the_chosen_columns_and_each_row_are_named(read):
    reading = read("news.csv", "Weekly export\n\n" + CLEAN)
    assert reading.remarks == [
        'news.csv: header in row 3; text from "body", title from "headline", date from "date", '
        'id from "id"'
    ]
    assert [d.source for d in reading.documents] == ["news.csv, row 4", "news.csv, row 5"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text,body\na,b\n", {}, '"text" or "body": choose with --text-column'),
        ("left,right\na,b\n", {}, 'give --text-column. The columns are: "left", "right"'),
        ("a,b,kind\n1,Oil fell,news\n2,Oil rose,news\n", {}, 'The columns are: "a", "b", "kind"'),
        (CLEAN, {"text_column": "story"}, 'no column "story"'),
        (CLEAN, {"keep": ("desk",)}, 'no column "desk"'),
        ("text,text\na,b\n", {"text_column": "text"}, "columns 1 and 2"),
    ],
)
def test_unclear_columns_stop_the_run_and_are_listed(read, content, options, message):
    with pytest.raises(UserError, match=message):
        read("news.csv", content, **options)


def test_columns_can_be_named_numbered_or_turned_off(read):
    assert read("a.csv", "text,body\na,b\n", text_column="BODY").texts == ["b"]
    assert read("a.csv", "up,Oil rose\nup,Gas rose\n", header=False, text_column="2").texts == [
        "Oil rose",
        "Gas rose",
    ]
    assert read("a.csv", CLEAN, text_column="", date_column="").articles[0] == (
        "a1",
        None,
        "Oil slips",
    )


def test_other_columns_are_carried_when_asked_for(read):
    content = "text,Desk,score\nOil fell,energy,007\n"
    assert read("a.csv", content).documents[0].meta == {}
    assert read("a.csv", keep=("desk",)).documents[0].meta == {"desk": "energy"}
    assert read("a.csv", keep_all=True).documents[0].meta == {"Desk": "energy", "score": "007"}


def test_each_bad_row_is_refused_alone(read):
    reading = read(
        "a.csv",
        b'id,date,text\n1,2024-10-15,"Never closed\n2,2024-10-15,Good\n3,2024-10-15,"Good, too"\n'
        b"4,2024-10-15,One, two\n5,soon,Undated\n6,2024-10-15,\n7\n8,,Bad \xff\n9,,Last\n",
        encoding="utf-8",
    )
    assert reading.texts == ["Good", "Good, too", "Undated", "Last"]
    causes = {2: "quote", 5: "row 4", 7: "no text", 8: "row 1", 9: "--encoding"}
    assert [place for place, _ in reading.refused] == [f"row {row}" for row in causes]
    for (_, cause), expected in zip(reading.refused, causes.values(), strict=True):
        assert expected in cause


@pytest.mark.parametrize("name", ["Write-up", "Text_Body", "fields.body", "Details"])
def test_a_body_is_read_whatever_its_column_is_called(read, name):
    body = "Brent fell 2% to $71.20 a barrel on Tuesday."
    content = (
        f"Headline,{name},Notes\nOil slips,{body},We saw this late and sold at a small loss.\n"
    )
    assert read("a.csv", content).texts == [f"Oil slips\n\n{body}"]


def test_sentences_about_an_article_are_not_its_body(read):
    remark = "We saw this late and sold at a small loss."
    assert read("a.csv", f"Headline,Notes\nOil slips,{remark}\n").texts == ["Oil slips"]
    assert read("a.csv", f"Headline,Why\nOil slips,{remark}\n", keep=("Why",)).texts == [
        "Oil slips"
    ]


def test_a_lead_that_the_body_repeats_is_read_once(read):
    content = "lead,body\nOil fell.,LONDON - Oil fell. Gas rose.\nOil fell.,Gas rose.\n"
    assert read("a.csv", content).texts == [
        "LONDON - Oil fell. Gas rose.",
        "Oil fell.\n\nGas rose.",
    ]


def test_the_price_of_lead_is_no_lead(read):
    assert read("a.csv", "Headline,Zinc,Lead\nZinc fell,2710,2050.5\n").texts == ["Zinc fell"]


def test_tab_separated_text_need_not_be_quoted(read):
    content = 'id\ttext\n1\t"Cut" holds, says OPEC\n2\t"Unclosed\n3\tOil fell\n'
    assert read("a.tsv", content).texts == ['"Cut" holds, says OPEC', '"Unclosed', "Oil fell"]


def test_one_column_of_headlines_may_hold_commas(read):
    assert read("a.csv", "Headline\nOil up, gas down\n").texts == ["Oil up, gas down"]


def test_quotes_that_would_take_quadratic_time_end_the_file(read):
    reading = read("a.csv", "id,text\n1,Good\n" + 'x","y\n' * 3000)
    assert reading.texts == ["Good"]
    assert "too many quotes" in reading.refused[-1][1]


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.text('ab ,;\t|"\r\né', max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_text_survives_a_csv_file(read, endings, separator):
    texts = [f"Oil{ending}" for ending in endings]
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert read("a.csv", content.getvalue()).texts == texts
