"""What the server answers, as its API's description shows it. Answers are written without these
models, for speed, and a test holds the two together."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.event_types import ACTORS, MEASURES, REPORTERS, STATUSES


def _one_of(labels: tuple[str, ...], description: str) -> Any:
    return Field(description=description, json_schema_extra={"enum": [*labels, None]})


def _id_or_name(ids: tuple[str, ...], meaning: str) -> Any:
    return Field(description=f"{meaning}: {', '.join(ids)}, or a name as it is written.")


class _Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Amount(_Answer):
    """A number, in its base unit: "43 cents" is 0.43 USD, and "8.9m barrels" 8900000 bbl."""

    amount: float = Field(description="Of a range, the middle.")
    unit: str | None = Field(examples=["USD/bbl", "bbl", "bbl/d", "%"])
    bound: Literal["above", "below", "about"] | None = Field(
        None, description='Only for words such as "more than", "under" and "nearly".'
    )
    low: float | None = Field(None, description="Only for a range.")
    high: float | None = Field(None, description="Only for a range.")


class Days(_Answer):
    """A period, with both ends included. "Tuesday" needs the article's `published`."""

    first: str = Field(alias="from", json_schema_extra={"format": "date"})
    last: str = Field(alias="to", json_schema_extra={"format": "date"})


class Name(_Answer):
    """A commodity's id, or a country's ISO 3166 alpha-2 code."""

    id: str = Field(examples=["BRENT", "US"])


class Offsets(_Answer):
    """A half-open range of the code points of the answer's `text`."""

    start: int
    end: int


class Span(Offsets):
    text: str


class Entity(Span):
    type: str
    confidence: float | None
    value: Amount | Days | Name | None = Field(description="Null where the meaning is not sure.")


class Argument(Entity):
    """An entity in the role that it plays in one event."""

    role: str


class Event(_Answer):
    """One fact about one subject. A field is null if the text or the model does not give it."""

    id: str = Field(description="Unique within its article.")
    type: str
    confidence: float | None = Field(description="From 0 to 1.")
    trigger: Span = Field(description="The words that tell of the event.")
    sentence: Offsets
    polarity: str | None = _one_of(PROPERTIES["polarity"], "NEGATIVE if it is negated.")
    modality: str | None = _one_of(PROPERTIES["modality"], "OTHER if it is not stated as a fact.")
    intensity: str | None = _one_of(PROPERTIES["intensity"], "Whether it is easing or growing.")
    cues: dict[str, Span] = Field(description="The words behind polarity, modality or intensity.")
    measure: str | None = _one_of(MEASURES, "What is measured.")
    status: str | None = _one_of(
        STATUSES,
        "The text says that it happened (actual), was the consensus for a period that is over "
        "(expected), is predicted (forecast), is decided or scheduled (planned), may happen "
        "(possible), or did not or will not happen (denied).",
    )
    commodity: str | None = Field(description="It may come from an earlier sentence.")
    country: str | None = Field(
        description="An ISO 3166 alpha-2 code: whose flow or stock it is, where the incident is, "
        "or who decides."
    )
    reported_by: str | None = _id_or_name(REPORTERS, "Who gave the figure")
    actor: str | None = _id_or_name(ACTORS, "Who decides, operates or attacks")
    settlement: bool | None = Field(description="True if the price is a day's settlement or close.")
    supply: str | None = _one_of(("less", "more"), "What a decision does to supply.")
    facility: str | None = Field(description="The field, plant, pipeline, port or ship.")
    place: str | None = Field(description='A place within or across countries, as "Cushing".')
    change: float | None = Field(description="Signed by what happens to the measure.")
    change_unit: str | None
    change_percent: float | None
    level: float | None = Field(description="The figure that is reached or stated.")
    level_unit: str | None
    volume: float | None = Field(
        description="What an incident removes, restores or decides, or else its facility's size."
    )
    volume_unit: str | None
    impact: Literal[1, 0, -1] | None = Field(
        description="What it implies for the commodity's price: 1 is bullish, and -1 bearish."
    )
    origins: dict[str, Span] = Field(
        description="The words that commodity, country and reported_by came from."
    )
    arguments: list[Argument]


class Link(_Answer):
    """A cause and its effect, as the ids of two events."""

    cause: str
    effect: str
    confidence: float | None


class Extracted(_Answer):
    """A line of `crudeoil-ee extract`'s JSON Lines."""

    format: int
    id: str | None
    published: str | None = Field(description="The ISO day or time that dates are worked out from.")
    source: str | None
    text: str = Field(description="The title, a blank line and the text.")
    entities: list[Entity]
    events: list[Event]
    links: list[Link]
    skipped: list[Offsets] = Field(description="What is not in the model's language.")
    meta: dict[str, Any]
