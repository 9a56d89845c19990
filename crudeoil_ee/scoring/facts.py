"""What must match, within a sentence, for a market fact to be right. See docs/scores.md."""

from collections.abc import Hashable, Iterator, Sequence

from crudeoil_ee.document import Event
from crudeoil_ee.event_types import INCIDENTS, REPORTERS

FACT_SCORES = ("number", "figure", "sourced figure", "incident", "placed incident")


def fact_items(events: Sequence[Event]) -> Iterator[tuple[str, set[tuple[Hashable, str]]]]:
    """Each score's items, with the label that each is reported under."""
    figures = [
        (event, slot, (event.sentence.start, f"{amount:.5g}"))
        for event in events
        if event.type not in INCIDENTS and event.measure not in (None, "other")
        for slot, amount in (
            ("change", None if event.change_unit == "%" else event.change),
            ("change_percent", event.change_percent),
            ("level", event.level),
        )
        if amount is not None
    ]
    incidents = [event for event in events if event.type in INCIDENTS]
    yield "number", {(number, slot) for _, slot, number in figures}
    yield "figure", {((number, *_subject(e)), slot) for e, slot, number in figures}
    yield "sourced figure", {((n, *sourced_subject(e)), slot) for e, slot, n in figures}
    yield "incident", {(e.sentence.start, e.type) for e in incidents}
    yield "placed incident", {((e.sentence.start, e.country, e.status), e.type) for e in incidents}


def _subject(event: Event) -> tuple[str | None, ...]:
    return event.measure, event.commodity, event.status


def sourced_subject(event: Event) -> tuple[str | None, ...]:
    source = event.reported_by if event.reported_by in REPORTERS else None
    return *_subject(event), event.country, source
