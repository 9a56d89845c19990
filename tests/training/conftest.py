import json
import os
import sys
from pathlib import Path

import pytest
from allennlp.commands import main
from allennlp.commands.train import train_model
from allennlp.common import Params

from crudeoil_ee.training.components import register_components

ROOT = Path(__file__).parents[2]
os.environ["HF_HUB_OFFLINE"] = "1"
register_components()


class Lab:
    """Trains shipped experiments on the fixtures, each once, with all that they need."""

    def __init__(self, folder, change="{}"):
        self.folder, self.change = folder, change
        self.runs = folder / "runs"

    def write(self, name, experiment=None, change="{}"):
        path = self.folder / f"{name.replace('/', '_')}.jsonnet"
        experiment, _, case = (experiment or name).partition("@")
        path.write_text(
            f"(import '{ROOT}/experiments/{experiment}.jsonnet')"
            f"+ (import '{ROOT}/fixtures/configs/tiny.libsonnet')"
            f"+ {{ settings+:: {{ runs: '{self.runs}', case: '{case}' }} }}"
            f"+ {self.change} + {change}"
        )
        return path

    def train(self, name, experiment=None, change="{}"):
        archive = self.runs / name / "model.tar.gz"
        if not archive.exists():
            params = Params.from_file(self.write(name, experiment, change))
            vocabulary = params["vocabulary"].as_dict(quiet=True)
            for needed in [vocabulary["encoder"], *vocabulary["stages"]]:
                if needed.endswith(".tar.gz"):
                    self.train(Path(needed).parent.relative_to(self.runs).as_posix())
            train_model(params, archive.parent, force=True)
        return archive

    def metrics(self, name):
        metrics = json.loads((self.runs / name / "metrics.json").read_text())
        return {key.removeprefix("best_validation_"): value for key, value in metrics.items()}


@pytest.fixture
def allennlp(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        main()

    return run


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("lab"))


@pytest.fixture(scope="session")
def dev():
    from crudeoil_ee.corpora.locations import load_documents

    return load_documents(f"{ROOT}/fixtures/crudeoilnews:dev")
