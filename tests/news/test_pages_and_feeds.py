import pytest

from crudeoil_ee.errors import UserError

PARAGRAPHS = [
    "Brent fell 2% to $71.20 a barrel on Tuesday, as traders weighed OPEC’s latest outlook and "
    "a run of weak figures from the largest importers.",
    "Stocks at the main storage hub rose for a third week, and refiners said that they would "
    "bring their autumn maintenance forward by several days.",
]
PAGE = """<!DOCTYPE html><html><head><meta charset="{charset}"><title>Oil slips | Wire</title>{head}
</head><body><header><h1>Wire</h1><span class="date">1 January 2030</span></header>
<nav><ul><li><a href="/">Home</a></li><li><a href="/gold">Gold rises 5%</a></li></ul></nav>
<article><h1>Oil slips</h1>{byline}<p>{0}</p><p>{1}</p></article>
<aside><time datetime="2029-01-01">Copper fell 9%</time></aside>
<footer>All rights reserved</footer><script>var price = "rose";</script></body></html>"""


def page(head="", byline="", charset="utf-8"):
    return PAGE.format(*PARAGRAPHS, head=head, byline=byline, charset=charset).encode(charset)


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_page_gives_its_article_alone(read, charset):
    text = "\n\n".join(["Oil slips", *PARAGRAPHS])
    assert read("slips.html", page(charset=charset)).articles == [("slips", None, text)]


@pytest.mark.parametrize(
    "place",
    [
        {"head": '<meta property="article:published_time" content="2024-10-15">'},
        {"head": '<script type="application/ld+json">{"datePublished": "2024-10-15"}</script>'},
        {"byline": '<time datetime="2024-10-15">Today</time>'},
        {"byline": '<span class="byline">By the desk - Oct 15, 2024</span>'},
    ],
)
def test_a_page_gives_its_own_date(read, place):
    assert read("a.html", page(**place)).dates == ["2024-10-15"]


def test_a_page_with_no_article_is_refused(read):
    with pytest.raises(UserError, match="no article"):
        read("a.html", "<html><body><script>load()</script></body></html>")


RSS = """<?xml version="1.0"?><rss version="2.0"><channel><title>Wire</title>
<item><title>Oil &amp; gas slip</title><guid isPermaLink="false">a1</guid>
<pubDate>Tue, 15 Oct 2024 01:00:00 +0800</pubDate>
<description><![CDATA[<p>Brent <b>fell</b> 2%.</p><script>x()</script>
<p>Gas held.</p>]]></description>
</item><item><title>Stocks drop</title></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Wire</title>
<entry><title>Oil &amp; gas slip</title><id>a1</id><updated>2024-10-15T01:00:00+08:00</updated>
<summary>Short</summary><content type="html">Brent fell 2%.&lt;br&gt;Gas held.</content></entry>
<entry><title>Stocks drop</title></entry></feed>"""
ITEMS = [
    ("a1", "2024-10-15T01:00:00+08:00", "Oil & gas slip\n\nBrent fell 2%.\n\nGas held."),
    (None, None, "Stocks drop"),
]


@pytest.mark.parametrize("name", ["a.xml", "unnamed"])
@pytest.mark.parametrize("content", [RSS, ATOM, RSS.replace("&amp;", "&")])
def test_a_feed_gives_each_item_as_plain_text(read, name, content):
    reading = read(name, content)
    assert (reading.articles, reading.refused) == (ITEMS, [])


def test_a_feed_that_is_cut_short_says_so(read):
    reading = read("a.rss", RSS[: RSS.index("<item><title>Stocks")])
    assert reading.articles == ITEMS[:1]
    assert "cut short" in reading.refused[0][1]


def test_a_feed_does_not_pull_in_other_files(read, tmp_path):
    (tmp_path / "private").write_text("hidden words")
    doctype = f'?>\n<!DOCTYPE rss [<!ENTITY x SYSTEM "{tmp_path}/private">]>\n'
    texts = read("a.rss", RSS.replace("?>", doctype, 1).replace("drop", "drop &x;")).texts
    assert texts[1].startswith("Stocks drop")
    assert "hidden" not in texts[1]


def test_xml_with_no_news_is_refused_with_its_elements(read):
    with pytest.raises(UserError, match='"prices", "price"'):
        read("a.xml", "<prices><price>71</price></prices>")


@pytest.mark.parametrize(
    "article",
    [
        "<row><date>2024-10-15</date><title>Oil slips</title><body>Brent fell.</body></row>",
        '<row date="2024-10-15" title="Oil slips" text="Brent fell."/>',
        '<nitf><head><date.issue norm="20241015"/></head><body><hedline><hl1>Oil slips</hl1>'
        "</hedline><body.content><p>Brent <org>fell</org>.</p></body.content></body></nitf>",
    ],
)
@pytest.mark.parametrize("count", [1, 2])
def test_xml_gives_each_element_that_is_named_like_an_article(read, article, count):
    reading = read("a.xml", f'<export xmlns="urn:news">{article * count}</export>')
    assert reading.dated == [("2024-10-15", "Oil slips\n\nBrent fell.")] * count


TEASERS = "".join(
    f'<article><h3><a href="/{day}">Copper fell</a></h3><time datetime="2020-01-0{day}"></time>'
    f"<p>Copper fell {day}% as smelters reported that their stocks had grown again over the long "
    "and quiet summer.</p></article>"
    for day in (1, 2)
)


@pytest.mark.parametrize("wrapper", ["article", "div"])
def test_a_split_body_is_whole_without_what_splits_it(read, wrapper):
    first, second = (f'<div class="story"><p>{text}</p></div>' for text in PARAGRAPHS)
    between = '<div class="ad-slot">Advertisement</div><p><a href="/gas">Gas rose 4%</a></p>'
    content = f"<{wrapper}><h1>Oil slips</h1>{first}{between}{second}</{wrapper}>{TEASERS}"
    assert read("a.html", content).dated == [(None, "\n\n".join(["Oil slips", *PARAGRAPHS]))]


@pytest.mark.parametrize(
    "form",
    [
        "<article><h1>{title}</h1><time datetime={day}></time><p>{text}</p></article>",
        '<div><h2>{title}</h2><span class="date">{day}</span><p>{text}</p></div>',
        "<h2>{title}</h2><p>{day}</p><p>{text}</p>",
    ],
)
def test_each_article_of_a_page_has_its_own_date(read, form):
    days = dict(zip(("2024-10-14", "2024-10-15"), PARAGRAPHS, strict=True))
    content = "".join(form.format(title="Oil", day=day, text=text) for day, text in days.items())
    expected = [(day, f"Oil\n\n{text}") for day, text in days.items()]
    assert read("a.html", f"<nav><a>Home</a></nav>{content}").dated == expected


def test_a_timeline_is_news_of_the_day_of_its_page(read):
    head = '<meta property="article:published_time" content="2024-10-15">'
    steps = "".join(f"<h2>Step</h2><p>May {n}, 2020</p><p>{PARAGRAPHS[n - 1]}</p>" for n in (1, 2))
    assert read("a.html", f"{head}<h1>Oil slips</h1>{steps}").dates == ["2024-10-15"]


@pytest.mark.parametrize("name", ["a.html", "a.xls"])
def test_a_page_that_is_a_table_is_read_by_row(read, name):
    table = "<table><tr><th>Date<th>Headline<tr><td>2024-10-15<td>Oil slips</table>"
    assert read(name, table).dated == [("2024-10-15", "Oil slips")]
