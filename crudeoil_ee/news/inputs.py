"""Turns the names of files and folders into a list of files."""

import os
from collections.abc import Callable, Iterator, Sequence

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.formats import SUFFIXES
from crudeoil_ee.news.source import STANDARD_INPUT, plain_name

_NAMED_IN_A_REMARK = 3


def list_files(inputs: Sequence[str], notify: Callable[[str], None]) -> list[str]:
    """Folders are read to any depth, in the order of their names."""
    files = []
    for name in map(os.fspath, inputs):
        if name != STANDARD_INPUT and os.path.isdir(name):
            files += _news_files(name, notify)
        elif name == STANDARD_INPUT or os.path.exists(name):
            files.append(name)
        elif "://" in name:
            raise UserError(f"{name}: addresses are not fetched; save it, and give the file")
        else:
            raise UserError(f"{name}: no such file or folder")
    return files


def size_of(file: str) -> int | None:
    """None for a pipe."""
    return os.path.getsize(file) if file != STANDARD_INPUT and os.path.isfile(file) else None


def _news_files(folder: str, notify: Callable[[str], None]) -> list[str]:
    news: list[str] = []
    others: list[str] = []
    for file in _walk(folder, frozenset()):
        (news if plain_name(file).suffix.lower() in SUFFIXES else others).append(file)
    if others:
        names = ", ".join(others[:_NAMED_IN_A_REMARK])
        more = ", …" if len(others) > _NAMED_IN_A_REMARK else ""
        notify(f"{folder}: passed over {len(others):,} of an unknown kind: {names}{more}")
    if not news:
        raise UserError(f"{folder}: no news files here ({' '.join(SUFFIXES)})")
    return news


def _walk(folder: str, above: frozenset[str]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in above:
        return
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    # A browser keeps the pictures and frames of "page.html" in "page_files".
    assets = {f"{e.name.rsplit('.', 1)[0]}_files" for e in entries if ".htm" in e.name.lower()}
    for entry in entries:
        # "~$" marks the lock file of a workbook that is open in Excel.
        if entry.name.startswith((".", "~$", "__MACOSX")) or entry.name.endswith(".partial"):
            continue
        if not entry.is_dir():
            yield entry.path
        elif entry.name not in assets:
            yield from _walk(entry.path, above | {real})
