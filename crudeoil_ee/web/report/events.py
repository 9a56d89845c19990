"""What the report's table shows of each event, and filters it by."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from crudeoil_ee.document import Document, Event
from crudeoil_ee.market.signals.columns import way
from crudeoil_ee.outputs.wording import change_texts, facts, notes, status_of
from crudeoil_ee.values.families import commodities, countries, family
from crudeoil_ee.web.wording import display_name, event_name, headline_end, plain

_CONTEXT = 200

Columns = dict[str, list[Any]]


def as_columns(rows: Iterable[dict[str, Any]]) -> Columns:
    """By column, the same rows are smaller and quicker to parse."""
    columns: Columns = defaultdict(list)
    for row in rows:
        for name, cell in row.items():
            columns[name].append(cell)
    return columns


def article_columns(documents: Sequence[Document]) -> Columns:
    return as_columns(
        {
            "title": document.text[: headline_end(document)],
            "published": document.published,
            "id": document.id,
            "file": document.source,
        }
        for document in documents
    )


def event_columns(documents: Sequence[Document]) -> Columns:
    return as_columns(
        {"article": article, "number": number, **_row(document.text, event)}
        for article, document in enumerate(documents)
        for number, event in enumerate(document.events)
    )


def _row(text: str, event: Event) -> dict[str, Any]:
    trigger, sentence = event.trigger, event.sentence
    start = max(sentence.start, trigger.start - _CONTEXT)
    end = min(sentence.end, trigger.end + _CONTEXT)
    fields = dict(facts(event))
    figure = next((name for name in ("settlement", "level", "volume") if name in fields), "")
    return {
        "type": plain(event.type),
        "name": event_name(event),
        "family": family(event),
        "direction": way(event),
        "measure": event.measure or "",
        "status": status_of(event),
        "notes": notes(event),
        "intensity": "" if event.intensity in (None, "NEUTRAL") else plain(event.intensity),
        "confidence": event.confidence,
        "commodity": [display_name("commodity", id) for id in commodities(event)],
        "country": countries(event),
        "source": display_name("reported_by", event.reported_by or ""),
        **{name: fields.get(name, "") for name in ("actor", "facility", "place", "impact")},
        "changes": change_texts(event),
        "figure": fields.get(figure, ""),
        "figureKind": figure,
        "before": "…" * (start > sentence.start) + text[start : trigger.start],
        "trigger": trigger.text,
        "after": text[trigger.end : end] + "…" * (end < sentence.end),
    }
