"""A document as HTML, for the report, the paste page and notebooks alike.

The text is cut into marks here, so no offset reaches JavaScript, which counts characters
differently. A mark is a class, `m` and a number, on each piece of the text that it covers.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.market.signals.columns import way
from crudeoil_ee.outputs.wording import facts, notes, status_of
from crudeoil_ee.values.families import family
from crudeoil_ee.values.mentions import day_of
from crudeoil_ee.web.wording import display_name, event_name, headline_end, mention_text, plain

# What each property's cue words did to the event.
_CUES = {"NEGATIVE": "negated", "OTHER": "not asserted"}


@dataclass(slots=True)
class _Mark:
    """All that is known about one span. `events` are the numbers of those that it triggers."""

    name: str
    start: int
    end: int
    entity: Entity | None = None
    events: list[int] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)


class MarkedArticle:
    """`text()` is the marked text, and `cards()` a description of each event, in order."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._day = day_of(document.published)
        self._entities = {entity.start: entity for entity in document.entities}
        self._marks: dict[tuple[int, int], _Mark] = {}
        if end := headline_end(document):
            self._mark(Span.of(document.text, 0, end)).styles.append("ee-headline")
        for span in document.skipped:
            self._mark(span).styles.append("ee-skipped")
        for entity in document.entities:
            self._mark(entity).entity = entity
        for number, event in enumerate(document.events):
            self._mark(event.trigger).events.append(number)
            for span in (*event.arguments, *event.cues.values()):
                self._mark(span)
            for span in event.origins.values():
                self._origin(span)

    def html(self) -> str:
        return f'{self.text()}<div class="ee-cards">{self.cards()}</div>'

    def text(self) -> str:
        return f'<div class="ee-text" dir="auto">{"".join(self._pieces())}</div>'

    def cards(self) -> str:
        events = self._document.events
        numbers = {event.id: number for number, event in enumerate(events)}
        related: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for link in self._document.links:
            if link.cause in numbers and link.effect in numbers:
                related[numbers[link.effect]].append(("Cause", numbers[link.cause]))
                related[numbers[link.cause]].append(("Effect", numbers[link.effect]))
        return "".join(self._card(event, related[number]) for number, event in enumerate(events))

    def _mark(self, span: Span) -> _Mark:
        mark = _Mark(f"m{len(self._marks)}", span.start, span.end)
        return self._marks.setdefault((span.start, span.end), mark)

    def _origin(self, span: Span) -> _Mark:
        """Its whole entity if it starts one, or "U.S." would be drawn as "U.S" and a full stop."""
        entity = self._entities.get(span.start)
        return self._mark(entity if entity and entity.end >= span.end else span)

    def _pieces(self) -> Iterator[str]:
        """Spans may nest and cross, so the text is cut wherever one starts or ends."""
        text = self._document.text
        starting: dict[int, list[_Mark]] = defaultdict(list)
        for mark in self._marks.values():
            starting[mark.start].append(mark)
        cuts = sorted({0, len(text), *starting, *(mark.end for mark in self._marks.values())})
        over: list[_Mark] = []
        for start, end in pairwise(cuts):
            over = [mark for mark in (*over, *starting.get(start, ())) if mark.end > start]
            words = escape(text[start:end], quote=False)
            yield f"<span {self._attributes(over, start, end)}>{words}</span>" if over else words

    def _attributes(self, over: list[_Mark], start: int, end: int) -> str:
        classes = [name for mark in over for name in (mark.name, *mark.styles)]
        entities = [mark.entity for mark in over if mark.entity]
        triggers = [mark for mark in over if mark.events]
        tips = [f"{plain(item.type)} {mention_text(item, self._day)}".strip() for item in entities]
        attributes = {}
        if "ee-skipped" in classes:
            tips.append("Not read: not in the model's language")
        if triggers:
            numbers = [number for mark in triggers for number in mark.events]
            events = [self._document.events[number] for number in numbers]
            classes.append(_trigger_classes(events[0]))
            tips[:0] = [", ".join([event_name(event), *notes(event)]) for event in events]
            attributes["data-events"] = " ".join(map(str, numbers))
            if any(mark.start == start for mark in triggers):
                attributes["data-way"] = way(events[0])
            if triggers[0].end == end and notes(events[0]):
                attributes["data-note"] = ", ".join(notes(events[0]))
        elif entities:
            classes.append("ee-entity")
        attributes["class"] = " ".join(classes)
        if tips:
            attributes["title"] = "; ".join(tips)
        return " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())

    def _card(self, event: Event, related: list[tuple[str, int]]) -> str:
        rows = [
            self._row(plain(item.role), item, escape(item.text), mention_text(item, self._day))
            for item in event.arguments
        ]
        for name, cue in event.cues.items():
            label = getattr(event, name, None) or name
            rows.append(self._row("Cue", cue, escape(cue.text), _CUES.get(label, label.lower())))
        for relation, number in related:
            other = self._document.events[number]
            chip = _chip(other, other.trigger.text, f' data-events="{number}"')
            rows.append(self._row(relation, other.trigger, chip, event_name(other)))
        details = [plain(event.type)] if plain(event.type) != event_name(event) else []
        if event.confidence is not None:
            details.append(f"confidence {event.confidence:.2f}")
        about = " · ".join(details)
        mark = self._mark(event.trigger).name
        return (
            f'<section class="ee-card ee-{family(event)}" data-mark="{mark}">'
            f"<header>{_chip(event, event_name(event))}"
            f"<span>“{escape(event.trigger.text)}”</span><small>{escape(about)}</small></header>"
            f'<dl class="ee-facts ee-is-{escape(status_of(event))}">'
            f"{''.join(self._facts(event))}</dl>"
            f'<dl class="ee-roles">{"".join(rows)}</dl></section>'
        )

    def _facts(self, event: Event) -> Iterator[str]:
        if event.status:
            yield f"<div><dt>Status</dt><dd>{escape(plain(event.status))}</dd></div>"
        for name, text in facts(event):
            attributes = f'class="ee-{name}-fact"'
            origin = event.origins.get(name)
            # Words that an argument already lights need no second label.
            if origin and not any(_overlap(origin, item) for item in event.arguments):
                attributes += f' data-mark="{self._origin(origin).name}"'
            label = "Source" if name == "reported_by" else plain(name)
            yield (
                f"<div {attributes}><dt>{label}</dt>"
                f"<dd>{escape(display_name(name, text))}</dd></div>"
            )

    def _row(self, label: str, span: Span, content: str, value: str) -> str:
        is_missing = isinstance(span, Argument) and not span.value
        return (
            f'<div data-mark="{self._mark(span).name}"><dt>{escape(label)}</dt><dd>{content}</dd>'
            f'<dd class="ee-{"why" if is_missing else "value"}">{escape(value)}</dd></div>'
        )


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _trigger_classes(event: Event) -> str:
    return " ".join(f"ee-{name}" for name in ("trigger", family(event), *notes(event)))


def _chip(event: Event, words: str, attributes: str = "") -> str:
    if notes(event):
        attributes += f' data-note="{escape(", ".join(notes(event)))}"'
    return (
        f'<span class="{escape(_trigger_classes(event))}" data-way="{way(event)}"{attributes}>'
        f"{escape(words)}</span>"
    )
