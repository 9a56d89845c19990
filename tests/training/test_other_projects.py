"""Another AllenNLP project in this environment meets AllenNLP itself, and the guard on archives."""

import json
import sys
from inspect import signature
from pathlib import Path
from types import FunctionType, SimpleNamespace, UnionType
from typing import get_args

import allennlp as library
import pytest
from allennlp.common import FromParams, plugins
from allennlp.common.checks import ConfigurationError

import crudeoil_ee

GUARD = {
    "allennlp.common.registrable.Registrable.resolve_class_name",
    "allennlp.commands.diff.extracted_archive",
    "allennlp.commands.evaluate.evaluate_from_archive",
    "allennlp.models.archival.Params",
    "allennlp.models.archival.extracted_archive",
    "allennlp.models.archival._load_dataset_readers",
    "allennlp.models.archival._load_model",
}
TAGGER = {
    "dataset_reader": {"type": "sequence_tagging"},
    "train_data_path": "tags.txt",
    "model": {
        "type": "simple_tagger",
        "text_field_embedder": {
            "token_embedders": {"tokens": {"type": "embedding", "embedding_dim": 4}}
        },
        "encoder": {"type": "pass_through", "input_dim": 4},
    },
    "data_loader": {"batch_size": 2},
    "trainer": {"num_epochs": 1, "optimizer": {"type": "sgd", "lr": 0.1}},
}


def is_replacement(value):
    """A stand-in, a function of ours, or one that is wrapped in a context manager."""
    value = value.__func__ if isinstance(value, classmethod | staticmethod) else value
    code = value.__code__ if isinstance(value, FunctionType) else None
    if code is None:
        return isinstance(value, SimpleNamespace)
    return (
        Path(code.co_filename).is_relative_to(crudeoil_ee.__path__[0])
        or str(value.__module__).startswith("crudeoil_ee")
        or code.co_qualname.startswith("ContextDecorator.")
    )


def test_only_the_guard_replaces_anything_in_allennlp():
    plugins.import_plugins()
    names = {}
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == library.__name__:
            for name, value in vars(module).items():
                names[f"{module_name}.{name}"] = value
                if isinstance(value, type) and value.__module__ == module_name:
                    names |= {f"{module_name}.{name}.{k}": v for k, v in vars(value).items()}
    assert {name for name, value in names.items() if is_replacement(value)} == GUARD


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tags.txt").write_text("brent###B-X fell###O\ndiesel###B-X rose###O\n")
    Path("tagger.json").write_text(json.dumps(TAGGER))


def test_its_commands_are_allennlps_own(project, allennlp, capsys):
    with pytest.raises(SystemExit, match="2"):
        allennlp("train", "tagger.json")
    assert "required: -s" in capsys.readouterr().err

    with pytest.raises(ConfigurationError, match="absent"):
        allennlp("train", "tagger.json", "-s", "failed", "-o", '{"model.type": "absent"}')
    assert Path("failed/config.json").exists()

    allennlp("train", "tagger.json", "-s", "run")
    assert b"simple_tagger" not in Path("run/model.tar.gz").read_bytes()  # it is compressed
    assert not Path("runs").exists()
    with pytest.raises(ConfigurationError, match="absent"):
        allennlp("predict", "run/model.tar.gz", "tags.txt", "--predictor", "absent")
    allennlp("evaluate", "run/model.tar.gz", "tags.txt", "--output-file", "scores.json")
    assert "accuracy" in json.loads(Path("scores.json").read_bytes())


def test_our_constructors_need_no_help_from_allennlp_with_unions():
    """It builds an `Optional[X]` from a config, but would pass an `X | None` its raw JSON."""
    classes, unbuilt = [FromParams], []
    for cls in classes:
        classes += cls.__subclasses__()
    ours = {cls for cls in classes if cls.__module__.startswith("crudeoil_ee.")}
    for cls in ours:
        for name, parameter in signature(cls.__init__).parameters.items():
            if isinstance(parameter.annotation, UnionType) and is_built(parameter.annotation):
                unbuilt.append(f"{cls.__name__}.{name}")
    assert ours
    assert unbuilt == []


def is_built(annotation):
    return hasattr(annotation, "from_params") or any(map(is_built, get_args(annotation)))
