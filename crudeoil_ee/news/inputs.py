"""Lists the files to read: those that are named, and those in folders and archives."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats import SUFFIXES
from crudeoil_ee.news.records import Refusal
from crudeoil_ee.news.source import STANDARD_INPUT, Source, plain_name, shown_name

# What systems and programs keep beside a user's files. "~$" marks Office's lock files.
_HOUSEKEEPING = re.compile(
    r"\.(?!\.?$).*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini|.*\.partial|.*\.\w+-(?:wal|shm|journal)"
)
# The end of "oil-up-2.5-pct" is no suffix.
_SUFFIX = re.compile(r"\.(?:[a-z][a-z\d]{,9}|7z)")
_NOT_NEWS = {"readme", "license", "licence", "copying", "makefile", "dockerfile"}

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def list_files(inputs: Inputs) -> tuple[list[str], list[Refusal]]:
    """The files to read, and those of a folder that are not. Folders are read to any depth, in the
    order of their names."""
    files: list[str] = []
    refusals: list[Refusal] = []
    for path in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        name = os.fspath(path)
        if name != STANDARD_INPUT and os.path.isdir(name):
            found = {file: _refusal(file) for file in _walk(name, frozenset())}
            if all(found.values()):
                raise UserError(f"{name}: no news files here ({' '.join(SUFFIXES)})")
            files += [file for file, refusal in found.items() if not refusal]
            refusals += filter(None, found.values())
        elif name == STANDARD_INPUT or os.path.exists(name):
            files.append(name)
        elif "://" in name:
            raise UserError(f"{name}: addresses are not fetched; save it, and give the file")
        else:
            raise UserError(f"{name}: no such file or folder")
    return files, refusals


def member_of(
    container: Source, name: str, open_file: Callable[[], Any]
) -> Iterator[Source | Refusal]:
    """A file in an archive or a message, by the rules for a file in a folder."""
    if any(map(_HOUSEKEEPING.fullmatch, name.split("/"))):
        return
    if refusal := _refusal(f"{container.name}/{name}"):
        yield refusal
        return
    with open_file() as file, closing(container.member(name, file)) as member:
        yield member


def size_of(file: str) -> int | None:
    """None for a pipe."""
    return os.path.getsize(file) if file != STANDARD_INPUT and os.path.isfile(file) else None


def _refusal(file: str) -> Refusal | None:
    """A file with no suffix is told by its content."""
    name = plain_name(file.lower())
    if name.suffix in SUFFIXES or not (_SUFFIX.fullmatch(name.suffix) or name.name in _NOT_NEWS):
        return None
    kind = name.suffix or name.name.upper()
    return Refusal(shown_name(file), None, f"{kind} files are not read from a folder or archive")


def _walk(folder: str, above: frozenset[str]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in above:
        return
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    # A browser keeps the pictures and frames of "page.html" in "page_files".
    assets = {f"{e.name.rsplit('.', 1)[0]}_files" for e in entries if ".htm" in e.name.lower()}
    for entry in entries:
        if _HOUSEKEEPING.fullmatch(entry.name):
            continue
        if not entry.is_dir():
            yield entry.path
        elif entry.name not in assets:
            yield from _walk(entry.path, above | {real})
