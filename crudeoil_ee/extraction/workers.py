"""Spreads work on a model over the cores.

Each core has a thread. It hands its chunk to a worker process if one is free, and otherwise does
the work itself. So a small input needs no process. Once there is a process for every core, the
threads wait for those that are starting, and a crash of the model costs only a process.
"""

import gc
import logging
import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from threading import Lock, Semaphore, Thread
from typing import TypeVar

from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.annotator import Annotator
from crudeoil_ee.extraction.process import WorkerDied, WorkerProcess
from crudeoil_ee.extraction.streaming import chunked, ordered_map

Item = TypeVar("Item")
Result = TypeVar("Result")
# Gives a result for each item. It must be picklable, as must its items and results.
Work = Callable[[Annotator, list[Item]], list[Result]]

# A process takes as long to start as a fifth of this many characters take to read.
_CHARACTERS_A_PROCESS = 150_000
_PATIENCE_SECONDS = 0.1
_TRIES_ALONE = 2

_log = logging.getLogger(__name__)
_annotator: Annotator  # in a worker process


def available_cores() -> int:
    """Within the process's CPU affinity and its container's limit."""
    from loky import cpu_count

    return int(cpu_count())


def map_chunks(
    work: Work[Item, Result],
    items: Iterable[Item],
    size: Callable[[Item], int],
    *,
    annotator: Annotator,
    threads: int,
    processes: "Processes | None",
    queue: bool,
) -> Iterator[Result | WorkerDied]:
    """Streams each item's result, in order, or the error if the item kills every process that it
    is given to. `size` is an item's work, in characters of text. Calls with `queue` take turns, so
    that together they never need more processes than there are."""

    def chunks() -> Iterator[list[Item]]:
        # Small chunks at first, so that a short input keeps every core busy to its end.
        limit, share = annotator.characters_a_call, 1 / (4 * threads)
        for chunk in chunked(items, size, limit, share=share, patience=_PATIENCE_SECONDS):
            if processes:
                processes.expect(sum(map(size, chunk)))
            yield chunk

    def run(chunk: list[Item]) -> Sequence[Result | WorkerDied]:
        if not processes:
            return work(annotator, chunk)
        with processes.turns if queue else nullcontext():
            return processes.run(work, annotator, chunk)

    return chain.from_iterable(ordered_map(run, chunks(), threads))


class Processes:
    """Up to `most` worker processes, each with the model that `load` gives. They end when
    this is collected. Safe to use from many threads."""

    def __init__(self, load: Callable[[], Annotator], most: int) -> None:
        self._load, self._most = load, most
        self._reset()

    def _reset(self) -> None:
        self._owner = os.getpid()
        self._lock = Lock()
        self.turns = Semaphore(self._most)
        self._characters = 0
        self._starters: list[Thread] = []
        self._free: list[tuple[WorkerProcess, str]] = []  # with its model's fingerprint
        self._failure: str | None = None
        self._has_warned = False
        self._all: set[WorkerProcess] = set()
        weakref.finalize(self, _stop, self._all)

    def expect(self, characters: int) -> None:
        """Starts, in the background, as many processes as all the text so far is worth."""
        if self._owner != os.getpid():  # a fork must not talk to its parent's workers
            self._reset()
        with self._lock:
            self._characters += characters
            wanted = min(self._characters // _CHARACTERS_A_PROCESS, self._most)
            while wanted > 1 and len(self._starters) < wanted and not self._failure:
                if process := self._spawn():
                    starter = Thread(target=self._admit, args=(process,), daemon=True)
                    starter.start()
                    self._starters.append(starter)

    def wait(self) -> None:
        """Until every process that is starting is ready, or has failed."""
        for starter in list(self._starters):
            starter.join()

    def run(
        self, work: Work[Item, Result], annotator: Annotator, chunk: list[Item]
    ) -> list[Result | WorkerDied]:
        """In a free process, or else here. After a death, the items are tried one at a time."""
        process = self._take(annotator)
        results: list[Result | WorkerDied] = []
        tasks = [(chunk, 0)]
        try:
            while tasks:
                items, tries = tasks.pop()
                try:
                    results += (
                        process.call(_work, work, items) if process else work(annotator, items)
                    )
                except WorkerDied as death:
                    if tries == _TRIES_ALONE:
                        results.append(death)
                    else:
                        tasks += (([item], tries + 1) for item in reversed(items))
                    process = self._replace(process, annotator)
        finally:
            if process:
                self._free.append((process, annotator.fingerprint))
        return results

    def _take(self, annotator: Annotator) -> WorkerProcess | None:
        if not self._free and len(self._starters) == self._most:
            self.wait()
        with self._lock:
            if self._failure and not self._has_warned:
                self._has_warned = True
                _log.warning("a worker process did not start, so this is slower: %s", self._failure)
            if not self._free:
                return None
            process, fingerprint = self._free.pop()
        return self._checked(process, fingerprint, annotator)

    def _replace(self, dead: WorkerProcess | None, annotator: Annotator) -> WorkerProcess | None:
        self._all.discard(dead)
        if (process := self._spawn()) and (fingerprint := self._loaded(process)) is not None:
            return self._checked(process, fingerprint, annotator)
        return None

    def _checked(
        self, process: WorkerProcess, fingerprint: str, annotator: Annotator
    ) -> WorkerProcess | None:
        if fingerprint == annotator.fingerprint:
            return process
        self._failure = "the model's folder has changed since it was loaded"
        process.stop()
        return None

    def _spawn(self) -> WorkerProcess | None:
        try:
            process = WorkerProcess()
        except OSError as error:
            self._failure = str(error)
            return None
        self._all.add(process)
        return process

    def _admit(self, process: WorkerProcess) -> None:
        if (fingerprint := self._loaded(process)) is not None:
            self._free.append((process, fingerprint))

    def _loaded(self, process: WorkerProcess) -> str | None:
        try:
            return process.call(_load, self._load)
        except Exception as error:  # the threads can still do the work
            self._failure = str(error) if isinstance(error, UserError) else repr(error)
            process.stop()
            return None


def _stop(processes: set[WorkerProcess]) -> None:
    for process in list(processes):
        process.stop()


def _load(load: Callable[[], Annotator]) -> str:
    global _annotator
    _annotator = load()
    # A chunk's objects live until it is done, so looking for garbage among them is wasted.
    gc.freeze()
    gc.set_threshold(100_000)
    return _annotator.fingerprint


def _work(work: Work[Item, Result], items: list[Item]) -> list[Result]:
    return work(_annotator, items)
