"""Keeps a run's finished documents on disk, so that a stopped run can go on."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

import orjson
from filelock import FileLock, Timeout

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.formats import json_line
from crudeoil_ee.outputs.table import CarriedColumns

_LOCK = "lock"


class Journal:
    """JSON Lines in `folder`, named by the fingerprint of the model and settings that made it."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.folder = folder
        self.path = folder / f"unfinished-{fingerprint}"
        self.carried = CarriedColumns()
        self.resumed = 0

    def skip_finished(
        self, inputs: Iterator[Document], finished: Callable[[Document], None]
    ) -> Iterator[Document]:
        """Passes each input that is already here to `finished`, and returns the others.

        A line is kept only while it matches the input that is read now, so the result equals that
        of an uninterrupted run even if a file has changed or the last line is torn.
        """
        with self.path.open("a+b") as file:
            file.seek(0)
            kept, rest = 0, inputs
            for line, given in zip(file, inputs, strict=False):
                earlier = _parsed(line)
                if earlier is None or _identity(earlier) != _identity(given):
                    rest = chain([given], inputs)
                    break
                kept += len(line)
                self.resumed += 1
                self.carried.note(earlier.meta)
                finished(earlier)
            file.truncate(kept)
        return rest

    def extend(self, documents: Iterable[Document]) -> None:
        with self.path.open("ab") as file:
            for document in documents:
                self.carried.note(document.meta)
                file.write(json_line(document))
                file.flush()

    def documents(self) -> Iterator[Document]:
        with self.path.open("rb") as file:
            yield from (Document.from_dict(orjson.loads(line)) for line in file)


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
