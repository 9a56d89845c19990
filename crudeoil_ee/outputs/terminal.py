"""The table that a person reads: each sentence, with its events beneath it."""

import textwrap
import unicodedata
from codecs import StreamWriter
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from crudeoil_ee.document import Argument, Document, Event
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.schema import Schema

_BOLD, _DIM, _CYAN, _YELLOW = "1", "2", "36", "33"
_INDENT = _GAP = "  "
_NARROWEST, _WIDEST = 60, 120
_LONGEST_SENTENCE = 1000
_BOUNDS = {"about": "about ", "above": "over ", "below": "under "}
_MARKED = {"NEGATIVE": "negated", "OTHER": "not asserted"}

_Cell = tuple[str, str | None]


class TerminalTable:
    def __init__(self, schema: Schema, *, width: int, colour: bool) -> None:
        self._colour = colour
        self._width = min(max(width, _NARROWEST), _WIDEST) - 1
        event = max([18, *map(len, schema.event_types)])
        rest = self._width - event - len(_INDENT + 3 * _GAP)
        role = min(max([7, *map(len, schema.roles)]), max(rest * 3 // 8, 11))
        value = max((rest - role) // 2, 10)
        self._widths = (event, role, max(rest - role - value, 10), value)

    def write(self, documents: Iterable[Document], stream: StreamWriter) -> None:
        for number, document in enumerate(filter(lambda d: d.events, documents)):
            stream.write("\n" * bool(number) + "".join(f"{s}\n" for s in self._lines(document)))
            stream.flush()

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
        marks = [_MARKED.get(label or "") for label in (event.polarity, event.modality)]
        if event.intensity not in (None, "NEUTRAL"):
            marks.append(str(event.intensity).lower())
        left: list[_Cell] = [(printable(event.type), _CYAN), *((m, _YELLOW) for m in marks if m)]
        if event.confidence is not None:
            left.append((f"confidence {event.confidence:.2f}", _DIM))
        right = [
            ("trigger", event.trigger.text, ""),
            *((a.role.lower().replace("_", " "), a.text, _value(a)) for a in event.arguments),
            *(("caused by", cause.trigger.text, "") for cause in causes),
        ]
        details = [line for cells in right for line in self._wrap_details(cells)]
        for cell, line in zip_longest(left, details):
            role, text, value = line or ("", "", "")
            yield self._line(cell or ("", None), (role, _DIM), (text, None), (value, None))

    def _wrap_details(self, cells: tuple[str, str, str]) -> Iterator[tuple[str, ...]]:
        wrapped = map(_wrapped, map(printable, cells), self._widths[1:])
        return zip_longest(*wrapped, fillvalue="")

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
    if "amount" not in value:
        return str(value.get("id", ""))
    amounts = (value["low"], value["high"]) if "low" in value else (value["amount"],)
    unit = value["unit"] or ""
    return (
        _BOUNDS.get(value.get("bound", ""), "")
        + " to ".join(f"{amount:,.15g}" for amount in amounts)
        + (unit if unit == "%" else f" {unit}")
    )
