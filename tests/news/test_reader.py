import bz2
import gzip
import io
import lzma
import sys
import tracemalloc
from pathlib import Path

import orjson
import pytest

from crudeoil_ee.document import MAX_CHARACTERS, Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news import read_news, source
from crudeoil_ee.news.extracted import is_extracted, read_extracted


def test_a_text_file_keeps_its_own_characters_and_gives_its_date(read):
    text = "Title: Oil slips\r\nDate: Oct 15, 2024\r\n\r\n  News, in brief: Brent fell.\r\n"
    assert read("slips.txt", text).articles == [("slips", "2024-10-15", text)]


@pytest.mark.parametrize("as_given", [str, Path])
def test_one_path_needs_no_list(tmp_path, monkeypatch, as_given):
    monkeypatch.chdir(tmp_path)
    Path("oil.txt").write_text("Oil fell.")
    assert [document.text for document in read_news(as_given("oil.txt"))] == ["Oil fell."]


def test_prose_is_not_taken_for_a_table(read):
    text = "News, in brief\nOil fell, traders said\n"
    assert read("a.txt", text).texts == [text]
    assert read("a.txt", format="lines").texts == text.splitlines()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, bz2.compress])
@pytest.mark.parametrize("content", [b"Oil fell", b'{"text": "Oil fell"}', b"n,text\n1,Oil fell"])
def test_standard_input_is_known_by_its_content(read, monkeypatch, pack, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(content))))
    assert read("-").texts == ["Oil fell"]


@pytest.mark.parametrize("line", [b'{"id": %d, "text": "Oil fell"}\n', b"%d,Oil fell\n"])
def test_a_download_that_is_cut_short_gives_what_came(read, line):
    name, header = ("a.jsonl.gz", b"") if line.startswith(b"{") else ("a.csv.gz", b"id,text\n")
    compressed = gzip.compress(header + b"".join(line % number for number in range(3000)))
    reading = read(name, compressed[: len(compressed) // 2])
    assert 1000 < len(reading.documents) < 3000
    assert set(reading.texts) == {"Oil fell"}
    assert "cut short" in reading.refused[0][1]


def test_a_folder_is_read_in_order_and_a_bad_file_does_not_stop_it(read):
    files = {
        "b.txt": b"second",
        "a/x.TXT.gz": gzip.compress(b"first"),
        "c.csv": b"left,right\n1,2\n",
        "d-up-2.5-pct": b"third",
        "empty.txt": b"",
        "photo.png": b"\x89PNG",
        ".hidden.txt": b"no",
        "~$open.xlsx": b"no",
    }
    Path("news/a").mkdir(parents=True)
    Path("news/a/loop").symlink_to("..")
    for name, content in files.items():
        Path("news", name).write_bytes(content)
    reading = read("news")
    assert reading.texts == ["first", "second", "third"]
    assert [refusal.file for refusal in reading.refusals] == ["news/photo.png", "news/c.csv"]
    assert reading.remarks[-1] == "news/empty.txt: no articles in it"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"%PDF-1.7 words", "not a PDF that can be read"),
        (b"\x89PNG\r\n\x1a\n\0\0", "image/png"),
        (b"7z\xbc\xaf\x27\x1c\0", "7z"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word 97"),
        (b"\xd0\xcf\x11\xe0" + "__substg1.0".encode("utf-16-le"), "Outlook message"),
        (b"%!PS-Adobe-3.0", "PostScript"),
        (bytes(range(256)), "neither text nor"),
    ],
)
def test_what_is_not_read_is_named(read, content, message):
    with pytest.raises(UserError, match=message):
        read("a.bin", content)


def test_control_characters_do_not_make_a_text_binary(read):
    assert read("a.txt", "\x1b[32mOil fell\x1b[0m").texts == ["Oil fell"]


def test_the_longest_document_is_read_and_a_longer_one_refused(read):
    reading = read("a.csv", f"text\n{'a' * MAX_CHARACTERS}\n{'a' * (MAX_CHARACTERS + 1)}\nb\n")
    assert list(map(len, reading.texts)) == [MAX_CHARACTERS, 1]
    assert "past the limit of 5,000,000" in reading.refused[0][1]


def test_a_line_without_end_is_not_held(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORD", 100)
    reading = read("a.jsonl", '{"text": "Oil fell"}\n' + "a" * 200)
    assert reading.texts == ["Oil fell"]
    assert "line 2 is past the limit" in reading.refused[0][1]


@pytest.mark.parametrize(
    ("name", "start", "item", "end"),
    [
        ("a.csv", "id,text\n", "1,%s\n", ""),
        ("a.jsonl", "", '{"text": "%s"}\n', ""),
        ("a.json", '{"articles": [', '{"text": "%s"},', '"last"]}'),
    ],
)
def test_a_large_file_is_streamed_with_its_progress(tmp_path, name, start, item, end):
    (tmp_path / name).write_text(start + item % ("Oil fell. " * 2000) * 2000 + end)
    shares = []
    tracemalloc.start()
    count = sum(1 for _ in read_news([tmp_path / name], notify=len, progress=shares.append))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count >= 2000
    assert peak < (tmp_path / name).stat().st_size / 2
    assert shares == sorted(shares)
    assert (shares[1000], shares[-1]) == pytest.approx((0.5, 1), abs=0.02)


def holds_events(path):
    with source.open_source(str(path)) as opened:
        return is_extracted(opened)


def test_extracted_documents_are_told_from_news_and_read_back(tmp_path):
    document, path = Document("Oil fell", "a1", "2024-10-15"), tmp_path / "a.jsonl.gz"
    line = orjson.dumps(document.to_dict()) + b"\n"
    path.write_bytes(gzip.compress(line * 2))
    assert holds_events(path)
    assert list(read_extracted(path)) == [document] * 2
    path.write_bytes(line + b'{"text": "Oil fell"}\n')
    with pytest.raises(UserError, match="line 2: not an extracted document"):
        list(read_extracted(path))
    path.write_bytes(b'{"text": "Oil fell"}\n')
    assert not holds_events(path)
