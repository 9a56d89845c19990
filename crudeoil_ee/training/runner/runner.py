"""Trains what a list of runs still lacks. One run's failure costs only the runs that need it."""

from collections.abc import Callable, Sequence
from multiprocessing.connection import wait

from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.workers import available_cores
from crudeoil_ee.training.runner.plan import Run, in_order
from crudeoil_ee.training.runner.results import Results
from crudeoil_ee.training.runner.worker import Worker


def pending(targets: Sequence[Run], results: Results, archives: Sequence[Run]) -> list[Run]:
    """The runs with no result, and those with no archive that are in `archives` or that another
    pending run needs."""
    ordered = in_order(targets)
    wanted = {run.name for run in ordered if not results.has(run)}
    wanted |= {run.name for run in archives if not run.is_trained}
    for run in reversed(ordered):
        if run.name in wanted and not run.is_trained:
            wanted.update(needed.name for needed in run.needs if not needed.is_trained)
    return [run for run in ordered if run.name in wanted]


class Runner:
    """Keeps up to `jobs` runs going, each as soon as those that it needs are done."""

    def __init__(
        self,
        runs: Sequence[Run],
        results: Results,
        report: Callable[[str, str], None],
        jobs: int,
        include_package: Sequence[str] = (),
    ) -> None:
        self._include_package = include_package
        self._waiting, self._results, self._report, self._jobs = list(runs), results, report, jobs
        self._titles = {run.name: f"[{n}/{len(runs)}] {run.name}:" for n, run in enumerate(runs, 1)}
        self._busy: dict[Worker, Run] = {}
        self._idle: list[Worker] = []
        self._failed: list[str] = []

    def finish(self) -> list[str]:
        """Returns the names of the runs that failed."""
        try:
            while self._start_what_is_ready():
                ready = wait([worker.connection for worker in self._busy])
                for worker in [worker for worker in self._busy if worker.connection in ready]:
                    self._listen_to(worker)
        finally:
            for worker in self._busy:
                worker.kill()
            for worker in self._idle:
                worker.dismiss()
        return self._failed

    def _start_what_is_ready(self) -> bool:
        """Returns whether any run is going."""
        for run in list(self._waiting):
            needs = [needed.name for needed in run.needs]
            unfinished = {other.name for other in (*self._waiting, *self._busy.values())}
            if blockers := [name for name in needs if name in self._failed]:
                self._waiting.remove(run)
                self._fail(run, f"it needs {blockers[0]}")
            elif len(self._busy) < self._jobs and unfinished.isdisjoint(needs):
                threads = max(1, available_cores() // self._jobs) if self._jobs > 1 else None
                worker = self._idle.pop() if self._idle else Worker(threads, self._include_package)
                worker.connection.send(run)
                self._waiting.remove(run)
                self._busy[worker] = run
        return bool(self._busy)

    def _listen_to(self, worker: Worker) -> None:
        run = self._busy[worker]
        try:
            answer = worker.connection.recv()
        except (EOFError, ConnectionError):
            answer = UserError(f"its process was killed, perhaps for memory; see {run.log}")
        if isinstance(answer, str):
            self._report(self._titles[run.name], answer)
            return
        del self._busy[worker]
        if isinstance(answer, UserError):
            worker.dismiss()  # a failure may have left it, or its GPU, in any state
            self._fail(run, str(answer))
        else:
            self._idle.append(worker)
            self._results.save(run, answer)
            self._report(self._titles[run.name], f"done, see {self._results.path(run)}")

    def _fail(self, run: Run, cause: str) -> None:
        self._failed.append(run.name)
        self._report(self._titles[run.name], f"not run: {cause}")
