"""What users stored with a release must open in every later one. Never remake these files."""

import json
import shutil
from pathlib import Path

import pytest

from crudeoil_ee import Document, Extractor
from crudeoil_ee.scoring.comparison import Comparison

STORED = Path(__file__).parent.parent / "fixtures/stored/format1"


def records():
    return [json.loads(line) for line in (STORED / "events.jsonl").read_text("utf-8").splitlines()]


def test_json_lines():
    for record in records():
        assert record["events"]
        again = Document.from_dict(record).to_dict()
        for old, new in zip(record.pop("events"), again["events"], strict=True):
            assert new.items() >= old.items()
        assert again.items() >= record.items()


@pytest.mark.parametrize("name", ["model", "model.tar.gz"])
def test_models(name):
    stored = list(map(Document.from_dict, records()))
    scores = Comparison(stored, Extractor.load(STORED / name).pipe(stored)).scores
    assert [scores[name] for name in ("entity", "AC+", "link", "polarity_f1")] == [1, 1, 1, 1]


def test_a_format_2_model_folder(tmp_path):
    """It differs from format 1 in its manifest alone."""
    folder = shutil.copytree(STORED / "model", tmp_path / "model")
    shutil.copy(STORED.with_name("format2") / "model.json", folder)
    stored = list(map(Document.from_dict, records()))
    for document in stored:
        document.drop_events_below(0.44)
    assert Comparison(stored, Extractor.load(folder).pipe(stored)).scores["TC"] == 1
