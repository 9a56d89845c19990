import gzip
import json
import re
from base64 import b64decode

import pytest

from crudeoil_ee.cli import found_events
from crudeoil_ee.cli.main import main
from crudeoil_ee.errors import UserError
from crudeoil_ee.web.report import Report, limit
from tests.web.builders import document, news, write_extracted


def triggers(page):
    compressed = re.search(r'id="index">([^<]+)', page.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(compressed)))["rows"]["trigger"]


def test_news_and_extracted_files_make_one_report_despite_a_bad_record(tmp_path, capsys):
    folder, page = tmp_path / "news", tmp_path / "report.html"
    folder.mkdir()
    write_extracted(folder / "a.jsonl", document("[Oil|ITEM] [zigzagged|UP]."))
    (folder / "b.jsonl").write_text('{"text": "Brent fell 2% to $71.20 a barrel."}\n{"text": 5}\n')
    assert main(["report", str(folder), "-o", str(page)]) == 1
    assert triggers(page) == ["zigzagged", "fell"]
    assert "b.jsonl, line 2" in capsys.readouterr().err


def test_a_failed_run_keeps_the_earlier_report(tmp_path, capsys):
    events, page = tmp_path / "events.jsonl", tmp_path / "report.html"
    command = [
        "report",
        write_extracted(events, document("[Oil|ITEM] [rose|UP].")),
        "-o",
        str(page),
    ]
    assert main(command) == 0
    events.write_text(events.read_text() + '{"text": "cut sho')
    assert main(command) == 2
    assert "line 2" in capsys.readouterr().err
    assert triggers(page) == ["rose"]


def test_a_saved_article_is_never_overwritten(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "report.html").write_text("<p>Brent fell.</p>")
    assert main(["report", "report.html"]) == 2
    assert "is also an input" in capsys.readouterr().err
    assert (tmp_path / "report.html").read_text() == "<p>Brent fell.</p>"


def test_too_many_events_are_refused_before_any_is_parsed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(limit, "MAX_EVENTS", 6)
    documents = news()
    documents[0].meta = {"earlier": documents[2].to_dict()}
    page = tmp_path / "report.html"
    command = ["report", write_extracted(tmp_path / "events.jsonl", *documents), "-o", str(page)]
    assert main([*command, "--min-confidence", "0.7"]) == 0
    assert len(triggers(page)) == 6
    monkeypatch.delattr(found_events, "extracted_documents")
    assert main(command) == 2
    assert "up to 6 events" in capsys.readouterr().err
    with pytest.raises(UserError, match="up to 6 events"):
        Report(documents)
