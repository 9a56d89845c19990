"""A Python process that runs the functions that it is sent, and never outlives its parent.

It is a new interpreter that talks over its standard streams. So it neither forks a process that has
threads, nor runs the user's main script again as `multiprocessing` does. loky's workers do neither,
but they live on when their parent is killed, and the death of one fails the tasks of all.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar, cast

from crudeoil_ee.errors import UserError

Result = TypeVar("Result")

# Ctrl-C reaches the whole process group, and it is the parent's to act on.
_MAIN = f"""import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)
from {__name__} import answer_calls; answer_calls()"""
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
_FRAMES = "In a worker process:\n"


class WorkerDied(UserError):
    pass


class WorkerProcess:
    """For one caller at a time, though any thread may `stop` it."""

    def __init__(self, *, threads: int | None = 1, is_silent: bool = True) -> None:
        """With `threads=None`, its numerical libraries choose for themselves."""
        if not sys.executable or getattr(sys, "frozen", False):
            raise OSError("this program has no Python interpreter to start")
        self._parent = os.getpid()
        limits = dict.fromkeys(_THREAD_COUNTS, str(threads)) if threads else {}
        self._process = subprocess.Popen(
            # -P: a file in the working folder must not be taken for a module.
            [sys.executable, "-P", "-c", _MAIN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_silent else None,
            env=os.environ | limits | {"PYTHONPATH": _module_path()},
        )
        self._calls = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Raises what the function raises, with its frames as a note, or else `WorkerDied`."""
        call = pickle.dumps((function, arguments))
        try:
            _send(call, self._calls)
            answer = pickle.load(self._answers)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self.stop()
            status = self._process.returncode
            cause = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise WorkerDied(f"its worker process died ({cause})") from None
        result, error = pickle.loads(answer)
        if error:
            raise error
        return cast(Result, result)

    def stop(self) -> None:
        if os.getpid() == self._parent:  # and not a fork of it
            self._process.kill()
            self._process.wait()
            self._answers.close()
            with suppress(OSError):
                self._calls.close()


def worker_frames(error: Exception) -> str:
    """Where in a worker process it was raised, if it was, without its message."""
    return "".join(note for note in getattr(error, "__notes__", ()) if note.startswith(_FRAMES))


def _module_path() -> str:
    return os.pathsep.join(map(os.path.abspath, sys.path))


def _send(message: bytes, stream: IO[bytes]) -> None:
    # Pickled twice, so that a message that cannot be unpickled is still read to its end.
    pickle.dump(message, stream)
    stream.flush()


def answer_calls() -> None:
    """The worker's side."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    calls: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        try:
            # Not sys.stdin, whose lock a fork of this process would wait for when it closes that.
            with os.fdopen(os.dup(0), "rb") as stream:
                while True:
                    calls.put(pickle.load(stream))
        finally:  # the parent has gone, however it ended
            os._exit(0)

    Thread(target=listen).start()
    try:
        while True:
            _send(_answer(calls.get()), answers)
    finally:
        os._exit(1)


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        frames = _FRAMES + "".join(traceback.format_tb(error.__traceback__))
        try:
            sent = pickle.loads(pickle.dumps(error))
        except Exception:
            sent = RuntimeError(repr(error))
        sent.add_note(frames)
        return pickle.dumps((None, sent))
