"""The data model that corpora, predictions, scorers and writers share.

Every position is a half-open span of characters in `Document.text`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, Self

from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import DIRECTIONS, IMPACTS, MARKET_LABELS, PRESSURES, WAYS
from crudeoil_ee.figures import Value as Value
from crudeoil_ee.figures import main_amount, signed_amounts

FORMAT_VERSION = 1
MAX_CHARACTERS = 5_000_000

# Each property's labels; the first is the unmarked one.
PROPERTIES = {
    "polarity": ("POSITIVE", "NEGATIVE"),
    "modality": ("ASSERTED", "OTHER"),
    "intensity": ("NEUTRAL", "EASED", "INTENSIFIED"),
}

# What a model says of each event, besides its properties. Those in CARRIED may come from an
# earlier sentence.
CARRIED = ("commodity", "country", "reported_by")
FACTS = ("measure", "status", *CARRIED, "actor", "settlement", "supply")
# What follows from an event's arguments.
DERIVED = (
    *("facility", "place", "change", "change_unit", "change_percent"),
    *("level", "level_unit", "volume", "volume_unit", "impact"),
)
SEPARATOR = " | "
_OWNERS, _REGIONS = ("TYPE", "SUPPLIER_CONSUMER"), ("LOCATION", "STATE_OR_PROVINCE")
_EVERYWHERE = ("world", "global", "international", "national", "domestic")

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
    """docs/facts.md defines the fields. One is None if the text or the model does not give it.

    `cues` holds, by property, the words that made it negated, hypothetical, eased or intensified.
    `origins` holds the words that the commodity, country and source were taken from.
    """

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
    measure: str | None = None
    status: str | None = None
    commodity: str | None = None
    country: str | None = None
    reported_by: str | None = None
    actor: str | None = None
    settlement: bool | None = None
    supply: str | None = None
    origins: dict[str, Span] = field(default_factory=dict)

    @property
    def factual(self) -> bool | None:
        """Whether the text says that it really happened; None if the model does not say."""
        if self.status:
            return self.status == "actual"
        if self.polarity == "NEGATIVE" or self.modality == "OTHER":
            return False
        return True if self.polarity and self.modality else None

    @property
    def direction(self) -> int | None:
        """1 for up, -1 for down, 0 for flat, None for no move. Whether it happened is apart."""
        return DIRECTIONS.get(self.type)

    @property
    def impact(self) -> int | None:
        """What it implies for its commodity's price: 1 is bullish, -1 bearish and 0 neither. None
        if the model gives no measure."""
        if not self.measure:
            return None
        if self.status in ("denied", "expected"):  # a consensus is in the price already
            return 0
        if self.type == "DECISION":
            return {"less": 1, "more": -1}.get(self.supply or "", 0)
        pressure = PRESSURES.get(self.measure, 0)
        if self.type in ("GROW_STRONG", "SLOW_WEAK") and self.measure == "other":
            pressure = any(a.role == "ITEM" and a.type == "ECONOMIC_ITEM" for a in self.arguments)
        sign = IMPACTS.get(self.type) or pressure * (WAYS.get(self.type) or 0)
        # In "output eased", the easing is the move itself.
        cue = self.cues.get("intensity")
        is_own_cue = cue and cue.start < self.trigger.end and self.trigger.start < cue.end
        is_eased = self.intensity == "EASED" and not is_own_cue and self.type != "RESTART"
        return -sign if is_eased else sign

    @property
    def changes(self) -> list[Value]:
        """Every DIFFERENCE that has an amount, with the event's sign."""
        return signed_amounts(self.values("DIFFERENCE"), self.direction)

    @property
    def change(self) -> float | None:
        return main_amount(self.changes).get("amount")

    @property
    def change_unit(self) -> str | None:
        return main_amount(self.changes).get("unit")

    @property
    def change_percent(self) -> float | None:
        return next((value["amount"] for value in self.changes if value["unit"] == "%"), None)

    @property
    def level(self) -> float | None:
        return main_amount(self.values("FINAL_VALUE")).get("amount")

    @property
    def level_unit(self) -> str | None:
        return main_amount(self.values("FINAL_VALUE")).get("unit")

    @property
    def volume(self) -> float | None:
        amount = main_amount(self.values("VOLUME")).get("amount")
        return amount and abs(amount)

    @property
    def volume_unit(self) -> str | None:
        return main_amount(self.values("VOLUME")).get("unit")

    @property
    def facility(self) -> str | None:
        return SEPARATOR.join(a.text for a in self.arguments if a.role == "FACILITY") or None

    @property
    def place(self) -> str | None:
        """A place within or across countries, as in "at Cushing" and "Cushing stocks"."""
        places = (argument.text for argument in self.arguments if self._is_place(argument))
        return SEPARATOR.join(places) or None

    def _is_place(self, argument: Argument) -> bool:
        if not self.measure:  # it has no `country` to hold one
            return argument.role == "PLACE"
        is_region = argument.type in _REGIONS and not argument.text.islower()
        is_named = argument.role == "PLACE" or (argument.role in _OWNERS and is_region)
        is_country = argument.value and "id" in argument.value
        return is_named and not is_country and argument.text.lower() not in _EVERYWHERE

    def values(self, role: str) -> list[Value]:
        return [item.value for item in self.arguments if item.role == role and item.value]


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


def unmarked_labels(documents: Iterable[Document]) -> frozenset[str]:
    """The market's types and roles, if these documents' labellers did not look for them."""
    events = [event for document in documents for event in document.events]
    if any(event.measure for event in events):
        return frozenset()
    used = {event.type for event in events} | {a.role for event in events for a in event.arguments}
    return MARKET_LABELS - used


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
        **{name: getattr(event, name) for name in (*FACTS, *DERIVED)},
        "origins": {name: _span_record(span) for name, span in event.origins.items()},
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
        **{name: item.get(name) for name in FACTS},
        origins={k: Span(*_read_span(text, span)) for k, span in item.get("origins", {}).items()},
    )
