import json

import pytest

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats import json_stream

RECORDS = [
    {"id": 1, "title": "Oil slips", "text": "Brent fell 2%.", "published": "2024-10-15"},
    {"id": 2, "title": "Stocks drop", "text": None, "published": None},
]
ARTICLES = [("1", "2024-10-15", "Oil slips\n\nBrent fell 2%."), ("2", None, "Stocks drop")]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SAVED = {
    "lines": LINES,
    "lines with a byte-order mark": LINES.encode("utf-8-sig"),
    "PowerShell's lines": LINES.replace("\n", "\r\n").encode("utf-16"),
    "array": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "trailing comma": json.dumps(RECORDS)[:-1] + ",]",
    "one after another": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "NaN for null": json.dumps(RECORDS).replace("null", "NaN"),
    "wrapped": json.dumps({"status": "ok", "total": 12.5, "articles": RECORDS}),
    "wrapped twice": json.dumps({"response": {"docs": RECORDS}}, indent=1),
    "under any key": json.dumps({"oil": RECORDS}),
    "a page a line": "".join(json.dumps({"articles": [r]}) + "\n" for r in RECORDS),
    "by id": json.dumps({record["id"]: record for record in RECORDS}),
    "by column": json.dumps({k: dict(enumerate(r[k] for r in RECORDS)) for k in RECORDS[0]}),
    "split": json.dumps({"columns": [*RECORDS[0]], "data": [[*r.values()] for r in RECORDS]}),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "unnamed"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_usual_shape_gives_the_same_articles(read, name, content):
    reading = read(name, content)
    assert (reading.articles, reading.refused) == (ARTICLES, [])


@pytest.mark.parametrize("size", range(1, 12))
def test_the_buffer_may_end_anywhere(read, monkeypatch, size):
    monkeypatch.setattr(json_stream, "_READ_AHEAD", size)
    assert read("a.json", SAVED["wrapped"]).articles == ARTICLES


def test_an_article_with_lists_in_it_is_one_article(read):
    article = {"items": [{"title": "A photo"}], "headline": "Oil slips", "Body": "Brent fell."}
    for ordered in (article, dict(reversed(article.items()))):
        assert "Oil slips\n\nBrent fell." in read("a.json", json.dumps(ordered)).texts


def test_a_news_service_export_falls_back_on_its_summary_and_loses_its_cut_mark(read):
    records = [
        {"title": "A", "description": "Why it fell", "content": "Oil fell… [+310 chars]"},
        {"title": "C", "description": "D", "content": None},
    ]
    records = [record | {"source": {"id": "wire", "name": "Wire"}} for record in records]
    reading = read("a.json", json.dumps(records), keep=("source.name",))
    assert reading.articles == [(None, None, "A\n\nOil fell…"), (None, None, "C\n\nD")]
    assert reading.documents[0].meta == {"source.name": "Wire"}
    assert "cut texts short" in reading.remarks[-1]


@pytest.mark.parametrize(
    ("cut", "kept"),
    [
        ("Brent fell 54 cents to $7… [+20 chars]", "Brent fell 54 cents to…"),
        ("Output rose by 500,000 barrels per d… [+20 chars]", "Output rose by…"),
        ("Stocks rose by 5 mil [&hellip;]", "Stocks rose by…"),
        ("Brent fell to $71.2...", "Brent fell to…"),
        ("Brent fell 2% and tra… [+20 chars]", "Brent fell 2% and tra…"),
        ("Brent fell 2%...", "Brent fell 2%..."),
    ],
)
def test_no_figure_is_taken_from_the_end_of_a_cut_text(read, cut, kept):
    assert read("a.json", json.dumps([{"content": cut}])).texts == [kept]


@pytest.mark.parametrize(
    "value",
    [
        {"2024-05-14": ["Oil fell"]},
        {"2024-05-14": [{"title": "Oil fell"}]},
        {"oil": {"May 14, 2024": {"title": "Oil fell"}}},
        {"date": "2024-05-14", "articles": [{"title": "Oil fell"}]},
        [{"date": "2024-05-14", "news": [{"title": "Oil fell"}]}],
        {"date": "2024-06-01", "articles": [{"title": "Oil fell", "published": "2024-05-14"}]},
        {"hits": {"hits": [{"_source": {"title": "Oil fell", "date": {"$date": "2024-05-14"}}}]}},
    ],
)
def test_an_article_has_its_own_day_or_else_its_groups(read, value):
    assert read("a.json", json.dumps(value)).dated == [("2024-05-14", "Oil fell")]


@pytest.mark.parametrize(
    "reply",
    [
        {"status": "error", "results": {"message": "Invalid key", "code": "401"}},
        {"response": {"status": "error", "message": "Invalid key"}},
        {"fault": {"faultstring": "Invalid key"}},
        {"code": "rest_forbidden", "message": "Invalid key", "data": {"status": 401}},
    ],
)
def test_an_error_reply_is_no_article(read, reply):
    reading = read("a.json", json.dumps(reply))
    assert reading.texts == []
    assert reading.refused[0][1].endswith('error reply: "Invalid key"')


def test_a_dumped_document_keeps_the_text_that_its_offsets_point_into(read):
    text = "S&amp;P\u200b fell <b>2%</b> to 5..."
    assert read("a.jsonl", json.dumps(Document(text).to_dict())).texts == [text]


def test_each_bad_line_is_refused_alone(read):
    deep = '{"text": "x", "a": ' + "[" * 101 + "]" * 101 + "}"
    bad = ['{"text": "cut', "7", '{"text": 7}', '{"other": 1}', deep, "[" * 100_000]
    reading = read("a.jsonl", "\n".join([*bad, '{"body": "Good \\ud83d"}']))
    assert reading.texts == ["Good \ufffd"]
    causes = ["not valid JSON", "an object", "not text", "no column", "nested", "nested"]
    for number, (refused, cause) in enumerate(zip(reading.refused, causes, strict=True), 1):
        assert refused[0] == f"line {number}"
        assert cause in refused[1]


def test_an_array_that_is_cut_short_gives_its_first_articles(read):
    reading = read("a.json", json.dumps(RECORDS, indent=1)[:-30])
    assert reading.articles == ARTICLES[:1]
    assert "line 11 is not valid JSON" in reading.refused[0][1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[" * 100_000, "nested past the limit"),
        ('[{"a": 1, "b": 2}]', 'The columns are: "a", "b"'),
        ('{"text": "a", "body": "b"}\n' * 3, "--text-column"),
        ("oil fell", "not valid JSON"),
    ],
)
def test_a_file_with_nothing_to_read_is_an_error(read, content, message):
    with pytest.raises(UserError, match=message):
        read("a.json", content)


def test_column_names_of_any_kind_are_read(read):
    content = '{"columns": [["a", "b"], "text"], "data": [[1, "Oil fell"]]}'
    assert read("a.json", content).texts == ["Oil fell"]


@pytest.mark.parametrize("extra", [[[0, 14]], [{"start": 0}], 3, {"count": 1}])
def test_an_extra_that_is_no_text_costs_the_article_nothing(read, extra):
    record = {"text": "Brent fell 2%.", "sentences": extra, "lead": extra}
    assert read("a.jsonl", json.dumps(record)).texts == ["Brent fell 2%."]
