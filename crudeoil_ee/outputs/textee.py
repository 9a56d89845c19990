"""TextEE's JSON Lines: one line a sentence, with spans counted in tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import Offsets, find_words


def textee_windows(document: Document, name: str, language: str) -> Iterator[dict[str, Any]]:
    """Sentences that were skipped are left out: they are not known to have no events."""
    windows = _windows(document)
    starts = [start for start, _ in windows]
    entities: list[list[Entity | Argument]] = [[] for _ in windows]
    events: list[list[Event]] = [[] for _ in windows]
    for entity in document.entities:
        entities[bisect_right(starts, entity.start) - 1].append(entity)
    for event in document.events:
        index = bisect_right(starts, event.trigger.start) - 1
        events[index].append(event)
        entities[index] += event.arguments
    skipped = {(span.start, span.end) for span in document.skipped}
    for index, window in enumerate(windows):
        if window not in skipped:
            window_id = f"{name}_{index}"
            content = _content(document.text, window, window_id, entities[index], events[index])
            yield {"doc_id": name, "wnd_id": window_id, "lang": language, **content}


def _windows(document: Document) -> list[Offsets]:
    """Sentences, joined where an event or an entity reaches across them."""
    reaches = [(entity.start, entity.end) for entity in document.entities]
    for event in document.events:
        spans = [event.trigger, *event.arguments]
        reaches.append((min(span.start for span in spans), max(span.end for span in spans)))
    windows: list[Offsets] = []
    for start, end in sorted(find_sentences(document.text) + reaches):
        if windows and start < windows[-1][1]:
            windows[-1] = windows[-1][0], max(end, windows[-1][1])
        else:
            windows.append((start, end))
    return windows


def _content(
    text: str,
    window: Offsets,
    window_id: str,
    entities: list[Entity | Argument],
    events: list[Event],
) -> dict[str, Any]:
    spans = [*entities, *(event.trigger for event in events)]
    # Words are cut at each span's ends, so that every span is a whole number of tokens.
    cuts = sorted({*window, *(s.start for s in spans), *(s.end for s in spans)})
    words = [word for start, end in pairwise(cuts) for word in find_words(text, start, end)]
    starts = [start for start, _ in words]
    tokens = [text[start:end] for start, end in words]

    def located(span: Span) -> dict[str, Any]:
        start, end = bisect_left(starts, span.start), bisect_left(starts, span.end)
        return {"text": " ".join(tokens[start:end]), "start": start, "end": end}

    mentions: dict[tuple[int, int, str], dict[str, Any]] = {}
    for entity in entities:
        if (key := (entity.start, entity.end, entity.type)) not in mentions:
            name = f"{window_id}_Ent{len(mentions)}"
            mentions[key] = {"id": name, "entity_type": entity.type, **located(entity)}
    return {
        "text": " ".join(tokens),
        "tokens": tokens,
        "entity_mentions": list(mentions.values()),
        "event_mentions": [
            {
                "id": f"{window_id}_Evt{number}",
                "event_type": event.type,
                "trigger": located(event.trigger),
                "arguments": [
                    {"entity_id": mentions[a.start, a.end, a.type]["id"], "role": a.role}
                    | located(a)
                    for a in event.arguments
                ],
            }
            for number, event in enumerate(events)
        ],
    }
