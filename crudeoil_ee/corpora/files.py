"""Finds a corpus's files, loose or in the archives that it was published in.

Archives are read in memory and never extracted, so nothing in one chooses where a file is written.
"""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os.path import abspath
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from crudeoil_ee.errors import UserError

MAX_BYTES = 1_000_000_000

_TAR_SUFFIXES = (".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")
_UNPACKERS: dict[str, Callable[[Any], Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_DEEPEST_ARCHIVE = 3
# zipfile raises RuntimeError for a password, or for a compression that it lacks.
_DAMAGE = (EOFError, OSError, RuntimeError, lzma.LZMAError, zlib.error)
_BAD_ARCHIVE = (*_DAMAGE, tarfile.TarError, zipfile.BadZipFile)
_BAD_CONTENT = (ValueError, LookupError, TypeError, AttributeError, ElementTree.ParseError)

# A file's name, and the function that opens it.
_Entry = tuple[PurePosixPath, Callable[[], Any]]


@dataclass(frozen=True)
class CorpusFile:
    """An archive is no part of `name`: its files stand where it stood."""

    name: PurePosixPath
    stored: bytes

    def content(self) -> bytes:
        unpack = _UNPACKERS.get(self.name.suffix)
        return _read(unpack(io.BytesIO(self.stored)), MAX_BYTES) if unpack else self.stored

    def text(self) -> str:
        return self.content().decode("utf-8-sig").replace("\r\n", "\n")

    def xml(self) -> ElementTree.Element:
        return ElementTree.fromstring(self.content())

    @contextmanager
    def blamed(self, place: str = "") -> Iterator[None]:
        """Turns a failure to make sense of the file into a message that names it."""
        try:
            yield
        except UserError as error:
            raise UserError(f"{self.name}{place}: {error}") from error
        except (*_DAMAGE, *_BAD_CONTENT) as error:
            cause = f"damaged, or in another format ({type(error).__name__}: {error})"
            raise UserError(f"{self.name}{place}: {cause}") from error


def matches(name: PurePath, pattern: str) -> bool:
    """From the right, and whether or not the file is compressed."""
    return (name.with_suffix("") if name.suffix in _UNPACKERS else name).match(pattern)


def find_files(path: Path, patterns: Sequence[str]) -> list[CorpusFile]:
    """The matching files of a folder, an archive or a single file, in order of their names. A file
    that is there both loose and in its archive is found once."""
    search = _Search(patterns)
    parent = Path(abspath(path)).parent
    for file in _on_disk(path):
        name = PurePosixPath(Path(abspath(file)).relative_to(parent).as_posix())
        try:
            search.visit(name, partial(file.open, "rb"))
        except _BAD_ARCHIVE as error:
            cause = str(error).partition("\n")[0].rstrip(":")
            raise UserError(f"{name} is damaged or cut short ({cause})") from error
    return [CorpusFile(name, search.found[name]) for name in sorted(search.found)]


def loose_files(path: Path, patterns: Sequence[str]) -> list[Path]:
    """For readers that stream their files from disk."""
    found = [file for file in _on_disk(path) if any(matches(file, p) for p in patterns)]
    if not found:
        raise no_files(path, patterns)
    return found


def no_files(path: object, patterns: Sequence[str]) -> UserError:
    return UserError(f"{path} has no file like {' or '.join(patterns)}")


def _on_disk(path: Path) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [f for f in files if f.is_file() and not _is_clutter(f.relative_to(path).parts)]


class _Search:
    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns, self._room = patterns, MAX_BYTES
        self.found: dict[PurePosixPath, bytes] = {}

    def visit(self, name: PurePosixPath, open_file: Callable[[], Any], depth: int = 0) -> None:
        is_archive = name.name.endswith((".zip", *_TAR_SUFFIXES)) and depth < _DEEPEST_ARCHIVE
        if not is_archive and not any(matches(name, pattern) for pattern in self._patterns):
            return
        content = _read(open_file(), self._room)
        self._room -= len(content)
        if not is_archive:
            self.found.setdefault(name, content)
            return
        for inner, open_inner in (_zip_files if name.suffix == ".zip" else _tar_files)(content):
            # Windows's rules for a path are the wider ones.
            if PureWindowsPath(inner).anchor or ".." in PureWindowsPath(inner).parts:
                raise UserError(f"{name} is refused: {str(inner)!r} would lie outside its folder")
            if not _is_clutter(inner.parts):
                self.visit(name.parent / inner, open_inner, depth + 1)


def _zip_files(content: bytes) -> Iterator[_Entry]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for item in archive.infolist():
            if not item.is_dir():
                yield PurePosixPath(item.filename), partial(archive.open, item)


def _tar_files(content: bytes) -> Iterator[_Entry]:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for item in archive:
            if item.isfile():
                yield PurePosixPath(item.name), partial(archive.extractfile, item)
        # tarfile takes a cut in a header for the end. The compression's own check does not.
        _read(archive.fileobj, MAX_BYTES)


def _is_clutter(parts: Sequence[str]) -> bool:
    """Such as .git, and the "._" twin that macOS gives each file."""
    return any(part.startswith(".") or part == "__MACOSX" for part in parts)


def _read(stream: Any, room: int) -> bytes:
    content = bytearray()
    with stream:
        while part := stream.read(1 << 20):
            content += part
            if len(content) > room:
                raise UserError(f"a corpus may have {MAX_BYTES:,} bytes, and this has more")
    return bytes(content)
