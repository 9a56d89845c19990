"""Takes the articles out of one JSON text without holding all of it."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import has_body
from crudeoil_ee.news.limits import MAX_JSON_DEPTH, MAX_RECORD
from crudeoil_ee.news.options import ReadOptions

# The keys under which news services and exports put their list of articles.
WRAPPERS = {"articles", "data", "docs", "documents", "entries", "feed", "hits", "items", "news"}
WRAPPERS |= {"posts", "records", "response", "results", "rows", "stories"}
TOO_DEEP = f"it is nested past the limit of {MAX_JSON_DEPTH} levels"
DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_READ_AHEAD = 1 << 16
_WRAPPER_DEPTH = 3


class JsonStream:
    """Steps through the outer arrays and wrappers; the standard decoder reads what is in them.

    `outer` holds what has been read of the object around the current item, but for its articles.
    """

    def __init__(self, stream: IO[str], options: ReadOptions) -> None:
        self._stream, self._options = stream, options
        self._buffer, self._at, self._lines_before = "", 0, 0
        self.outer: dict[str, Any] = {}

    def values(self) -> Iterator[Any]:
        """Each item of an outer or wrapped array, and each other outer value."""
        while mark := self._peek():
            self.outer = {}
            if mark == "[":
                self._at += 1
                yield from self._items()
            elif mark == "{":
                rest = self.outer
                is_wrapper = yield from self._members(rest, 1)
                if not is_wrapper or has_body(rest, self._options):
                    self.outer = {}
                    yield rest
            else:
                raise self._mistake("Expecting [ or {", self._at)

    def _items(self) -> Iterator[Any]:
        while self._goes_on("]"):
            yield self._value()
            self._pass_comma("]")

    def _members(self, rest: dict[str, Any], depth: int) -> Any:
        """Yields the wrapped articles, fills `rest`, and returns whether this was a wrapper."""
        self._at += 1
        is_wrapper = False
        while self._goes_on("}"):
            key = str(self._value())
            if self._peek() != ":":
                raise self._mistake("Expecting ':'", self._at)
            self._at += 1
            may_wrap = key.lower() in WRAPPERS and not has_body(rest, self._options)
            if may_wrap and self._peek() == "[":
                self._at += 1
                if self._peek() == "{":
                    is_wrapper = True
                    yield from self._items()
                else:
                    rest[key] = list(self._items())
            elif may_wrap and self._peek() == "{" and depth < _WRAPPER_DEPTH:
                is_wrapper |= yield from self._members(rest.setdefault(key, {}), depth + 1)
            else:
                rest[key] = self._value()
            self._pass_comma("}")
        return is_wrapper

    def _goes_on(self, closer: str) -> bool:
        if self._peek() != closer:
            return True
        self._at += 1
        return False

    def _pass_comma(self, closer: str) -> None:
        if self._peek() == ",":
            self._at += 1
        elif self._peek() != closer:
            raise self._mistake(f"Expecting ',' or '{closer}'", self._at)

    def _peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                mistake = self._mistake(error.msg, error.pos)
                if len(self._buffer) - self._at > MAX_RECORD:
                    raise UserError(
                        f"{mistake}, or a value is past the limit of {MAX_RECORD:,} characters"
                    ) from None
                if not self._read_more():
                    raise mistake from None
            except RecursionError:
                raise UserError(TOO_DEEP) from None
            except ValueError as error:
                raise self._mistake(str(error), self._at) from None
            else:
                # A number at the buffer's end may go on: "1" or "1." before "5".
                if end + 2 < len(self._buffer) or not self._read_more():
                    self._at = end
                    return value

    def _read_more(self) -> bool:
        # Doubling keeps the time linear, although a long value is decoded again from its start.
        more = self._stream.read(max(_READ_AHEAD, len(self._buffer) - self._at))
        if more:
            self._lines_before += self._buffer.count("\n", 0, self._at)
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _mistake(self, cause: str, position: int) -> UserError:
        line = self._lines_before + self._buffer.count("\n", 0, position) + 1
        return UserError(f"line {line} is not valid JSON ({cause.removesuffix(' at')})")
