import json
import shutil
from pathlib import Path

import pytest

from crudeoil_ee import Extractor, UserError

STORED = Path(__file__).parents[2] / "fixtures/stored/format1/model"
FILES = ["model.json", "tagger.onnx", "events.onnx", "tokenizer.json"]
MANIFEST = json.loads((STORED / "model.json").read_bytes())
SCHEMA = MANIFEST["schema"]
DAMAGE = {
    "missing": Path.unlink,
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:500]),
    "swapped": lambda file: shutil.copy(file.with_name(FILES[FILES.index(file.name) - 1]), file),
}


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "model"))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_named(folder, name, damage):
    damage(folder / name)
    with pytest.raises(UserError, match=name):
        Extractor.load(folder)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("schema", {}, '"schema"'),
        ("schema", SCHEMA | {"entity_types": [[]]}, '"schema"'),
        ("schema", SCHEMA | {"role_types": {}}, '"schema"'),
        ("schema", SCHEMA | {"entity_types": ["DATE"]}, "number of labels"),
        ("schema", SCHEMA | {"role_types": SCHEMA["role_types"] | {"X": []}}, "number of labels"),
        ("language", ["en"], '"language"'),
        ("window", "120", '"window"'),
        ("window", 1, '"window"'),
        ("link_threshold", None, '"link_threshold"'),
        ("calibration", [1.0], '"calibration"'),
        ("calibration", [float("nan"), 0], '"calibration"'),
        ("transitions", {"entities": [[0.0]]}, '"transitions"'),
        ("sha256", "abc", '"sha256"'),
        ("format", "1", "damaged"),
    ],
)
def test_a_wrong_key_of_the_manifest_is_named(folder, key, value, message):
    (folder / "model.json").write_text(json.dumps(MANIFEST | {key: value}))
    with pytest.raises(UserError, match=message):
        Extractor.load(folder)


def test_triggers_under_the_threshold_are_no_events(folder):
    text = json.loads((STORED.parent / "events.jsonl").read_text("utf-8").splitlines()[0])["text"]
    confidences = sorted(event.confidence for event in Extractor.load(folder)(text).events)
    threshold = {"format": 2, "least_confidence": confidences[-1]}
    (folder / "model.json").write_text(json.dumps(MANIFEST | threshold))
    assert confidences[0] < confidences[-1]
    assert {event.confidence for event in Extractor.load(folder)(text).events} == {confidences[-1]}
