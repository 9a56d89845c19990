"""Parses one extracted document, which a person or another program may have edited."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import orjson

from crudeoil_ee.document import ALL_LAYERS, CARRIED, PROPERTIES, Argument, Document, Entity
from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import MEASURES, STATUSES

_NUMBER = int | float
_LABELS = PROPERTIES | {"measure": MEASURES, "status": STATUSES, "supply": ("less", "more")}


def parse_document(line: str | bytes) -> Document:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise UserError(f"not valid JSON ({error.msg})") from error
    if not isinstance(record, dict):
        raise UserError("not an extracted document: it is no JSON object")
    document = Document.from_dict(record)
    for key, value, is_right in _fields(document):
        if not is_right:
            raise UserError(f'"{key}" cannot be {orjson.dumps(value).decode()[:60]}')
    return document


def _fields(document: Document) -> Iterator[tuple[str, Any, bool]]:
    """What `from_dict` takes on trust: each key, its value, and whether that is of its kind."""
    yield "text", document.text, isinstance(document.text, str)
    yield "id", document.id, isinstance(document.id, str | _NUMBER | None)
    yield "published", document.published, isinstance(document.published, str | None)
    yield "source", document.source, isinstance(document.source, str | None)
    yield "meta", document.meta, isinstance(document.meta, dict)
    yield "layers", list(document.layers), document.layers <= ALL_LAYERS
    mentions: list[Entity | Argument] = [*document.entities]
    for event in document.events:
        mentions += event.arguments
        yield "id", event.id, isinstance(event.id, str | int)
        yield "type", event.type, isinstance(event.type, str)
        yield "confidence", event.confidence, _is_confidence(event.confidence)
        yield "cues", list(event.cues), event.cues.keys() <= PROPERTIES.keys()
        for name, labels in _LABELS.items():
            yield name, getattr(event, name), getattr(event, name) in (None, *labels)
        for name in (*CARRIED, "actor"):
            yield name, getattr(event, name), isinstance(getattr(event, name), str | None)
        yield "settlement", event.settlement, isinstance(event.settlement, bool | None)
        yield "origins", list(event.origins), event.origins.keys() <= {*CARRIED}
        for argument in event.arguments:
            yield "role", argument.role, isinstance(argument.role, str)
    for mention in mentions:
        yield "type", mention.type, isinstance(mention.type, str)
        yield "confidence", mention.confidence, _is_confidence(mention.confidence)
        yield "value", mention.value, mention.value is None or _is_value(mention.value)
    for link in document.links:
        yield "cause", link.cause, isinstance(link.cause, str | int)
        yield "effect", link.effect, isinstance(link.effect, str | int)
        yield "confidence", link.confidence, _is_confidence(link.confidence)


def _is_confidence(value: Any) -> bool:
    return value is None or (isinstance(value, _NUMBER) and 0 <= value <= 1)


def _is_value(value: Any) -> bool:
    if not isinstance(value, dict) or not isinstance(value.get("id", ""), str):
        return False
    if "from" in value and not (_is_day(value["from"]) and _is_day(value.get("to"))):
        return False
    numbers = ("amount", "low", "high") if "low" in value else ("amount",)
    return "amount" not in value or (
        all(isinstance(value.get(key), _NUMBER) for key in numbers)
        and isinstance(value.get("unit", 0), str | None)
        and value.get("bound", "about") in ("above", "below", "about")
    )


def _is_day(value: Any) -> bool:
    try:
        date.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    return True
