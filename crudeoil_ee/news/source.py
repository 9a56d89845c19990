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
from crudeoil_ee.news.records import Refusal

STANDARD_INPUT = "-"
# What reading a damaged file raises.
DAMAGE = (EOFError, UnicodeError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)
_PACKED_SUFFIXES = (".gz", ".xz", ".bz2")
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"BZh\d1AY&SY": bz2.open,
}
_HEAD_BYTES = 1 << 20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def plain_name(name: str) -> PurePath:
    """The file's name without the suffix of its packing."""
    path = PurePath(name)
    return PurePath(path.stem if path.suffix.lower() in _PACKED_SUFFIXES else path.name)


def shown_name(name: str) -> str:
    # A file's name need not be valid Unicode, but it goes into every output.
    return (
        "standard input" if name == STANDARD_INPUT else os.fsencode(name).decode(errors="replace")
    )


class _Rewound(io.RawIOBase):
    """A stream whose first bytes can be looked at and still be read, even from a pipe."""

    def __init__(self, stream: Any, head_size: int, check: Callable[[int], None] | None = None):
        self._stream, self._check = stream, check
        self._failure: Exception | None = None
        self.position = 0
        head = bytearray()
        try:
            while len(head) < head_size and (part := stream.read1(head_size - len(head))):
                head += part
        except DAMAGE as error:
            # A download that was cut short: what came before the cut can still be read.
            self._failure = error
        self.head = bytes(head)
        self._unread = io.BytesIO(self.head)
        self._ended = len(head) < head_size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unread.readinto(buffer)
        if not count and self._failure:
            raise self._failure
        if not count and not self._ended:
            count = self._stream.readinto1(buffer)
        self.position += count
        if self._check:
            self._check(self.position)
        return count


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
        self._packed = _Rewound(file, 10)
        stream = io.BufferedReader(self._packed)
        unpack = next((u for m, u in _UNPACKERS.items() if re.match(m, self._packed.head)), None)
        self._is_packed = unpack is not None
        self._bytes = _Rewound(unpack(stream) if unpack else stream, _HEAD_BYTES, self._check_size)
        self.head = self._bytes.head

    def _check_size(self, unpacked: int) -> None:
        if cause := unpacked_too_far(self._packed.position, unpacked):
            raise UserError(cause)

    def bytes_done(self, size: int) -> int:
        """How far reading has come in a file of `size` bytes."""
        if self.share is not None:
            return int(size * self.share)
        done = self._bytes.position
        return self._packed.position * done // max(done, len(self.head), 1)

    def say(self, remark: str) -> None:
        """Tells the user something about this file, once."""
        if remark not in self._said:
            self._said.add(remark)
            self._notify(f"{self.name}: {remark}")

    def refuse(self, place: str | None, cause: str) -> Refusal:
        return Refusal(self.name, place, cause)

    @cached_property
    def encoding(self) -> str:
        import chardet

        found = chardet.detect(self.head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)
        name = self._given_encoding or found["encoding"] or "utf-8"
        if not name.lower().startswith(("utf", "ascii")):
            self.say(f"read as {name} (--encoding changes that)")
        return "utf-8-sig" if name.lower() in ("ascii", "utf-8", "utf8") else name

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
    with nullcontext(sys.stdin.buffer) if name == STANDARD_INPUT else open(name, "rb") as file:
        yield Source(name, file, encoding=encoding, notify=notify)


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    """The stream's lines; one that never ends does not fill the memory."""
    number = 0
    while line := stream.readline(MAX_RECORD + 1):
        number += 1
        if len(line) > MAX_RECORD:
            raise UserError(f"line {number} is past the limit of {MAX_RECORD:,} characters")
        yield line
