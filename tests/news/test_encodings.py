import pytest

LINE = "OPEC’s “deep” cut failed, and Brent fell 2% on Tuesday, traders in London said."
FEED = '<rss version="2.0"><channel><item><title>{}</title></item>\n</channel></rss>'
FORMS = {
    "a.txt": "{}\n",
    "a.csv": 'text\n"{}"',
    "a.html": "<html><head><meta charset=utf-8></head><body><article><p>{}</p></article>\n</html>",
    "a.rss": FEED,
}


@pytest.mark.parametrize("name", FORMS)
def test_utf8_with_a_stray_byte_is_read_whole(read, name):
    content = FORMS[name].format(f"{LINE} At £55.").encode()
    for saved in (content, content.replace("£".encode(), b"\xa3")):
        assert read(name, saved).texts[0].strip() == f"{LINE} At £55."


@pytest.mark.parametrize("charset", ["gbk", "windows-1251"])
def test_a_page_or_feed_has_the_encoding_that_it_declares(read, charset):
    title = {"gbk": "油价大跌", "windows-1251": "Нефть дорожает"}[charset]
    feed = f'<?xml version="1.0" encoding="{charset}"?>{FEED.format(title)}'
    page = FORMS["a.html"].replace("utf-8", charset).format(f"{title}. {LINE}")
    assert read("a.rss", feed.encode(charset)).texts == [title]
    assert read("a.html", page.encode(charset)).texts == [f"{title}. {LINE}"]


def test_a_given_encoding_reads_every_other_row(read):
    reading = read("a.csv", f"text\n{LINE}\n".encode() + b"At \xa355\n", encoding="utf-8")
    assert (reading.texts, reading.refused[0][0]) == ([LINE], "row 3")


@pytest.mark.parametrize("name", ["a.html", "a.rss"])
def test_a_given_encoding_reads_a_page_or_feed(read, name):
    content = FORMS[name].format(LINE).encode().replace(b"failed", b"failed\xa3")
    assert read(name, content, encoding="utf-8").texts[0].startswith("OPEC’s “deep” cut failed")


def test_a_windows_file_and_a_utf8_file_may_be_joined(read):
    rows = f'"{LINE * 100}"\n' * 150
    reading = read("a.csv", f"text\n{rows}".encode("cp1252") + f'"{LINE * 100}"'.encode())
    assert reading.texts == [LINE * 100] * 151


@pytest.mark.parametrize("text", [LINE, "NESTLÉ’S “café” costs £5 – or €6…", "São Tomé’s “Åland”"])
def test_windows_text_is_not_taken_for_a_mixture(read, text):
    text += " “Oil” fell."
    assert read("a.txt", text.encode("cp1252")).texts == [text]
