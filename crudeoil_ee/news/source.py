"""One open input: unpacked, with its first bytes at hand, and read once from start to end."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.limits import MAX_RECORD, unpacked_too_far
from crudeoil_ee.news.mixed_encodings import refuse_utf8_in
from crudeoil_ee.news.records import Refusal

STANDARD_INPUT = "-"
# What reading a damaged file raises.
DAMAGE = (EOFError, UnicodeError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)
_PACKED_SUFFIXES = (".gz", ".xz", ".bz2")
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,  # a block, or the end of an empty file
}
_HEAD_BYTES = 1 << 20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_JSON_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\{ *"[^\n]*\}\r?\n')


def plain_name(name: str) -> PurePath:
    """The file's name without the suffix of its packing."""
    path = PurePath(name)
    return PurePath(path.stem if path.suffix.lower() in _PACKED_SUFFIXES else path.name)


def shown_name(name: str) -> str:
    # A file's name need not be valid Unicode, but it goes into every output.
    return (
        "standard input" if name == STANDARD_INPUT else os.fsencode(name).decode(errors="replace")
    )


class _Lookahead(io.RawIOBase):
    """A stream whose first bytes can be looked at and still be read, even from a pipe. `checks`
    are shown each part as it is read."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._seen = bytearray()
        self._failure: Exception | None = None
        self._ended = False
        self.position = 0
        self.checks: list[Callable[[bytes], None]] = []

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
        for check in self.checks:
            check(part)
        return len(part)


class Source:
    """`notify` takes remarks for the user. A reader that does not stream the bytes sets `share`,
    the part of the file that it has done."""

    def __init__(
        self, name: str, file: IO[bytes], *, encoding: str | None, notify: Callable[[str], None]
    ) -> None:
        self.name = shown_name(name)
        self.plain_name = plain_name(self.name)
        self.stem = None if name == STANDARD_INPUT else self.plain_name.stem
        self.share: float | None = None
        self._file, self._given_encoding, self._notify = file, encoding, notify
        self._said: set[str] = set()
        self._packed = _Lookahead(file)
        stream, magic = io.BufferedReader(self._packed), self._packed.look(10, one_line=True)
        unpack = next((u for m, u in _UNPACKERS.items() if re.match(m, magic)), None)
        self._is_packed = unpack is not None
        self._bytes = _Lookahead(unpack(stream) if unpack else stream)
        self._bytes.checks.append(self._check_size)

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
        return not self._file.seekable() and bool(_JSON_LINE.match(self.start()))

    def _check_size(self, part: bytes) -> None:
        if cause := unpacked_too_far(self._packed.position, self._bytes.position):
            raise UserError(cause)

    def bytes_done(self, size: int) -> int:
        """How far reading has come in a file of `size` bytes."""
        if self.share is not None:
            return int(size * self.share)
        done = self._bytes.position
        return self._packed.position * done // max(done, self._bytes.looked, 1)

    def say(self, remark: str) -> None:
        """Tells the user something about this file, once."""
        if remark not in self._said:
            self._said.add(remark)
            self._notify(f"{self.name}: {remark}")

    def refuse(self, place: str | None, cause: str) -> Refusal:
        return Refusal(self.name, place, cause)

    @cached_property
    def encoding(self) -> str:
        name = self._given_encoding or self._detected_encoding()
        if not name.lower().startswith(("utf", "ascii")):
            self.say(f"read as {name} (--encoding changes that)")
        return "utf-8-sig" if name.lower() in ("ascii", "utf-8", "utf8") else name

    def _detected_encoding(self) -> str:
        import chardet

        found = chardet.detect(self.head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)
        if found["encoding"] == "Windows-1252":
            refuse_utf8_in(self.head, self.head)
            self._bytes.checks.append(lambda part: refuse_utf8_in(part, self.head))
        return found["encoding"] or "utf-8"

    def text(self, encoding: str | None = None) -> io.TextIOWrapper:
        """Line ends are kept. Bytes that do not decode become lone surrogates, so that only their
        own record is refused."""
        stream = io.BufferedReader(self._bytes)
        return io.TextIOWrapper(stream, encoding or self.encoding, "surrogateescape", newline="")

    def whole(self) -> bytes:
        content = io.BufferedReader(self._bytes).read(MAX_RECORD + 1)
        if len(content) > MAX_RECORD:
            raise UserError(f"a page or feed may have {MAX_RECORD:,} bytes, and this has more")
        return content

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats whose index is at their end."""
        if not self._is_packed and self._file.seekable():
            self._file.seek(0)
            yield self._file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self._bytes, copy)
            copy.seek(0)
            yield copy


@contextmanager
def open_source(
    name: str, *, encoding: str | None = None, notify: Callable[[str], None] = lambda remark: None
) -> Iterator[Source]:
    # While this holds it, Python does not close it on exit, which aborts if a thread is reading.
    stdin = sys.stdin
    with nullcontext(stdin.buffer) if name == STANDARD_INPUT else open(name, "rb") as file:
        yield Source(name, file, encoding=encoding, notify=notify)


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    """The stream's lines; one that never ends does not fill the memory."""
    number = 0
    while line := stream.readline(MAX_RECORD + 1):
        number += 1
        if len(line) > MAX_RECORD:
            raise UserError(f"line {number} is past the limit of {MAX_RECORD:,} characters")
        yield line
