"""Gives the results of all that has come down a pipe, without waiting for more.

`Extractor.pipe` reads ahead on its caller's thread, as the caller's iterator may be tied to it (a
database cursor is). So it is given one burst of input at a time, and finishes each.
"""

from collections.abc import Callable, Iterator
from queue import Empty, Queue
from threading import Thread

from crudeoil_ee.document import Document

Pipe = Callable[[Iterator[Document]], Iterator[Document]]

_PAUSE_SECONDS = 0.05
_READ_AHEAD = 8


def in_bursts(pipe: Pipe, inputs: Iterator[Document]) -> Iterator[Document]:
    """Like `pipe(inputs)`. If `inputs` fails, the results of what it gave until then come first."""
    arrived: Queue[Document | None] = Queue(_READ_AHEAD)
    failures: list[BaseException] = []
    has_ended = False

    def read() -> None:
        try:
            for document in inputs:
                arrived.put(document)
        except BaseException as error:
            failures.append(error)
        arrived.put(None)

    def burst() -> Iterator[Document]:
        nonlocal has_ended
        document = arrived.get()
        while document is not None:
            yield document
            try:
                document = arrived.get(timeout=_PAUSE_SECONDS)
            except Empty:
                return
        has_ended = True

    Thread(target=read, name="crudeoil-ee-input", daemon=True).start()
    while not has_ended:
        yield from pipe(burst())
    if failures:
        raise failures[0]
