"""TextEE's JSON Lines: one line a sentence, with spans counted in tokens.

Its scorer pairs gold and predicted windows one by one, and compares token positions. So windows,
their names and their tokens follow from the text alone, and never from its labels.
"""

import secrets
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import orjson

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.outputs.rendering import Each
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import find_words


def textee_lines(documents: Iterable[Any], language: str, *, each: Each = map) -> Iterator[bytes]:
    """A document's lines at a time."""
    # Ids may repeat or be missing, and a window's must be unique, so names hold the document's
    # number. A worker does not know it, and writes a mark that is in no text.
    mark = secrets.token_hex(16)
    written = filter(None, each(partial(_lines, language, mark), documents))
    for number, lines in enumerate(written, 1):
        yield lines.replace(mark.encode(), b"%d" % number)


def _lines(language: str, number: str, document: Document) -> bytes:
    name = f"{number}-{document.id}" if document.id else number
    return b"".join(
        orjson.dumps(
            {"doc_id": name, "wnd_id": window.name, "lang": language, **window.content()},
            option=orjson.OPT_APPEND_NEWLINE,
        )
        for window in _windows(document, name)
    )


def stray_arguments(document: Document) -> int:
    """How many arguments lie outside their trigger's sentence, where TextEE has no place."""
    windows = _windows(document, "")
    kept = sum(len(event["arguments"]) for window in windows for event in window.events)
    return sum(len(event.arguments) for event in document.events) - kept


class _Window:
    def __init__(self, name: str, text: str, start: int, end: int) -> None:
        self.name, self.end = name, end
        self._words = find_words(text, start, end)
        self._tokens = [text[start:end] for start, end in self._words]
        self._entities: dict[tuple[int, int, str], dict[str, Any]] = {}
        self.events: list[dict[str, Any]] = []

    def content(self) -> dict[str, Any]:
        return {
            "text": " ".join(self._tokens),
            "tokens": self._tokens,
            "entity_mentions": list(self._entities.values()),
            "event_mentions": self.events,
        }

    def add_entity(self, entity: Entity | Argument) -> dict[str, Any] | None:
        if not (place := self._place(entity)):
            return None
        name = f"{self.name}_Ent{len(self._entities)}"
        mention = {"id": name, "entity_type": entity.type, **place}
        return self._entities.setdefault((place["start"], place["end"], entity.type), mention)

    def add_event(self, event: Event) -> None:
        if not (trigger := self._place(event.trigger)):
            return
        arguments = [
            {"entity_id": mention["id"], "role": argument.role}
            | {key: mention[key] for key in trigger}
            for argument in event.arguments
            if (mention := self.add_entity(argument))
        ]
        name = f"{self.name}_Evt{len(self.events)}"
        self.events.append(
            {"id": name, "event_type": event.type, "trigger": trigger, "arguments": arguments}
        )

    def _place(self, span: Span) -> dict[str, Any] | None:
        """The tokens of this window that the span touches."""
        start = bisect_right(self._words, span.start, key=lambda word: word[1])
        end = bisect_left(self._words, span.end, key=lambda word: word[0])
        text = " ".join(self._tokens[start:end])
        return {"text": text, "start": start, "end": end} if text else None


def _windows(document: Document, name: str) -> list[_Window]:
    windows = [
        _Window(f"{name}_{index}", document.text, *sentence)
        for index, sentence in enumerate(find_sentences(document.text))
    ]

    def window_of(span: Span) -> _Window:
        index = bisect_right(windows, span.start, key=lambda window: window.end)
        return windows[min(index, len(windows) - 1)]

    if windows:
        for entity in document.entities:
            window_of(entity).add_entity(entity)
        for event in document.events:
            window_of(event.trigger).add_event(event)
    return windows
