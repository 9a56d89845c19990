"""One open input: unpacked, with its first bytes at hand, and read once from start to end."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.limits import MAX_NESTING, MAX_RECORD, Unpacking
from crudeoil_ee.news.records import Refusal, locate

STANDARD_INPUT = "-"
# What reading a damaged file raises.
DAMAGE = (
    *(EOFError, UnicodeError, gzip.BadGzipFile, lzma.LZMAError, zlib.error),
    *(zipfile.BadZipFile, tarfile.TarError),
)
_COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,  # a block, or the end of an empty file
}
_HEAD_BYTES = 1 << 20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_JSON_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\{ *"[^\n]*\}\r?\n')


def plain_name(name: str) -> PurePath:
    """The file's name without the suffix of its compression."""
    path = PurePath(name)
    return PurePath(path.stem if path.suffix.lower() in _COMPRESSED_SUFFIXES else path.name)


def shown_name(name: str) -> str:
    # A file's name need not be valid Unicode, but it goes into every output.
    return (
        "standard input" if name == STANDARD_INPUT else os.fsencode(name).decode(errors="replace")
    )


class _Lookahead(io.RawIOBase):
    """A stream whose first bytes can be looked at and still be read, even from a pipe.
    `on_read` is told the size of each part that is read."""

    def __init__(self, stream: Any, on_read: Callable[[int], None] | None = None) -> None:
        self._stream, self._on_read = stream, on_read
        self._seen = bytearray()
        self._failure: Exception | None = None
        self._ended = False
        self.position = 0

    def look(self, size: int, *, one_line: bool = False) -> bytes:
        """The first `size` bytes. With `one_line`, it waits for no more than a line's end."""
        is_enough = one_line and b"\n" in self._seen
        while len(self._seen) < size and not (is_enough or self._ended):
            try:
                part = self._stream.read1(min(size - len(self._seen), _HEAD_BYTES))
            except (OSError, *DAMAGE) as error:
                # A download that was cut short: what came before the cut can still be read.
                self._failure, part = error, b""
            self._seen += part
            self._ended, is_enough = not part, one_line and b"\n" in part
        return bytes(self._seen[:size])

    @property
    def looked(self) -> int:
        return len(self._seen)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        part = bytes(self._seen[self.position : self.position + len(buffer)])
        if not part and self._failure:
            raise self._failure
        if not part and not self._ended:
            part = self._stream.read1(len(buffer))
        buffer[: len(part)] = part
        self.position += len(part)
        if self._on_read:
            self._on_read(len(part))
        return len(part)


def _ignore(remark: str) -> None:
    pass


class Source:
    """`notify` takes remarks for the user, and `warn` those about a doubtful result. `container` is
    the archive or message that holds this file. A reader that does not stream the bytes sets
    `share`, the part of the file that it has done."""

    def __init__(
        self,
        name: str,
        file: IO[bytes],
        *,
        encoding: str | None = None,
        notify: Callable[[str], None] = _ignore,
        warn: Callable[[str], None] = _ignore,
        container: "Source | None" = None,
    ) -> None:
        self.name = shown_name(name)
        self.plain_name = plain_name(self.name)
        self.suffix = self.plain_name.suffix.lower()
        self.stem = None if name == STANDARD_INPUT else self.plain_name.stem
        self.share: float | None = None
        self._file, self._given_encoding = file, encoding
        self._notify, self._warn = notify, warn
        self._said: set[str] = set()
        self._copies = ExitStack()
        self.is_member = container is not None
        self._depth: int = container._depth + 1 if container else 0
        self.unpacking: Unpacking = container.unpacking if container else Unpacking()
        self._stored = _Lookahead(file, None if container else self.unpacking.count_stored)
        stream, magic = io.BufferedReader(self._stored), self._stored.look(10, one_line=True)
        unpack = next((u for m, u in _UNPACKERS.items() if re.match(m, magic)), None)
        self._bytes = (
            _Lookahead(unpack(stream), self.unpacking.count) if unpack else _Lookahead(stream)
        )
        self._is_on_disk = not (unpack or container or name == STANDARD_INPUT) and file.seekable()

    def member(self, name: str, file: IO[bytes]) -> "Source":
        """A file inside this one."""
        if self._depth >= MAX_NESTING:
            raise UserError(f"it lies inside {MAX_NESTING} other files, which is the limit")
        return Source(
            f"{self.name}/{name}",
            file,
            encoding=self._given_encoding,
            notify=self._notify,
            warn=self._warn,
            container=self,
        )

    def close(self) -> None:
        self._copies.close()

    @cached_property
    def head(self) -> bytes:
        """The first megabyte, for which a pipe must wait."""
        return self._bytes.look(_HEAD_BYTES)

    def start(self, limit: int = _HEAD_BYTES) -> bytes:
        """The first line, and whatever came with it."""
        return self._bytes.look(limit, one_line=True)

    @cached_property
    def is_piped_json_lines(self) -> bool:
        """Such input needs no `head`, so each line can be answered as it comes."""
        is_pipe = not self.is_member and not self._file.seekable()
        return is_pipe and bool(_JSON_LINE.match(self.start()))

    def bytes_done(self, size: int) -> int:
        """How far reading has come in a file of `size` bytes."""
        if self.share is not None:
            return int(size * self.share)
        done = self._bytes.position
        return self._stored.position * done // max(done, self._bytes.looked, 1)

    def say(self, remark: str) -> None:
        """Tells the user something about this file, once."""
        if remark not in self._said:
            self._said.add(remark)
            self._notify(f"{self.name}: {remark}")

    def warn(self, place: str | None, doubt: str) -> None:
        self._warn(f"{locate(self.name, place)}: {doubt}")

    def refuse(self, place: str | None, cause: str) -> Refusal:
        return Refusal(self.name, place, cause)

    @cached_property
    def _detected(self) -> Any:
        import chardet

        return chardet.detect(self.head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)

    @property
    def media_type(self) -> str:
        """Such as "application/pdf", by the first bytes."""
        return self._detected["mime_type"] or "text/plain"

    @property
    def encoding(self) -> str:
        return _codec(self._given_encoding or self._detected["encoding"] or "utf-8")

    def text(self, encoding: str | None = None) -> io.TextIOWrapper:
        """Line ends are kept. Bytes that do not decode become lone surrogates, so that only their
        own record is refused."""
        encoding = encoding or self.encoding
        if not encoding.lower().startswith("utf"):
            self.say(f"read as {encoding.removeprefix('sloppy-')} (--encoding changes that)")
        return io.TextIOWrapper(self.stream(), encoding, "surrogateescape", newline="")

    def stream(self) -> io.BufferedReader:
        return io.BufferedReader(self._bytes)

    def whole(self) -> bytes:
        content = self.stream().read(MAX_RECORD + 1)
        if len(content) > MAX_RECORD:
            raise UserError(f"a file of its kind may have {MAX_RECORD:,} bytes, and this has more")
        return content

    def markup(self) -> str:
        """All of an HTML or XML file, which may declare its own encoding."""
        import chardet

        encoding = self.encoding
        if not self._given_encoding and not encoding.lower().startswith("utf"):
            declared = chardet.detect(self.head, prefer_superset=True)
            if declared["mime_type"] in ("text/html", "text/xml"):
                encoding = _codec(declared["encoding"] or encoding)
        return self.whole().decode(encoding, "replace")

    @cached_property
    def path(self) -> str:
        """Where the unpacked bytes lie on disk, for formats that are not read from start to end."""
        if self._is_on_disk:
            self.unpacking.count_stored(os.path.getsize(self._file.name) - self._stored.position)
            return self._file.name
        path = os.path.join(self._copies.enter_context(tempfile.TemporaryDirectory()), "copy")
        with open(path, "wb") as copy:
            shutil.copyfileobj(self._bytes, copy)
        return path


def _codec(name: str) -> str:
    if name.lower() in ("windows-1252", "cp1252"):
        # This one has a character for every byte, so `cleaning` can mend any UTF-8 that is in it.
        import ftfy.bad_codecs  # noqa: F401

        return "sloppy-windows-1252"
    return "utf-8-sig" if name.lower() in ("ascii", "utf-8", "utf8") else name


@contextmanager
def open_source(
    name: str,
    *,
    encoding: str | None = None,
    notify: Callable[[str], None] = _ignore,
    warn: Callable[[str], None] = _ignore,
) -> Iterator[Source]:
    # While this holds it, Python does not close it on exit, which aborts if a thread is reading.
    stdin = sys.stdin
    with (
        nullcontext(stdin.buffer) if name == STANDARD_INPUT else open(name, "rb") as file,
        closing(Source(name, file, encoding=encoding, notify=notify, warn=warn)) as source,
    ):
        yield source


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    """The stream's lines; one that never ends does not fill the memory."""
    number = 0
    while line := stream.readline(MAX_RECORD + 1):
        number += 1
        if len(line) > MAX_RECORD:
            raise UserError(f"line {number} is past the limit of {MAX_RECORD:,} characters")
        yield line
