"""Runs an extractor on a Ray cluster, with the results of one process."""

import logging
import os
import pickle
import socket
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.extraction.articles import Article, Outcome, Result, size_of
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.streaming import chunked

# Ray Data cannot read from a generator in this process, so the input goes out in rounds of tasks.
# A task is a few seconds of one core, and a round is long enough for its ragged end not to matter.
_TASK_CHARACTERS = 100_000
_TASKS_A_CORE = 24
_RETRIES = 5  # by default, Ray Data would repeat for ever a task that kills its worker
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_loaded: dict[str, Extractor] = {}  # in a worker process, which serves many tasks


@dataclass(frozen=True)
class _Model:
    """`files` refers to the model's files in Ray's object store; None is the bundled model."""

    fingerprint: str
    min_confidence: float
    device: str
    include_package: Sequence[str]
    files: Any
    archive: str | None


class Cluster:
    """Input is read and output written here, and `model` is sent from here: the nodes need this
    package, but no shared disk."""

    def __init__(
        self,
        address: str,
        extractor: Extractor,
        model: str | None,
        *,
        device: str = "cpu",
        include_package: Sequence[str] = (),
    ) -> None:
        if address == "local" or "://" in address:
            raise UserError("--ray takes HOST:PORT or auto; run it on one of the cluster's nodes")
        _check_listening(address)
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        if address.rpartition(":")[0] in _LOOPBACK:
            # Otherwise Ray swaps the address for the one that routes to a public DNS server.
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        with needs_extra("ray", "--ray"):
            import ray
            import ray.data

        self._ray: Any = ray
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise UserError(f"cannot join the Ray cluster at {address}: {_gist(error)}") from error
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        files, archive = None, None
        if model is not None:
            path = Path(model)
            archive = path.name if path.is_file() else None
            found = [path] if archive else filter(Path.is_file, path.iterdir())
            files = ray.put({file.name: file.read_bytes() for file in found})
        self._model = _Model(
            extractor.fingerprint, extractor.min_confidence, device, include_package, files, archive
        )

    def map(
        self, render: Callable[[Document], Result], articles: Iterable[Article]
    ) -> Iterator[Outcome[Result] | UserError]:
        """Like `Extractor.map`. Ray runs a task again if its worker dies."""
        chunks = chunked(articles, size_of, _TASK_CHARACTERS)
        tasks = ({"task": pickle.dumps((render, chunk))} for chunk in chunks)
        gpus = int(self._model.device != "cpu")
        for rows in chunked(tasks, lambda task: 1, _TASKS_A_CORE * self._cores()):
            dataset = self._ray.data.from_items(rows, override_num_blocks=len(rows))
            # Ray 2.64 drops `max_retries` with nothing in its place, so setup.cfg stops before it.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                extracted = dataset.map(
                    _extract,
                    fn_args=(self._model,),
                    num_cpus=1,
                    num_gpus=gpus,
                    max_retries=_RETRIES,
                )
            try:
                for row in extracted.iter_rows():
                    if row["error"]:
                        raise UserError(f"on a node of the cluster: {row['error']}")
                    yield from pickle.loads(row["outcomes"])
            except self._ray.exceptions.RayError as error:
                raise UserError(f"the Ray cluster failed: {_gist(error)}") from error

    def _cores(self) -> int:
        return max(int(self._ray.cluster_resources().get("CPU", 1)), 1)

    def close(self) -> None:
        self._ray.shutdown()


def _check_listening(address: str) -> None:
    """Ray itself would go on trying a wrong address for many minutes."""
    if address == "auto":
        return
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except (OSError, ValueError) as error:
        raise UserError(f"no Ray cluster answers at {address}; give its HOST:PORT") from error


def _gist(error: Exception) -> str:
    return str(getattr(error, "cause", None) or error).strip().partition("\n")[0]


def _extract(row: dict[str, bytes], model: _Model) -> dict[str, Any]:
    try:
        if model.fingerprint not in _loaded:
            _loaded[model.fingerprint] = _load(model)
    except UserError as error:  # returned, as Ray would bury it in a traceback
        return {"outcomes": b"", "error": str(error)}
    outcomes = _loaded[model.fingerprint].map(*pickle.loads(row["task"]))
    return {"outcomes": pickle.dumps(list(outcomes)), "error": ""}


def _load(model: _Model) -> Extractor:
    import ray

    with tempfile.TemporaryDirectory() as folder:
        path = None
        if model.files is not None:
            path = Path(folder, model.archive or "")
            for name, content in ray.get(model.files).items():
                Path(folder, name).write_bytes(content)
        extractor = Extractor.load(
            path,
            workers=1,
            min_confidence=model.min_confidence,
            device=model.device,
            include_package=model.include_package,
        )
    if extractor.fingerprint != model.fingerprint:
        raise UserError("it has another release of crudeoil-ee; install the same one everywhere")
    return extractor
