import pytest

from crudeoil_ee.errors import UserError

LINE = "OPEC’s “deep” cut failed, and Brent fell 2% on Tuesday, traders in London said."
FEED = '<rss version="2.0"><channel><item><title>{}</title></item>\n</channel></rss>'
FORMS = {
    "a.txt": "{}\n",
    "a.csv": 'text\n"{}"',
    "a.html": "<html><head><meta charset=utf-8></head><body><article><p>{}</p></article>\n</html>",
    "a.rss": FEED,
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("stray", [b"\xa3", b"\x81", b"\xff"])
def test_utf8_with_a_stray_byte_is_never_garbled(read, name, stray):
    content = FORMS[name].format(LINE).encode()
    assert read(name, content).texts[0].strip() == LINE
    with pytest.raises(UserError, match=f"line 2 has a byte that is not .0x{stray.hex().upper()}"):
        read(name, content.replace(b"\n", b"\n" + stray))


def test_the_advised_option_reads_every_other_row(read):
    reading = read("a.csv", f"text\n{LINE}\n".encode() + b"At \xa355\n", encoding="utf-8")
    assert (reading.texts, reading.refused[0][0]) == ([LINE], "row 3")


@pytest.mark.parametrize("name", ["a.html", "a.rss"])
def test_the_advised_option_reads_a_page_or_feed(read, name):
    content = FORMS[name].format(LINE).encode().replace(b"failed", b"failed\xa3")
    assert read(name, content, encoding="utf-8").texts[0].startswith("OPEC’s “deep” cut failed")


def test_utf8_far_into_a_windows_file_ends_it(read):
    rows = f"{LINE * 100}\n" * 150
    reading = read("a.csv", f"text\n{rows}".encode("cp1252") + rows.encode())
    assert set(reading.texts) == {LINE * 100}
    assert "it holds UTF-8" in reading.refused[0][1]


@pytest.mark.parametrize("text", [LINE, "NESTLÉ’S “café” costs £5 – or €6…", "São Tomé’s “Åland”"])
def test_windows_text_is_not_taken_for_a_mixture(read, text):
    text += " “Oil” fell."
    assert read("a.txt", text.encode("cp1252")).texts == [text]


def test_a_sound_feed_keeps_its_own_encoding(read):
    assert read("a.rss", FEED.format(LINE), encoding="cp1252").texts == [LINE]
