"""Keeps a run's finished documents on disk, so that a stopped run can go on."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.formats import json_line
from crudeoil_ee.outputs.table import CarriedColumns

_LOCK = "lock"

# A document's line, and its carried columns.
Entry = tuple[bytes, dict[str, Any]]


class Journal:
    """JSON Lines in `folder`, named by the fingerprint of the model and settings that made it."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.folder = folder
        self.path = folder / f"unfinished-{fingerprint}"
        self.carried = CarriedColumns()
        self.resumed = 0

    @contextmanager
    def earlier_work(self) -> Iterator[Callable[[Document], Document | None]]:
        """Gives a function that takes each input in turn and returns its earlier result, until it
        returns None. The lines after that are dropped.

        A line is kept only while it matches the input that is read now, so the result equals that
        of an uninterrupted run even if a file has changed or the last line is torn.
        """
        kept = 0

        def result_of(given: Document) -> Document | None:
            nonlocal kept
            earlier = _parsed(line := file.readline())
            if earlier is None or _identity(earlier) != _identity(given):
                return None
            kept += len(line)
            self.resumed += 1
            self.carried.note(earlier.meta)
            return earlier

        with self.path.open("a+b") as file:
            file.seek(0)
            yield result_of
            file.truncate(kept)

    def extend(self, entries: Iterable[Entry]) -> None:
        with self.path.open("ab") as file:
            for line, meta in entries:
                self.carried.note(meta)
                file.write(line)
                file.flush()

    def lines(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            yield from file


def entry_of(document: Document) -> Entry:
    return json_line(document), document.meta


def rendered(render: Callable[[Document], Any], line: bytes) -> Any:
    return render(Document.from_dict(orjson.loads(line)))


@contextmanager
def open_journal(output: Path, fingerprint: str, *, resume: bool) -> Iterator[Journal]:
    """The folder OUTPUT.partial goes when the block ends well, or if it holds no work."""
    folder = output.with_name(f"{output.name}.partial")
    folder.mkdir(exist_ok=True)
    strangers = [n for n in os.listdir(folder) if not n.startswith((_LOCK, "unfinished-", "."))]
    if strangers:
        raise UserError(f"{folder} is needed for unfinished work, but holds other files: move it")
    lock = FileLock(folder / _LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"another run is writing {output}") from None
    journal = Journal(folder, fingerprint)
    is_done = False
    try:
        if not resume:
            journal.path.unlink(missing_ok=True)
        yield journal
        is_done = True
    except OSError as error:
        error.filename = error.filename or os.fspath(output)
        raise
    finally:
        lock.release()
        if is_done or not any(file.stat().st_size for file in folder.glob("unfinished-*")):
            with suppress(OSError):
                shutil.rmtree(folder)


def _parsed(line: bytes) -> Document | None:
    try:
        return Document.from_dict(orjson.loads(line)) if line.endswith(b"\n") else None
    except ValueError:
        return None


def _identity(document: Document) -> tuple[object, ...]:
    # As JSON, where 1, 1.0 and True differ, as does the order of the columns.
    meta = orjson.dumps(document.meta)
    return document.text, document.id, document.published, document.source, meta
