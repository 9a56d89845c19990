"""The data model that corpora, predictions, scorers and writers share.

Every position is a half-open span of characters in `Document.text`.
"""

from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, Self

from crudeoil_ee.errors import UserError

FORMAT_VERSION = 1
MAX_CHARACTERS = 5_000_000

# Each property's labels; the first is the unmarked one.
PROPERTIES = {
    "polarity": ("POSITIVE", "NEGATIVE"),
    "modality": ("ASSERTED", "OTHER"),
    "intensity": ("NEUTRAL", "EASED", "INTENSIFIED"),
}

Value = dict[str, Any]
Layer = Literal["all_entities", "events", "links", "cues"]
ALL_LAYERS: frozenset[Layer] = frozenset({"all_entities", "events", "links", "cues"})


@dataclass(slots=True)
class Span:
    start: int
    end: int
    text: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Span":
        return Span(start, end, text[start:end])


@dataclass(slots=True)
class Entity(Span):
    type: str
    confidence: float | None = None
    value: Value | None = None


@dataclass(slots=True)
class Argument(Span):
    """An entity in the role that it plays in one event."""

    type: str
    role: str
    confidence: float | None = None
    value: Value | None = None


@dataclass(slots=True)
class Event:
    """A property is None when the model or corpus does not give it. `cues` holds, by property,
    the words that made it negated, hypothetical, eased or intensified."""

    id: str
    type: str
    trigger: Span
    sentence: Span
    arguments: list[Argument] = field(default_factory=list)
    polarity: str | None = None
    modality: str | None = None
    intensity: str | None = None
    confidence: float | None = None
    cues: dict[str, Span] = field(default_factory=dict)

    @property
    def factual(self) -> bool | None:
        """Whether the text says that it really happened; None if the properties are unknown."""
        if self.polarity == "NEGATIVE" or self.modality == "OTHER":
            return False
        return True if self.polarity and self.modality else None


@dataclass(slots=True)
class Link:
    """Cause and effect, as event ids."""

    cause: str
    effect: str
    confidence: float | None = None


@dataclass(slots=True)
class Token:
    """A word of a parse. `head` indexes the sentence's tokens, and is -1 for the root."""

    start: int
    end: int
    pos: str
    head: int
    relation: str
    lemma: str | None = None


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    tokens: list[Token] = field(default_factory=list)


@dataclass(slots=True)
class Document:
    """A text and what is known about it.

    `published` is an ISO 8601 day or time. `source` says where the text was read from, and `meta`
    carries the user's other columns. `skipped` lists the parts that are not in the model's
    language. Only labelled corpora fill `sentences`, and only they narrow `layers`: what a layer
    that is left out would hold is missing, not absent.
    """

    text: str
    id: str | None = None
    published: str | None = None
    source: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    skipped: list[Span] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list, repr=False)
    layers: frozenset[Layer] = field(default=ALL_LAYERS, repr=False)

    def drop_events_below(self, confidence: float) -> None:
        """Removes the less sure events, and their links. The others keep their ids."""
        self.events = [e for e in self.events if e.confidence is None or e.confidence >= confidence]
        kept = {event.id for event in self.events}
        self.links = [link for link in self.links if link.cause in kept and link.effect in kept]

    # The two views below live in higher layers, which the data model must not need to import.

    def to_pandas(self) -> Any:
        """A data frame with a row an event."""
        return import_module("crudeoil_ee.outputs.table").to_pandas([self])

    def _repr_html_(self) -> str:
        return str(import_module("crudeoil_ee.web.notebook").marked_html(self))

    def to_dict(self) -> dict[str, Any]:
        """One line of the JSON Lines format."""
        record: dict[str, Any] = {
            "format": FORMAT_VERSION,
            "id": self.id,
            "published": self.published,
            "source": self.source,
            "text": self.text,
            "entities": [_mention_record(entity) for entity in self.entities],
            "events": [_event_record(event) for event in self.events],
            "links": [
                {"cause": link.cause, "effect": link.effect, "confidence": link.confidence}
                for link in self.links
            ],
            "skipped": [{"start": span.start, "end": span.end} for span in self.skipped],
            "meta": self.meta,
        }
        if self.layers != ALL_LAYERS:
            record["layers"] = sorted(self.layers)
        return record

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> Self:
        """The inverse of `to_dict`. Keys that it does not know are passed over."""
        try:
            if record.get("format", FORMAT_VERSION) > FORMAT_VERSION:
                raise UserError(
                    f"this document is in format {record['format']}, and this release reads up to "
                    f"format {FORMAT_VERSION}: upgrade crudeoil-ee"
                )
            text = record["text"]
            # One copy of a sentence, however many events it holds.
            sentence = cache(
                lambda start, end: Span(*_read_span(text, {"start": start, "end": end}))
            )
            return cls(
                text,
                record.get("id"),
                record.get("published"),
                record.get("source"),
                record.get("meta") or {},
                [_read_entity(text, item) for item in record.get("entities", ())],
                [
                    _read_event(
                        text, item, sentence(item["sentence"]["start"], item["sentence"]["end"])
                    )
                    for item in record["events"]
                ],
                [
                    Link(item["cause"], item["effect"], item.get("confidence"))
                    for item in record.get("links", ())
                ],
                [Span(*_read_span(text, item)) for item in record.get("skipped", ())],
                layers=frozenset(record.get("layers", ALL_LAYERS)),
            )
        except KeyError as error:
            raise UserError(f"not an extracted document: {error} is missing") from error
        except (TypeError, AttributeError) as error:
            raise UserError(f"not an extracted document: {error}") from error


def check_confidence(least: float) -> None:
    if not 0 <= least <= 1:
        raise UserError(f"the minimum confidence must be from 0 to 1, not {least}")


def _span_record(span: Span) -> dict[str, Any]:
    return {"start": span.start, "end": span.end, "text": span.text}


def _mention_record(mention: Entity | Argument) -> dict[str, Any]:
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "type": mention.type,
        "confidence": mention.confidence,
        "value": mention.value,
    }


def _event_record(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "type": event.type,
        "confidence": event.confidence,
        "trigger": _span_record(event.trigger),
        "sentence": {"start": event.sentence.start, "end": event.sentence.end},
        "polarity": event.polarity,
        "modality": event.modality,
        "intensity": event.intensity,
        "cues": {name: _span_record(cue) for name, cue in event.cues.items()},
        "arguments": [{"role": item.role, **_mention_record(item)} for item in event.arguments],
    }


def _read_span(text: str, item: dict[str, Any]) -> tuple[int, int, str]:
    start, end = item["start"], item["end"]
    found = text[start:end]
    if not 0 <= start <= end <= len(text) or item.get("text", found) != found:
        raise UserError(f"the span {start}-{end} does not match the document's text")
    return start, end, found


def _read_entity(text: str, item: dict[str, Any]) -> Entity:
    return Entity(*_read_span(text, item), item["type"], item.get("confidence"), item.get("value"))


def _read_event(text: str, item: dict[str, Any], sentence: Span) -> Event:
    return Event(
        item["id"],
        item["type"],
        Span(*_read_span(text, item["trigger"])),
        sentence,
        [
            Argument(
                *_read_span(text, a), a["type"], a["role"], a.get("confidence"), a.get("value")
            )
            for a in item.get("arguments", ())
        ],
        item.get("polarity"),
        item.get("modality"),
        item.get("intensity"),
        item.get("confidence"),
        {name: Span(*_read_span(text, cue)) for name, cue in item.get("cues", {}).items()},
    )
