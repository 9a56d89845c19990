import json
import shutil
from pathlib import Path

import pytest
from allennlp.commands.train import TrainModel
from allennlp.common import Params
from allennlp.models import Model

from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.runner.claims import verdict
from crudeoil_ee.training.runner.configs import evaluate
from crudeoil_ee.training.runner.plan import Run, in_order
from crudeoil_ee.training.runner.results import Results
from crudeoil_ee.training.runner.tables import experiments_of, results_page

ROOT = Path(__file__).parents[2]
EXPERIMENTS = ROOT / "experiments"
FILES = (path.relative_to(EXPERIMENTS) for path in EXPERIMENTS.rglob("*.jsonnet"))
NAMES = sorted({path.with_suffix("").as_posix() for path in FILES} - {"tables"})
TABLES = evaluate(EXPERIMENTS / "tables.jsonnet", Settings())
# Every stand-in archive is the joint model's, and every corpus the fixture one.
STAND_INS = """{
  archive(name):: '%s', corpus(name, split):: '%s/fixtures/crudeoilnews:train', held_out:: [],
  market(split):: self.split(split),
  train_data_path: if std.isString(super.train_data_path) then super.train_data_path else [
    if std.isObject(part) && 'types' in part then part { types: ['OVERSUPPLY'] } else part
    for part in super.train_data_path
  ],
  start_from:: if super.start_from == null then null else 'joint',
  new_types:: { [type]: 'OVERSUPPLY' for type in std.objectFields(super.new_types) },
  shape:: { [key]: 1 for key in std.objectFields(super.shape) if key != 'dropout' },
}"""


@pytest.mark.parametrize("name", NAMES)
def test_every_shipped_config_builds(lab, tmp_path, name):
    change = STAND_INS % (lab.train("joint"), ROOT)
    params = Params.from_file(lab.write(f"built_{name}", name, change))
    for seed in ("random_seed", "numpy_seed", "pytorch_seed"):
        params.pop(seed)
    wanted = Model.by_name(params["model"]["type"])
    built = TrainModel.from_params(params, serialization_dir=str(tmp_path), local_rank=0)
    assert type(built.model) is wanted


def test_tables_name_shipped_experiments():
    assert {name.partition("@")[0] for t in TABLES for name in experiments_of(t)} <= set(NAMES)


def test_stages_come_in_order_and_shared_ones_once():
    runs = [Run(EXPERIMENTS, "combert_arp", Settings(fold=fold)) for fold in "01"]
    ordered = in_order(runs)
    stages = ["combert_emd_ed", "parser", "combert_arp"]
    expected = ["combert", *(f"fold{fold}/{name}" for fold in "01" for name in stages)]
    assert sorted(run.name for run in ordered) == sorted(expected)
    for place, run in enumerate(ordered):
        assert {needed.name for needed in run.needs} <= {done.name for done in ordered[:place]}


@pytest.mark.parametrize("fold", "03")
def test_no_stage_of_a_fold_reads_its_test_articles(fold):
    settings = Settings(data=str(ROOT / "fixtures"), fold=fold)
    test = {d.id for d in load_documents(f"{settings.data}/crudeoilnews:fold{fold}/test")}
    names = {name for t in TABLES if t["name"] != "fewfc" for name in experiments_of(t)}
    locations = set()
    for run in in_order(Run.find(name, [EXPERIMENTS], settings) for name in names):
        locations |= {*run.training_data, run.config["validation_data_path"]}
    read = {d.id for place in locations if "crudeoilnews:" in place for d in load_documents(place)}
    assert test
    assert read
    assert not read & test


def test_the_results_page_is_current():
    page = results_page(TABLES, Results(EXPERIMENTS / "results"))
    assert (ROOT / "docs/results.md").read_text("utf-8") == page


def test_run_chains_resumes_and_survives_a_failure(tmp_path, capfd):
    def write(name, experiment, change="{}"):
        (tmp_path / f"{name}.jsonnet").write_text(
            f"(import '{EXPERIMENTS}/{experiment}.jsonnet')"
            f"+ (import '{ROOT}/fixtures/configs/tiny.libsonnet') + {change}"
        )

    def run(*arguments):
        folders = ["--experiments", tmp_path, "--runs", tmp_path / "runs", "--fold", "1"]
        status = main(["run", *map(str, [*arguments, *folders])])
        return status, *capfd.readouterr()

    write("baseline_emd", "baseline_emd")
    write("stl_ed", "stl_ed")
    write("absent", "source_polarity_socc")
    write("after", "baseline_ed", "{ start_from:: 'absent' }")
    cells = [{"experiment": "stl_ed", "score": "TC", "paper": 0.5}]
    table = {
        "name": "small",
        "title": "",
        "columns": ["TC"],
        "rows": [{"title": "STL", "cells": cells}],
    }
    (tmp_path / "tables.jsonnet").write_text(json.dumps([table]))

    status, printed, progress = run("after", "small", "--jobs", 2)
    assert status == 1
    assert "fold1/after: not run: it needs fold1/absent" in progress
    assert "fold1/stl_ed: epoch 12 of 12" in progress
    result = json.loads((tmp_path / "results/fold1/stl_ed.json").read_text())
    assert result["scores"]["TC"] > 0.5
    assert f"{result['scores']['TC']:.3f} [0.500]" in printed
    assert str(tmp_path) not in json.dumps(result)

    assert run("small", "--dry-run")[1] == ""
    # An interrupted run leaves an archive but no metrics, and must not count as trained.
    for path in ("results/fold1/stl_ed.json", "runs/fold1/stl_ed/metrics.json"):
        (tmp_path / path).unlink()
    status, _, progress = run("small")
    assert (status, "epoch 12 of 12" in progress) == (0, True)
    # A table needs only results, but an experiment that is named is wanted for its archive.
    assert run("stl_ed", "--dry-run")[1] == ""
    (tmp_path / "runs").rename(tmp_path / "away")
    assert run("small", "--dry-run")[1] == ""
    assert run("stl_ed", "--dry-run")[1] == "fold1/baseline_emd\nfold1/stl_ed\n"
    (tmp_path / "away").rename(tmp_path / "runs")

    write("stl_ed", "stl_ed", "{ epochs:: 2 }")
    assert run("small", "--dry-run")[1] == "fold1/stl_ed\n"
    assert "outdated run" in run("small")[2]
    shutil.rmtree(tmp_path / "runs")
    assert run("small", "--dry-run")[1] == "fold1/baseline_emd\nfold1/stl_ed\n"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fewfc/event_ner@bidd-2", 'no variant "bidd".*acquisition, bid'),
        ("fewfc/event_ner@bid-contract", "one type, not bid and contract"),
        ("fewfc/transfer@papre", 'no variant "papre"'),
        ("combert@robeta", 'no variant "robeta"'),
        ("teacher@two", 'no variant "two"'),
    ],
)
def test_a_mistyped_variant_is_refused(name, message):
    with pytest.raises(UserError, match=message):
        in_order([Run.find(name, [EXPERIMENTS], Settings())])


def test_recorded_results_are_of_todays_configs():
    names = ["student", "fewfc/joint", "combert@roberta-frozen"]
    runs = [Run.find(name, [EXPERIMENTS], Settings()) for name in names]
    assert all(map(Results(EXPERIMENTS / "results").has, runs))


def test_a_variant_is_an_experiment_of_its_own():
    runs = in_order([Run.find("fewfc/paper", [EXPERIMENTS], Settings())])
    taggers = [run for run in runs if run.name.startswith("fewfc/event_ner@")]
    kinds = {(r.config["model"]["event_type"], r.config["random_seed"]) for r in taggers}
    assert len(kinds) == 5 * 10
    assert {needed.name for run in taggers for needed in run.needs} == {"fewfc/base_ner@paper"}
    assert all("fewfc:test_trans" in r.config["dataset_reader"]["held_out"][0] for r in runs)
    assert not any("test" in location for run in runs for location in run.training_data)


@pytest.mark.parametrize(
    ("differences", "expected"),
    [
        ([0.01, 0.02, 0.03, 0.04, 0.05], ("+0.030 ± 0.020", "holds")),
        ([-0.01, -0.02, -0.03, -0.04, -0.05], ("-0.030 ± 0.020", "does not hold")),
        ([-0.01, 0.0, 0.01, 0.02, 0.03], ("+0.010 ± 0.020", "within noise")),
        ([0.5], ("not run", "")),
    ],
)
def test_verdicts(differences, expected):
    assert verdict(differences) == expected
