"""`allennlp train` with our components: its folder, its earlier stages and its mistakes."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import _jsonnet
import pytest

from crudeoil_ee.settings import Settings
from crudeoil_ee.training.runner.configs import SETTINGS_FILE, evaluate
from crudeoil_ee.training.runner.run_folder import locked

ROOT = Path(__file__).parents[2]
CONFIGS = ROOT / "fixtures/configs"
ARCHIVE = ROOT / "fixtures/stored/format1/model.tar.gz"
NEWS = ROOT / "fixtures/articles/sample.txt"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # It takes seconds, and conftest has registered our components.
    monkeypatch.setattr("allennlp.common.plugins.import_plugins", lambda: None)
    monkeypatch.setenv("CRUDEOIL_EPOCHS", "1")


def test_missing_stages_are_announced_and_trained_and_finished_ones_reused(allennlp, capfd):
    allennlp("train", CONFIGS / "parser.jsonnet", "-o", '{"random_seed": 1}')
    parser = Path("runs/parser/model.tar.gz").stat().st_mtime_ns
    capfd.readouterr()

    allennlp("train", CONFIGS / "combo2_arp.jsonnet")
    said = capfd.readouterr().err
    lines = [
        "Reusing runs/parser. Its config differs",
        "will be trained first: combo2_emd_ed (in runs/combo2_emd_ed).",
        "combo2_emd_ed: epoch 1 of 1",
        "Training combo2_arp in runs/combo2_arp.",
    ]
    assert sorted(lines, key=said.index) == lines
    assert Path("runs/parser/model.tar.gz").stat().st_mtime_ns == parser
    allennlp("predict", "runs/combo2_arp/model.tar.gz", NEWS)
    assert '"events"' in capfd.readouterr().out


def test_a_dry_run_only_names_the_stages(allennlp, capsys, monkeypatch):
    monkeypatch.setenv("CRUDEOIL_FOLD", "2")
    monkeypatch.setenv("CRUDEOIL_RUNS", "elsewhere")
    Path("elsewhere/fold2/parser").mkdir(parents=True)
    shutil.copy(ARCHIVE, "elsewhere/fold2/parser")
    allennlp("train", ROOT / "experiments/combo2_arp.jsonnet", "--dry-run")
    assert capsys.readouterr().err.splitlines()[-2:] == [
        "Reusing elsewhere/fold2/parser.",
        "fold2/combo2_arp needs earlier stages, which will be trained first: "
        "fold2/combo2_emd_ed (in elsewhere/fold2/combo2_emd_ed).",
    ]
    assert not Path("elsewhere/fold2/combo2_emd_ed").exists()


def test_a_variant_has_its_own_folder_and_a_used_one_is_kept(allennlp, monkeypatch):
    monkeypatch.setenv("CRUDEOIL_CASE", "bid-2")
    weights = Path("runs/fewfc/event_ner@bid-2/best.th")
    weights.parent.mkdir(parents=True)
    weights.touch()
    with pytest.raises(SystemExit, match=f"{weights.parent} is not empty"):
        allennlp("train", ROOT / "experiments/fewfc/event_ner.jsonnet")
    assert weights.exists()


def test_a_run_in_progress_is_left_alone(allennlp):
    with locked(Path("runs/joint")), pytest.raises(SystemExit, match="another command is training"):
        allennlp("train", CONFIGS / "joint.jsonnet", "--force")


def train_with(overrides):
    return ["train", CONFIGS / "joint.jsonnet", "-o", json.dumps(overrides)]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["train", "joint.jsonet"], "joint.jsonet not found"),
        (["train", "unfinished.jsonnet"], "unfinished.jsonnet:1"),
        (["train", "imports.jsonnet"], "absent.libsonnet"),
        (["train", "orphan.jsonnet"], "there is no .*absent.jsonnet"),
        (["train", ROOT / "experiments/combo2_arp.jsonnet"], "data fetch crudeoilnews"),
        (["train", CONFIGS / "joint.jsonnet", "--recover"], "nothing to recover"),
        (["train", CONFIGS / "joint.jsonnet", "--include-package", "absent"], "absent"),
        (["train", CONFIGS / "joint.jsonnet", "-o", "{"], "--overrides"),
        (train_with({"trainer.num_epochs.x": 1}), "--overrides"),
        (train_with({"trainer.epochs": 1}), "no setting epochs"),
        (train_with({"dataset_reader.windw": 1}), "windw"),
        (train_with({"model.hedas": []}), "hedas"),
        (train_with({"trainer.num_epochs": "many"}), "num_epochs"),
        (train_with({"trainer.validation_metric": "+F1"}), "F1"),
        (train_with({"vocabulary.encoder": "./absent"}), "absent"),
        (["predict", "absent.tar.gz", NEWS], "absent.tar.gz not found"),
        (["predict", NEWS, ARCHIVE], "sample.txt is not an AllenNLP archive"),
        (["predict", "cut.tar.gz", NEWS], "cut.tar.gz"),
        (["predict", ARCHIVE, "absent.txt"], "absent.txt"),
        (["predict", ARCHIVE, NEWS, "--predictor", "absent"], "absent"),
        (["predict", ARCHIVE, NEWS, "-o", "{"], "--overrides"),
        (["evaluate", ARCHIVE, "absent:test"], "absent"),
        (["evaluate", ARCHIVE, f"{ROOT}/fixtures/crudeoilnews:tset"], "tset"),
    ],
)
def test_a_mistake_is_one_line(allennlp, command, message):
    Path("unfinished.jsonnet").write_text("{ model: ")
    Path("imports.jsonnet").write_text("import 'absent.libsonnet'")
    Path("orphan.jsonnet").write_text(
        f"(import '{CONFIGS}/joint.jsonnet') {{ start_from:: 'absent' }}"
    )
    Path("cut.tar.gz").write_bytes(ARCHIVE.read_bytes()[:20_000])
    with pytest.raises(SystemExit, match=message) as ending:
        allennlp(*command)
    assert "\n" not in ending.value.code


def test_a_released_archive_predicts_and_bad_input_leaves_its_output(allennlp):
    allennlp("predict", ARCHIVE, NEWS, "--output-file", "events.jsonl")
    earlier = Path("events.jsonl").read_text()
    assert any(json.loads(line)["events"] for line in earlier.splitlines())
    with pytest.raises(SystemExit):
        allennlp("predict", ARCHIVE, "absent.txt", "--output-file", "events.jsonl")
    assert Path("events.jsonl").read_text() == earlier


def test_a_bug_keeps_its_traceback(allennlp, monkeypatch):
    monkeypatch.setattr("crudeoil_ee.training.commands.train.train", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        allennlp("train", CONFIGS / "joint.jsonnet")


def test_plain_jsonnet_evaluates_an_experiment_with_the_default_settings():
    def plain(path):
        return json.loads(_jsonnet.evaluate_file(str(path)))

    assert plain(ROOT / "experiments/lib" / SETTINGS_FILE) == asdict(Settings())
    experiment = ROOT / "experiments/combo2_arp.jsonnet"
    assert plain(experiment) == evaluate(experiment, Settings())
