"""Does a job for each run, in worker processes. A failure costs only the runs that need it."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.process import WorkerDied, WorkerProcess
from crudeoil_ee.extraction.workers import available_cores
from crudeoil_ee.training.runner.plan import Run, dependency_graph
from crudeoil_ee.training.runner.worker import do_job

Outcome = TypeVar("Outcome")


def run_all(
    runs: Sequence[Run], job: Callable[[Run], Outcome], *, jobs: int = 1
) -> Generator[tuple[Run, str, Outcome | UserError]]:
    """Keeps up to `jobs` runs going, each after those that it needs. As each ends, yields the run,
    its title for progress lines, and what `job` returned or why it failed."""
    by_name = {run.name: run for run in runs}
    titles = {run.name: f"[{n}/{len(runs)}] {run.name}:" for n, run in enumerate(runs, 1)}
    graph = dependency_graph(runs)
    graph.prepare()
    ready: list[str] = []
    failed: set[str] = set()
    busy: dict[Future[Outcome], tuple[Run, WorkerProcess]] = {}
    idle: list[WorkerProcess] = []
    callers = ThreadPoolExecutor(jobs)
    threads = max(1, available_cores() // jobs) if jobs > 1 else None
    try:
        while graph.is_active():
            ready += graph.get_ready()
            outcome: Outcome | UserError
            if ready and len(busy) < jobs:
                run = by_name[ready.pop(0)]
                blockers = [needed.name for needed in run.needs if needed.name in failed]
                if not blockers:
                    worker = idle.pop() if idle else WorkerProcess(threads=threads, is_silent=False)
                    future = callers.submit(worker.call, do_job, job, run, titles[run.name])
                    busy[future] = run, worker
                    continue
                outcome = UserError(f"it needs {blockers[0]}")
            else:
                future = wait(busy, return_when=FIRST_COMPLETED).done.pop()
                run, worker = busy.pop(future)
                outcome = _outcome(future, run)
                if isinstance(outcome, UserError):
                    worker.stop()  # a failure may have left it, or its GPU, in any state
                else:
                    idle.append(worker)
            if isinstance(outcome, UserError):
                failed.add(run.name)
            graph.done(run.name)
            yield run, titles[run.name], outcome
    finally:
        for worker in (*idle, *(worker for _, worker in busy.values())):
            worker.stop()
        callers.shutdown()


def _outcome(future: Future[Outcome], run: Run) -> Outcome | UserError:
    try:
        return future.result()
    except WorkerDied:
        return UserError(f"its process was killed, perhaps for memory; see {run.log}")
    except UserError as error:
        return error
