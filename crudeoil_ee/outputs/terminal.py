"""The table that a person reads: each sentence, with its events beneath it."""

import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import groupby, zip_longest

from crudeoil_ee.document import Argument, Document, Event
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.outputs.wording import amount_text, facts, notes, status_of
from crudeoil_ee.schema import Schema

_BOLD, _DIM, _CYAN, _YELLOW = "1", "2", "36", "33"
_INDENT = _GAP = "  "
_NARROWEST, _WIDEST = 60, 120
_LONGEST_SENTENCE = 1000

_Cell = tuple[str, str | None]


class TerminalTable:
    def __init__(self, schema: Schema, *, width: int, colour: bool) -> None:
        self._colour = colour
        self._width = min(max(width, _NARROWEST), _WIDEST) - 1
        event = max([18, *map(len, schema.event_types)])
        rest = self._width - event - len(_INDENT + 3 * _GAP)
        role = min(max([11, *map(len, schema.roles)]), max(rest * 3 // 8, 11))
        value = max((rest - role) // 2, 10)
        self._widths = (event, role, max(rest - role - value, 10), value)

    def block(self, document: Document) -> str:
        """Empty for a document with no events."""
        return "".join(f"{line}\n" for line in self._lines(document)) if document.events else ""

    def _lines(self, document: Document) -> Iterator[str]:
        heading = filter(None, (document.source or document.id, (document.published or "")[:10]))
        yield self._styled(printable(", ".join(heading)), _BOLD)
        yield self._line(*((name, _DIM) for name in ("EVENT", "ROLE", "TEXT", "VALUE")))
        events = {event.id: event for event in document.events}
        causes: dict[str, list[Event]] = {}
        for link in document.links:
            causes.setdefault(link.effect, []).append(events[link.cause])
        for sentence, group in groupby(document.events, lambda event: event.sentence):
            yield ""
            cut = "…" * (len(sentence.text) > _LONGEST_SENTENCE)
            yield from _wrapped(printable(sentence.text[:_LONGEST_SENTENCE]) + cut, self._width)
            for event in group:
                yield from self._event(event, causes.get(event.id, []))

    def _event(self, event: Event, causes: list[Event]) -> Iterator[str]:
        left: list[_Cell] = [(printable(event.type), _CYAN), *((n, _YELLOW) for n in notes(event))]
        if event.confidence is not None:
            left.append((f"confidence {event.confidence:.2f}", _DIM))
        roles = [(a.role.lower().replace("_", " "), a.text, _value(a)) for a in event.arguments]
        right = [
            ("trigger", event.trigger.text, ""),
            *roles,
            *_facts(event, shown={cell for row in roles for cell in row[1:]}),
            *(("caused by", cause.trigger.text, "") for cause in causes),
        ]
        details = [line for cells in right for line in self._wrap_details(cells)]
        for cell, line in zip_longest(left, details):
            role, text, value = line or ("", "", "")
            yield self._line(cell or ("", None), (role, _DIM), (text, None), (value, None))

    def _wrap_details(self, cells: tuple[str, str, str]) -> Iterator[tuple[str, ...]]:
        role, text, value = map(printable, cells)
        return zip_longest(
            _wrapped(role, self._widths[1]),
            _wrapped(text, self._widths[2]),
            # A number may overrun the last column, but is never cut in two.
            textwrap.wrap(value, self._widths[3], break_long_words=False, break_on_hyphens=False),
            fillvalue="",
        )

    def _line(self, *cells: _Cell) -> str:
        padded = (
            self._styled(text, style) + " " * (width - _columns(text))
            for (text, style), width in zip(cells, self._widths, strict=True)
        )
        return (_INDENT + _GAP.join(padded)).rstrip()

    def _styled(self, text: str, style: str | None) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour and style and text else text


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _wrapped(text: str, width: int) -> list[str]:
    columns = _columns(text)
    if columns <= width:
        return [text]
    return textwrap.wrap(text, width * len(text) // columns, break_on_hyphens=False)


def _value(argument: Argument) -> str:
    value = argument.value or {}
    if "from" in value:
        return value["from"] + (f" to {value['to']}" if value["to"] != value["from"] else "")
    return amount_text(value) or str(value.get("id", ""))


def _facts(event: Event, *, shown: set[str]) -> Iterator[tuple[str, str, str]]:
    """The fields that no role's row gives already, each with the words that it came from."""
    for name, text in facts(event):
        if name in ("measure", "settlement", "reported_by") or text not in shown:
            origin = event.origins.get(name)
            is_denied = name == "change" and status_of(event) in ("denied", "negated")
            value = f"{text} (denied)" if is_denied else text
            yield name.replace("_", " "), origin.text if origin else "", value
