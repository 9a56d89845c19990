"""Each file of fixtures/news/cases stands for a way in which news is saved."""

from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "fixtures/news/cases"
BRENT = "Brent crude fell 2% to $71.20 a barrel on Tuesday."
STOCKS = "U.S. crude inventories rose by 3 million barrels last week."
REPORT = "Brent falls 2% on Tuesday\n\nU.S. crude inventories rose by 5 million barrels last week."
NOON = "2024-10-15T12:30:00+00:00"
SENT = "2024-10-15T10:32:00+00:00"
OIL = ("2024-05-14", "Oil slips\n\nBrent fell 2% on Monday.")
GOLD = ("2024-05-21", "Gold gains\n\nGold rose 1% on Monday.")
MAIL = (
    "Oil wrap\n\nIn a volatile session in London on Tuesday, Brent crude futures fell to $71.20 a "
    f"barrel. OPEC won’t cut output. {STOCKS}"
)
ARTICLES = {
    "articles.db": [("2024-10-15", BRENT), ("2024-11-05", STOCKS)],
    "articles.zip": [(None, BRENT)],
    "base64.eml": [(SENT, MAIL)],
    "by-day.json": [("2024-05-14", "Copper rose 2%"), ("2024-05-15", "Copper fell 1%")],
    "details-column.csv": [("2024-10-15", f"Oil market wrap\n\n{BRENT}")],
    "factiva.txt": [OIL, GOLD],
    "factiva.xml": [("2024-05-14", "Oil slips\n\nBrent fell 2%.")],
    "guardian.json": [(NOON, REPORT)],
    "headline-column.csv": [("2024-05-14", "Corn prices jump 5%\n\nTraders met in the morning.")],
    "jsonfeed.json": [(NOON, REPORT)],
    "lead-and-body.csv": [("2024-10-15", f"Oil market wrap\n\n{BRENT}\n\n{STOCKS}")],
    "many-articles.txt": [
        ("2024-01-16", f"Oil slides\n\n{BRENT}"),
        ("2024-11-05", "Oil gains\n\nWTI rose 43 cents to $70.10 a barrel on Monday."),
    ],
    "markup.json": [
        ("2024-05-14", "Brent falls 2% on weak demand - Daily Barrel"),
        ("2024-05-14", "Close\n\nThe S&P 500 fell 1%.\n\nWTI rose 3%."),
    ],
    "newsapi-error.json": [],
    "newsapi-removed.json": [(NOON, "Brent falls 2%\n\nBrent fell 2%.")],
    "newsdata.json": [(NOON, REPORT)],
    "nexis.csv": [("2024-10-15", f"Oil slides\n\n{BRENT}")],
    "nexis.txt": [OIL, GOLD],
    "nyt.json": [("2024-05-14T10:00:00+00:00", OIL[1])],
    "quoted-printable.eml": [(SENT, MAIL)],
    "two-parts.eml": [(SENT, f"Oil wrap\n\n{BRENT}")],
    "wordpress.json": [("2024-10-15T10:00:00", f"Oil slides\n\n{BRENT}")],
}
DATES = {
    "articles.tar.gz": ["2024-10-15", "2024-11-05"],
    "date-and-time.csv": ["2024-10-15T09:32:00", "2024-10-15T16:45:00"],
    "digest.html": [f"2024-10-{day}" for day in range(11, 15)],
    "list-page.html": [f"2024-05-{day}" for day in range(13, 16)],
    "merged-date.xlsx": ["2024-10-15"] * 2,
    "odd-dates.csv": ["2019-01-04", "2019-01-05", None, None, "2019-01-05T15:00:00", "2019-01-05"],
    "one-ambiguous-date.csv": ["2024-10-15", None, "2024-10-16", "2024-10-17"],
    "pandas-day.json": ["2024-10-15"],
    "relative-date.txt": [None],
    "time-column.csv": ["2024-05-14"],
    "time-forms.csv": [
        f"2024-05-14T{t}" for t in ("17:00:00-07:00", "20:30:00+00:00", "14:55:00-05:00")
    ],
    "time-narrow-space.csv": ["2019-01-07T16:00:00-05:00"] * 2,
    "time-two-spaces.csv": ["2024-05-14T20:15:00-04:00"] * 2,
    "time-zones.csv": ["2019-01-07T14:00:00-06:00", "2019-07-08T14:00:00-05:00"],
    "wire-header": ["2024-05-14T20:11:00-04:00"],
    "year-0201.csv": ["2024-05-14", None],
}
PARTS = {
    "article-with-table.txt": [BRENT, "OPEC cut output", "Rig count"],
    "article.rtf": ["Oil slides\n\n", "€65.20", "won’t cut", "didn’t raise"],
    "newsapi-cut.json": ["rose by 5 million barrels", "fell 54 cents to…"],
    "split-body.html": ["Saudi Arabia raised", "WTI rises 43", "OPEC cut", "Urals fell 3%", STOCKS],
}


@pytest.mark.parametrize("name", ARTICLES)
def test_each_article_has_its_text_and_date(read, name):
    assert read(str(CASES / name)).dated == ARTICLES[name]


@pytest.mark.parametrize("name", DATES)
def test_each_article_is_read_and_an_undated_one_is_named(read, name):
    reading = read(str(CASES / name))
    assert (reading.dates, reading.refused) == (DATES[name], [])
    assert len(reading.warnings) == DATES[name].count(None)


@pytest.mark.parametrize("name", PARTS)
def test_one_article_has_each_of_its_parts_once(read, name):
    [text] = read(str(CASES / name)).texts
    assert [text.count(part) for part in PARTS[name]] == [1] * len(PARTS[name])
