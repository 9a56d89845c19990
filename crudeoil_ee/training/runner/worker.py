"""A process that trains and scores one run after another, and so imports PyTorch only once."""

import gc
import logging
import multiprocessing
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from crudeoil_ee.corpora.locations import keep_corpora_open, load_documents
from crudeoil_ee.errors import UserError
from crudeoil_ee.training.runner.plan import Run
from crudeoil_ee.training.runner.run_folder import is_unstarted


class Worker:
    """`connection` takes a run. It answers with a line of text for each epoch, and then with the
    run's outcome or a `UserError`."""

    def __init__(self, threads: int | None, include_package: Sequence[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, threads, include_package))
        self._process.start()
        theirs.close()

    def dismiss(self) -> None:
        """It ends by itself once it finds its connection closed."""
        self.connection.close()

    def kill(self) -> None:
        self._process.kill()


class _EpochReporter(logging.Handler):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def emit(self, record: Any) -> None:
        if record.msg == "Epoch %d/%d":
            self._connection.send(f"epoch {record.args[0] + 1} of {record.args[1] + 1}")


def _serve(connection: Connection, threads: int | None, include_package: Sequence[str]) -> None:
    if threads:
        os.environ["OMP_NUM_THREADS"] = str(threads)
    keep_corpora_open()
    logging.getLogger("allennlp.training").addHandler(_EpochReporter(connection))
    with suppress(EOFError, KeyboardInterrupt):
        while run := connection.recv():
            answer: dict[str, Any] | UserError
            try:
                answer = _finish(run, include_package)
            except UserError as error:
                answer = error
            except Exception as error:
                logging.exception("The run failed")
                answer = UserError(f"training failed ({error}); see {run.log}")
            connection.send(answer)
            gc.collect()
            if torch := sys.modules.get("torch"):
                torch.cuda.empty_cache()


def _finish(run: Run, include_package: Sequence[str]) -> dict[str, Any]:
    if not (is_trained := run.is_trained):
        load_documents(run.config["validation_data_path"])  # fails fast without the corpus
    run.folder.parent.mkdir(parents=True, exist_ok=True)
    with run.log.open("a", encoding="utf-8") as log:
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
            os.dup2(log.fileno(), stream.fileno())
    os.environ.update(run.settings.to_environment())

    from crudeoil_ee.training.archive_annotator import open_archive
    from crudeoil_ee.training.components import register_components
    from crudeoil_ee.training.runner.outcome import outcome

    register_components(include_package)
    trained = None if is_trained else _train(run, include_package)
    return outcome(run, trained or open_archive(run.archive).model)


def _train(run: Run, include_package: Sequence[str]) -> Any:
    from allennlp.commands.train import train_model_from_file

    has_begun = any(run.folder.glob("*")) and not is_unstarted(run.folder)
    if has_begun and (run.is_finished or not run.has_same_config):
        raise UserError(f"{run.folder} holds an outdated run: move or delete it")
    model = train_model_from_file(
        run.path,
        run.folder,
        recover=has_begun,
        force=not has_begun,
        include_package=list(include_package),
        file_friendly_logging=True,
    )
    for checkpoint in run.folder.glob("*.th"):
        checkpoint.unlink()  # the archive has the weights
    return model
