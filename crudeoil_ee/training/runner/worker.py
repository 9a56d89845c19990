"""What a worker process does. It takes one run after another, and so imports PyTorch only once."""

import gc
import logging
import os
import sys
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from threading import RLock
from typing import Any, TextIO

from tqdm import tqdm

from crudeoil_ee.corpora.locations import keep_corpora_open, load_documents
from crudeoil_ee.errors import UserError
from crudeoil_ee.training.runner.plan import Run
from crudeoil_ee.training.runner.run_folder import epochs_saved, has_begun, locked


def do_job(job: Callable[[Run], Any], run: Run, title: str) -> Any:
    """Sends the job's output to the run's log, apart from a line for each epoch. Any failure
    becomes a `UserError`."""
    _prepare_process()
    reporter = _EpochReporter(_terminal(), title, epochs_saved(run.folder))
    trainer_log = logging.getLogger("allennlp.training")
    trainer_log.addHandler(reporter)
    try:
        _write_output_to_log(run)
        os.environ.update(run.settings.to_environment())
        return job(run)
    except UserError:
        raise
    except Exception as error:
        logging.exception("The run failed")
        raise UserError(f"training failed ({error}); see {run.log}") from None
    finally:
        trainer_log.removeHandler(reporter)
        sys.stdout.flush()
        gc.collect()
        if torch := sys.modules.get("torch"):
            torch.cuda.empty_cache()


def train_unless_finished(run: Run, include_package: Sequence[str]) -> None:
    with locked(run.folder):
        if not run.is_finished:
            _train(run, include_package)


def train_and_score(run: Run, include_package: Sequence[str]) -> dict[str, Any]:
    with locked(run.folder):
        model = None if run.is_trained else _train(run, include_package)

    from crudeoil_ee.training.archive_annotator import open_archive
    from crudeoil_ee.training.runner.outcome import outcome

    return outcome(run, model or open_archive(run.archive, include_package).model)


def _train(run: Run, include_package: Sequence[str]) -> Any:
    """Continues an interrupted run from its checkpoint."""
    load_documents(run.config["validation_data_path"])  # fails fast without the corpus
    recover = has_begun(run.folder)
    if recover and (run.is_finished or not run.has_same_config):
        raise UserError(f"{run.folder} holds an outdated run: move or delete it")

    from crudeoil_ee.training.components import register_components
    from crudeoil_ee.training.runner.training import train

    register_components(include_package)
    model = train(
        deepcopy(run.config),
        run.folder,
        recover=recover,
        force=not recover,
        include_package=list(include_package),
        file_friendly_logging=True,
    )
    for checkpoint in run.folder.glob("*.th"):
        checkpoint.unlink()  # the archive has the weights
    return model


class _EpochReporter(logging.Handler):
    """On resuming, AllenNLP passes through the `saved` epochs again, but trains nothing."""

    def __init__(self, terminal: TextIO, title: str, saved: int) -> None:
        super().__init__()
        self._terminal, self._title, self._saved = terminal, title, saved

    def emit(self, record: Any) -> None:
        if record.msg == "Epoch %d/%d":
            epoch, last = record.args
            remark = " is in the checkpoint" * (epoch < self._saved)
            self._terminal.write(f"{self._title} epoch {epoch + 1} of {last + 1}{remark}\n")


@cache
def _prepare_process() -> None:
    keep_corpora_open()
    tqdm.set_lock(RLock())  # its own is a semaphore, which a killed worker would leak


@cache
def _terminal() -> TextIO:
    """Standard error, as it is before the first log takes its place."""
    return os.fdopen(os.dup(sys.stderr.fileno()), "w", buffering=1, errors="replace")


def _write_output_to_log(run: Run) -> None:
    run.log.parent.mkdir(parents=True, exist_ok=True)
    with run.log.open("a", encoding="utf-8") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
