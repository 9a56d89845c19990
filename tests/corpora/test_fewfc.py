import json

import pytest

from crudeoil_ee.corpora.fewfc import FewFC
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Sentence
from crudeoil_ee.errors import UserError


def test_a_line_is_a_document_whose_arguments_are_its_entities(corpora):
    first, second = load_documents("fewfc:train_base")
    assert (first.id, first.sentences) == ("a", [Sentence(0, len(first.text))])
    assert [(e.type, e.trigger.text) for e in first.events] == [("收购", "收购")] * 2
    assert [(a.role, a.text) for a in first.events[1].arguments] == [
        ("sub-org", "风筝公司"),
        ("obj-org", "竹竿厂"),
        ("obj-org", "纸坊"),
    ]
    assert [e.text for e in first.entities] == ["风筝公司", "绳索厂", "竹竿厂", "纸坊"]
    assert {e.type for e in first.entities} == {"ARGUMENT"}
    assert not second.events and second.layers == {"all_entities", "events"}


def test_a_file_is_read_by_its_path_whatever_its_line_ends(corpora, tmp_path):
    content = (corpora / "fewfc/original/train_base.json").read_bytes()
    (tmp_path / "mine.jsonl").write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert load_documents(str(tmp_path / "mine.jsonl")) == load_documents("fewfc:train_base")


def test_wrong_spans_are_mended_or_counted(tmp_path):
    def event(*mentions):
        return {
            "type": "投资",
            "mentions": [{"role": r, "word": w, "span": [0, 1]} for r, w in mentions],
        }

    events = [event(("trigger", "投资"), ("obj", "茶园")), event(("sub", "纸"))]
    path = tmp_path / "odd.json"
    path.write_text(json.dumps({"id": 1, "content": "纸坊投资竹林", "events": events}))
    reader = FewFC(path)
    (document,) = reader.whole()
    assert [(e.trigger.start, e.arguments) for e in document.events] == [(2, [])]
    assert +reader.repairs == {
        "spans moved to match their word": 1,
        "mentions whose word is not in their sentence, dropped": 1,
        "events with no trigger, dropped": 1,
    }


def test_a_bad_line_is_named(corpora):
    with (corpora / "fewfc/original/dev_base.json").open("a") as file:
        file.write('{"id": "d", "conte')
    with pytest.raises(UserError, match=r"dev_base\.json, line 2"):
        load_documents("fewfc:dev_base")
