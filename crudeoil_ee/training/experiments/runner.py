"""Trains what a list of runs still lacks. One run's failure costs only the runs that need it."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.atomic import atomic_path
from crudeoil_ee.training.experiments.plan import Run, in_order
from crudeoil_ee.training.experiments.results import Results


def pending(targets: Sequence[Run], results: Results) -> list[Run]:
    """The runs with no result, and those whose archive one of them needs and cannot find."""
    ordered = in_order(targets)
    wanted = {run.name for run in ordered if not results.has(run)}
    for run in reversed(ordered):
        if run.name in wanted and not _is_trained(run):
            wanted.update(needed.name for needed in run.needs if not _is_trained(needed))
    return [run for run in ordered if run.name in wanted]


def run_all(runs: Sequence[Run], results: Results, report: Callable[[str, str], None]) -> list[str]:
    """Returns the names of the runs that did not finish."""
    failed: list[str] = []
    for number, run in enumerate(runs, 1):
        say = partial(report, f"[{number}/{len(runs)}] {run.name}:")
        try:
            if blockers := [needed.name for needed in run.needs if needed.name in failed]:
                raise UserError(f"it needs {blockers[0]}")
            if not _is_trained(run):
                load_documents(run.config["validation_data_path"])  # fails fast without the corpus
                _label_news(run, say)
                _train(run, say)
            from crudeoil_ee.training.experiments.outcome import outcome

            results.save(run, outcome(run))
            say(f"done, see {results.path(run)}")
        except UserError as error:
            failed.append(run.name)
            say(f"not run: {error}")
    return failed


def _has_same_config(run: Run) -> bool:
    path = run.folder / "config.json"
    return path.exists() and json.loads(path.read_bytes()) == run.config


def _is_trained(run: Run) -> bool:
    """By its present config, and since the archives that it was built on."""
    if not (run.archive.exists() and _has_same_config(run)):
        return False
    built = run.archive.stat().st_mtime
    return all(n.archive.stat().st_mtime <= built for n in run.needs if n.archive.exists())


def _label_news(run: Run, report: Callable[[str], None]) -> None:
    """Writes what the template's `labelled_news` names."""
    for teacher in run.needs:
        for path in map(Path, run.training_data):
            size = re.fullmatch(r"news-(\d+)\.jsonl", path.name)
            if size and path.parent == teacher.folder and not path.exists():
                from crudeoil_ee.training.experiments.teaching import label_news

                report(f"{teacher.name} labels {size[1]} sentences of news")
                with atomic_path(path) as draft:
                    label_news(teacher, int(size[1]), draft)


def _train(run: Run, report: Callable[[str], None]) -> None:
    command = [sys.executable, "-m", "allennlp", "train", str(run.path), "-s", str(run.folder)]
    if run.folder.exists() and any(run.folder.iterdir()):
        if run.archive.exists() or not _has_same_config(run):
            raise UserError(f"{run.folder} holds an outdated run: move or delete it")
        has_begun = (run.folder / "vocabulary").exists()
        command.append("--recover" if has_begun else "--force")
    run.folder.parent.mkdir(parents=True, exist_ok=True)
    log = Path(f"{run.folder}.log")
    with (
        log.open("w", encoding="utf-8") as file,
        subprocess.Popen(
            [*command, "--file-friendly-logging"],
            env=os.environ | run.settings.to_environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process,
    ):
        last = ""
        for last in process.stdout or ():
            print(last, end="", file=file, flush=True)
            epoch, _, total = last.rpartition(" - Epoch ")[2].strip().partition("/")
            if epoch.isdigit() and total.isdigit():
                report(f"epoch {int(epoch) + 1} of {int(total) + 1}")
    if process.returncode:
        raise UserError(f"training failed ({last.strip()}); see {log}")
