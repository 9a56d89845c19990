import importlib
import json

import psutil
import pytest

from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.runner.plan import Run, in_order
from crudeoil_ee.training.runner.scheduler import run_all

# In a module of its own, which a worker process can import.
JOB = """
import logging, os, time

def job(run):
    marker = run.folder.with_name("killed.started")
    if run.name == "killed":
        marker.touch()
        os._exit(1)
    if run.name == "slow":
        time.sleep(600)
    if run.name == "resumed":
        (log := logging.getLogger("allennlp.training")).setLevel(logging.INFO)
        for epoch in (9, 10):
            log.info("Epoch %d/%d", epoch, 11)
    while run.name == "beside" and not marker.exists():
        time.sleep(0.01)
    return 1 / 0 if run.name == "faulty" else os.getpid()
"""


@pytest.fixture
def job(tmp_path, monkeypatch):
    (tmp_path / "scheduled_job.py").write_text(JOB)
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module("scheduled_job").job


def runs_of(folder, **needs):
    settings = Settings(runs=str(folder / "runs"))
    for name, needed in needs.items():
        archives = [f"{settings.runs}/{other}/model.tar.gz" for other in needed]
        (folder / f"{name}.jsonnet").write_text(json.dumps({"stages": archives}))
    return in_order(Run(folder, name, settings) for name in needs)


def test_a_failure_costs_only_the_runs_that_need_it(job, tmp_path):
    runs = runs_of(
        tmp_path, beside=[], killed=[], faulty=["beside"], second=["killed"], third=["second"]
    )
    ended = {run.name: outcome for run, _, outcome in run_all(runs, job, jobs=2)}
    assert isinstance(ended["beside"], int)
    assert "was killed" in str(ended["killed"])
    assert "division by zero" in str(ended["faulty"])
    assert "Traceback" in (tmp_path / "runs/faulty.log").read_text()
    assert [str(ended[name]) for name in ("second", "third")] == [
        "it needs killed",
        "it needs second",
    ]


def test_runs_go_in_order_on_one_process(job, tmp_path):
    runs = runs_of(tmp_path, last=["first"], first=[])
    names, processes = zip(*((run.name, pid) for run, _, pid in run_all(runs, job)), strict=True)
    assert (names, len(set(processes))) == (("first", "last"), 1)


def test_a_resumed_run_says_which_epochs_it_does_not_train_again(job, tmp_path, capfd):
    [run] = runs_of(tmp_path, resumed=[])
    run.folder.mkdir(parents=True)
    (run.folder / "training_state_e10_b4.th").touch()
    list(run_all([run], job))
    assert capfd.readouterr().err.splitlines() == [
        "[1/1] resumed: epoch 10 of 12 is in the checkpoint",
        "[1/1] resumed: epoch 11 of 12",
    ]


def test_stopping_ends_the_runs_in_progress(job, tmp_path):
    before = set(psutil.Process().children())
    endings = run_all(runs_of(tmp_path, slow=[], quick=[]), job, jobs=2)
    next(endings)
    workers = set(psutil.Process().children()) - before
    endings.close()
    assert [worker.is_running() for worker in workers] == [False, False]


def test_a_cycle_is_named(tmp_path):
    with pytest.raises(UserError, match=r"need each other: (a, b|b, a)$"):
        runs_of(tmp_path, a=["b"], b=["a"], c=["a"])
