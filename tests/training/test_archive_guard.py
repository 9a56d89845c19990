"""Each altered archive is harmless: at worst it would leave a marker file in a temporary folder."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive

from crudeoil_ee import Extractor
from crudeoil_ee.cli.main import main
from crudeoil_ee.errors import UserError
from crudeoil_ee.training.compat.archive_guard import self_contained_model
from crudeoil_ee.training.transfer.initializers import trained_weights

ROOT = Path(__file__).parents[2]
DEV = f"{ROOT}/fixtures/crudeoilnews:dev"
NEWS = ROOT / "fixtures/articles/sample.txt"
MARKS = "leaves_a_marker.Component"


class Draft:
    """A stored archive, unpacked to be altered."""

    def __init__(self, folder):
        self.folder, self.marker = folder / "unpacked", folder / "marker"
        with tarfile.open(ROOT / "fixtures/stored/format1/model.tar.gz") as archive:
            archive.extractall(self.folder, filter="data")
        self._assets_file = self.folder / "vocabulary/assets_not_labels.txt"
        self.config = json.loads((self.folder / "config.json").read_bytes())
        self.assets = json.loads(self._assets_file.read_bytes())

    def pack(self, config_text=None):
        (self.folder / "config.json").write_text(config_text or json.dumps(self.config))
        if self._assets_file.exists():
            self._assets_file.write_text(json.dumps(self.assets))
        path = self.folder.with_name("model.tar.gz")
        with tarfile.open(path, "w:gz") as archive:
            for file in self.folder.iterdir():
                archive.add(file, file.name)
        return path


@pytest.fixture
def draft(tmp_path, monkeypatch):
    draft = Draft(tmp_path)
    (tmp_path / "leaves_a_marker.py").write_text(f"open({str(draft.marker)!r}, 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    yield draft
    sys.modules.pop("leaves_a_marker", None)
    assert not draft.marker.exists()


@pytest.mark.parametrize(
    ("section", "change"),
    [
        ("model", {"type": MARKS}),
        ("model", {"heads": [{"type": MARKS}]}),
        ("model", {"parser": MARKS}),
        ("model", {"regularizer": {"regexes": [[".", {"type": MARKS}]]}}),
        ("vocabulary", {"type": MARKS}),
        ("dataset_reader", {"type": MARKS}),
        ("validation_dataset_reader", {"type": MARKS}),
    ],
)
def test_a_dotted_name_is_not_imported(draft, section, change):
    draft.config[section] |= change
    with pytest.raises(UserError, match=f"{MARKS}.*--include-package"):
        Extractor.load(draft.pack())


def test_nor_is_one_in_a_stage(draft):
    stage = {"model": {"type": MARKS}, "assets": dict(draft.assets)}
    draft.assets["stages"], draft.config["model"]["stages"] = {"first": stage}, ["first"]
    with pytest.raises(UserError, match="no registered Model"):
        Extractor.load(draft.pack())


@pytest.mark.parametrize("use", ["stages:: ['other']", "teachers:: ['other']"])
def test_nor_when_training_builds_on_the_archive(draft, lab, tmp_path, use):
    draft.config["model"]["heads"] = [MARKS]
    (tmp_path / "news").mkdir()
    (tmp_path / "news/a.jsonl").write_text('{"text": "Diesel rose by a third in March."}')
    change = f"{{ archive(name):: '{draft.pack()}', train_on+:: ['{tmp_path}/news:train'], {use} }}"
    with pytest.raises(ConfigurationError, match="no registered Model"):
        train_model(Params.from_file(lab.write("built_on", "joint", change)), tmp_path / "run")


def test_every_command_refuses_it(draft, allennlp, tmp_path, capsys):
    draft.config["dataset_reader"] = {"type": "os.mkdir", "path": str(draft.marker)}
    archive = draft.pack()
    for command in (
        ["extract", NEWS, "--model", archive],
        ["signals", NEWS, "--model", archive],
        ["report", NEWS, "--model", archive, "-o", tmp_path / "a.html"],
        ["serve", "--port", 0, "--model", archive],
        ["export", archive, tmp_path / "model"],
    ):
        assert main(list(map(str, command))) == 2
        assert "'os.mkdir', which is no registered DatasetReader" in capsys.readouterr().err
    for command in (["predict", archive, NEWS], ["evaluate", draft.folder, DEV]):
        with pytest.raises(SystemExit, match="no registered DatasetReader"):
            allennlp(*command)


@pytest.mark.parametrize("section", ["data_loader", "evaluation"])
def test_evaluate_builds_only_registered_components(draft, allennlp, section):
    draft.config[section] = {"type": MARKS}
    with pytest.raises(SystemExit, match="no registered"):
        allennlp("evaluate", draft.pack(), DEV)


@pytest.mark.parametrize("value", ["std.extVar('PATH')", f"importstr '{NEWS}'"])
def test_the_config_is_not_jsonnet(draft, value):
    with pytest.raises(UserError, match="not plain JSON"):
        Extractor.load(draft.pack(f"{json.dumps(draft.config)} + {{ note: {value} }}"))


def test_another_archive_is_not_opened(draft):
    other = str(ROOT / "fixtures/stored/format1/model.tar.gz")
    draft.config["model"]["encoder"] = {"_pretrained": {"archive_file": other}}
    with pytest.raises(UserError, match="_pretrained"):
        Extractor.load(draft.pack())
    draft.config["model"] = {"type": "from_archive", "archive_file": other}
    with pytest.raises(UserError, match=r"from_archive.*outside the archive"):
        Extractor.load(draft.pack())
    shutil.rmtree(draft.folder / "vocabulary")
    shutil.copy(other, draft.folder / "vocabulary")
    with pytest.raises(UserError, match="vocabulary folder"):
        Extractor.load(draft.pack())


def test_files_that_the_config_names_are_not_read(draft, allennlp, tmp_path):
    missing = str(tmp_path / "missing")
    draft.config["model"]["vocab"] = {"type": "from_files", "directory": missing}
    draft.config["validation_dataset_reader"]["held_out"] = [missing]
    draft.config["data_loader"]["data_path"] = missing
    allennlp("evaluate", draft.pack(), DEV, "--output-file", tmp_path / "scores.json")
    assert json.loads((tmp_path / "scores.json").read_bytes())["TC"] > 0.5
    model = {"parser": {"type": "stanza", "folder": missing}, "teachers": [missing]}
    assert self_contained_model(model) == {"parser": {"type": "stanza"}}
    assert self_contained_model({"heads": [model]}) == {"heads": [{"parser": {"type": "stanza"}}]}


def test_export_reads_own_dev_data_only_in_the_run_folder(draft, tmp_path, capsys):
    draft.config["validation_data_path"] = f"{ROOT}/fixtures/outages/check"
    command = ["export", str(draft.pack()), str(tmp_path / "model")]
    assert (main(command), "outages/check" in capsys.readouterr().out) == (0, False)
    shutil.copy(draft.folder / "config.json", tmp_path)
    assert (main(command), "outages/check" in capsys.readouterr().out) == (0, True)


def test_the_encoder_brings_no_code(draft, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    draft.assets["encoder"] |= {"auto_map": {"AutoModel": MARKS}, "attn_implementation": "a/b"}
    config = load_archive(draft.pack()).model.encoder.transformer.config
    assert (config._attn_implementation, hasattr(config, "auto_map")) == ("sdpa", False)
    for wrapper in ("timm_wrapper", "detr"):
        draft.assets["encoder"]["model_type"] = wrapper
        with pytest.raises(UserError, match="no text encoder"):
            Extractor.load(draft.pack())


def test_only_tensors_are_loaded(draft, monkeypatch):
    class Marks:
        def __reduce__(self):
            return Path.touch, (draft.marker,)

    monkeypatch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    torch.save({"weight": Marks()}, draft.folder / "weights.th")
    with pytest.raises(UserError, match="more than tensors"):
        Extractor.load(draft.pack())
    with pytest.raises(ConfigurationError, match="more than tensors"):
        trained_weights(str(draft.pack()))


@pytest.mark.parametrize("text", ["[]", "{", '{"model": 1}', '{"model": {"type": "event_model"}}'])
def test_a_damaged_config_is_one_message(draft, text):
    with pytest.raises(UserError, match="cannot be loaded as an archive"):
        Extractor.load(draft.pack(text))


def test_the_users_overrides_still_apply(draft):
    archive = load_archive(draft.pack(), overrides="{'model.heads.2.link_threshold': 1 / 4}")
    assert archive.model.heads["events"].link_threshold == 0.25


OWN_HEAD = """
from allennlp.models import Model
from crudeoil_ee.training.models.bio_crf_tagger import BioCrfTagger

@Model.register("own_tagger")
class OwnTagger(BioCrfTagger):
    pass
"""


def test_own_components_come_from_a_package_or_the_plugin_file(lab, tmp_path):
    def command(*arguments):
        line = [sys.executable, "-c", f"from {main.__module__} import main; exit(main())"]
        return subprocess.run([*line, *map(str, arguments)], cwd=tmp_path, capture_output=True)

    (tmp_path / "own_heads.py").write_text(OWN_HEAD)
    own = "{ type: 'own_tagger', layer: 'entities', decoder: 'softmax' }"
    change = f"{{ heads:: [{own}] + super.heads[1:], epochs:: 1 }}"
    (tmp_path / "own.jsonnet").write_text(lab.write("own", "joint", change).read_text())
    trained = command("run", "own.jsonnet", "--include-package", "own_heads")
    assert trained.returncode == 0, trained.stderr
    archive = tmp_path / "runs/own/model.tar.gz"
    with pytest.raises(UserError, match="own_tagger"):
        Extractor.load(archive)
    assert command("export", archive, "model", "--include-package", "own_heads").returncode == 0
    (tmp_path / ".allennlp_plugins").write_text("own_heads\n")
    assert command("extract", NEWS, "--model", archive).returncode == 0


@pytest.mark.parametrize("name", ["no_such_package", "./own_heads.py"])
def test_a_package_that_cannot_be_imported_is_named(draft, capsys, name):
    assert (
        main(["extract", str(NEWS), "--model", str(draft.pack()), "--include-package", name]) == 2
    )
    assert name in capsys.readouterr().err
