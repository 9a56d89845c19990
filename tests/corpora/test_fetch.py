import io
import shutil
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from crudeoil_ee.corpora import fetch as fetch_module
from crudeoil_ee.corpora import files
from crudeoil_ee.corpora.catalogue import CORPORA
from crudeoil_ee.corpora.fetch import fetch, find_corpora
from crudeoil_ee.corpora.locations import load_documents, load_whole
from crudeoil_ee.errors import UserError


@pytest.fixture
def data(corpora, tmp_path, monkeypatch):
    monkeypatch.setenv("CRUDEOIL_DATA", str(tmp_path / "data"))
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def serve(monkeypatch):
    """Gives CrudeOilNews with its download on a loopback server."""
    monkeypatch.setenv("no_proxy", "*")
    answer = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_moved = self.path == "/archive.zip"
            self.send_response(302 if is_moved else answer["status"])
            self.send_header("Location", "/moved")
            self.send_header("Content-Length", 0 if is_moved else len(answer["body"]))
            self.end_headers()
            self.wfile.write(b"" if is_moved else answer["body"][: answer["cut"]])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def offer(body, *, status=200, cut=None):
            answer.update(body=body, status=status, cut=cut)
            address = f"http://127.0.0.1:{server.server_port}/archive.zip"
            return replace(CORPORA["crudeoilnews"], download=address)

        yield offer
        server.shutdown()


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def release(oil):
    oil.add("Gold-standard/a.json", oil.sentence("Diesel rose ."))
    oil.add("Gold-standard/Test Set_ADJ/b.json", oil.sentence("Petrol fell ."), split="test")
    (oil.folder / "LICENSE").write_text("Terms.")
    (oil.folder / "notebook.py").write_text("")
    found = (file for file in oil.folder.rglob("*") if file.is_file())
    return {f"Corpus-9fa4/{file.relative_to(oil.folder)}": file.read_bytes() for file in found}


def test_a_download_is_unpacked_with_its_licence(data, serve, release):
    assert fetch(serve(zipped(release)))
    kept = sorted(path.name for path in (data / "crudeoilnews").iterdir())
    assert kept == ["LICENSE", "annotations", "splits.json"]
    assert [d.text for d in load_documents("crudeoilnews:test")] == ["Petrol fell"]
    assert not fetch(serve(b"", status=500))


@pytest.mark.parametrize(
    ("answer", "message"),
    [({"status": 404}, "could not be downloaded.*--from PATH"), ({"cut": 300}, "cut short")],
)
def test_a_failed_download_leaves_nothing(data, serve, release, answer, message):
    with pytest.raises(UserError, match=message):
        fetch(serve(zipped(release), **answer))
    assert not any(data.iterdir())


def test_a_download_that_lacks_an_article_leaves_nothing(data, serve, release):
    del release["Corpus-9fa4/annotations/Gold-standard/a.json"]
    with pytest.raises(UserError, match=r"taken: crudeoilnews/annotations/.*a\.json is missing"):
        fetch(serve(zipped(release)))
    assert not any(data.iterdir())


@pytest.mark.parametrize("module", [fetch_module, files])
def test_a_corpus_past_the_limit_is_refused(data, serve, release, monkeypatch, module):
    monkeypatch.setattr(module, "MAX_BYTES", 500)
    with pytest.raises(UserError, match="500 bytes"):
        fetch(serve(zipped(release)))
    assert not any(data.iterdir())


@pytest.mark.parametrize("name", ["../out/wiki.xml", "a\\..\\..\\wiki.xml", "{tmp}/out/wiki.xml"])
def test_an_archive_that_points_outside_is_refused(data, tmp_path, name):
    (tmp_path / "bad.zip").write_bytes(zipped({name.format(tmp=tmp_path): "<a/>"}))
    with pytest.raises(UserError, match="outside its folder"):
        fetch(CORPORA["wikipedia-szeged"], tmp_path / "bad.zip")
    assert not any(data.iterdir()) and not (tmp_path / "out").exists()


def test_a_link_in_an_archive_is_not_followed(corpora, data, tmp_path):
    link = tarfile.TarInfo("wiki.xml")
    link.type, link.linkname = tarfile.SYMTYPE, str(corpora / "wikipedia-szeged/wiki.xml")
    with tarfile.open(tmp_path / "links.tar", "w") as archive:
        archive.addfile(link)
    with pytest.raises(UserError, match=r"no file like wiki\.xml"):
        fetch(CORPORA["wikipedia-szeged"], tmp_path / "links.tar")


@pytest.mark.parametrize("name", [name for name in CORPORA if name != "crudeoilnews"])
@pytest.mark.parametrize("packing", [None, "xztar", "zip"])
def test_a_local_copy_reads_as_its_source_does(corpora, data, tmp_path, name, packing):
    source = corpora / name
    expected = [(d.id, d.text, d.events) for d in load_whole(str(source))]
    for file in source.rglob("*.*"):
        file.chmod(0o555)
    if packing:
        source = tmp_path / shutil.make_archive(tmp_path / "release", packing, corpora, name)
    fetch(CORPORA[name], source)
    assert [(d.id, d.text, d.events) for d in load_whole(name)] == expected
    assert all(path.stat().st_mode & 0o200 for path in data.rglob("*"))


def test_an_archive_that_is_cut_short_is_refused(corpora, data, tmp_path):
    archive = tmp_path / shutil.make_archive(tmp_path / "cut", "gztar", corpora, "sfu-review")
    archive.write_bytes(archive.read_bytes()[:-10])
    with pytest.raises(UserError, match="cut short"):
        fetch(CORPORA["sfu-review"], archive)
    assert not any(data.iterdir())


def test_a_damaged_corpus_is_neither_called_whole_nor_replaced(corpora, data):
    (data / "socc").mkdir()
    (data / "socc/notes.txt").write_text("mine")
    with pytest.raises(UserError, match=r"Move .*socc away"):
        fetch(CORPORA["socc"], corpora / "socc")
    assert [path.name for path in (data / "socc").iterdir()] == ["notes.txt"]


def test_a_corpus_with_no_download_says_what_to_supply(data):
    with pytest.raises(UserError, match=r"your own articles.*fetch news --from PATH"):
        fetch(CORPORA["news"])


def test_corpora_are_found_below_a_parent(tmp_path):
    for name in ("checkout/annotations", "more/wikipedia-conll2010-processed", "socc/news", "misc"):
        (tmp_path / name).mkdir(parents=True)
    assert find_corpora(tmp_path) == {
        "crudeoilnews": tmp_path / "checkout",
        "socc": tmp_path / "socc",
        "wikipedia-conll2010": tmp_path / "more/wikipedia-conll2010-processed",
    }
