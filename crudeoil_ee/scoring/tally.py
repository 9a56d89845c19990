"""Counts where a predicted document agrees with its labels. Every score comes from such counts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from crudeoil_ee.document import PROPERTIES, Document, Event, Span
from crudeoil_ee.scoring.facts import FACT_SCORES, fact_items

NONE = "NONE"
ANY = "ANY"

# (measure, gold label, predicted label) -> count. NONE stands for a miss or a false alarm.
Tally = Counter[tuple[str, str, str]]
# (what must match, the label that it is reported under)
Items = set[tuple[Hashable, str]]


def without_labels(document: Document, unmarked: frozenset[str]) -> Document:
    """A copy with no entity, event or argument of these types and roles."""
    events = [
        replace(event, arguments=[item for item in event.arguments if item.role not in unmarked])
        for event in document.events
        if event.type not in unmarked
    ]
    kept = {event.id for event in events}
    return replace(
        document,
        entities=[entity for entity in document.entities if entity.type not in unmarked],
        events=events,
        links=[link for link in document.links if {link.cause, link.effect} <= kept],
    )


def tally(gold: Document, predicted: Document) -> Tally:
    """Only the layers that `gold` has labels for are counted. Repeated items count once."""
    counts: Tally = Counter()
    guesses = dict(_items(predicted))
    for measure, truth in _items(gold):
        if _is_labelled(measure, gold):
            guess = guesses[measure]
            counts.update((measure, label, label) for _, label in truth & guess)
            counts.update((measure, label, NONE) for _, label in truth - guess)
            counts.update((measure, NONE, label) for _, label in guess - truth)
    if "events" in gold.layers:
        counts.update(_properties(gold, predicted))
        counts.update(_role_pairs(gold, predicted))
    return counts


def _is_labelled(measure: str, gold: Document) -> bool:
    if measure in FACT_SCORES:
        return any(event.measure for event in gold.events)
    needs = {"entity": {"all_entities"}, "pooled": {"all_entities", "events"}, "link": {"links"}}
    return needs.get(measure, {"events"}) <= gold.layers


def _at(span: Span) -> tuple[int, int]:
    return span.start, span.end


def _items(document: Document) -> Iterator[tuple[str, Items]]:
    events = document.events
    entities: Items = {(_at(entity), entity.type) for entity in document.entities}
    triggers: Items = {(_at(event.trigger), event.type) for event in events}
    arguments = [(event, argument) for event in events for argument in event.arguments]
    trigger_of = {event.id: _at(event.trigger) for event in events}
    yield "entity", entities
    yield "TI", {(span, ANY) for span, _ in triggers}
    yield "TC", triggers
    yield "AI", {((e.type, _at(a)), ANY) for e, a in arguments}
    yield "AC", {((e.type, _at(a)), a.role) for e, a in arguments}
    yield "AI+", {((e.type, _at(e.trigger), _at(a)), ANY) for e, a in arguments}
    yield "AC+", {((e.type, _at(e.trigger), _at(a)), a.role) for e, a in arguments}
    yield (
        "link",
        {((trigger_of.get(k.cause), trigger_of.get(k.effect)), ANY) for k in document.links},
    )
    yield "pooled", entities | triggers
    yield from fact_items(events)


def _by_trigger(document: Document) -> dict[tuple[int, int], Event]:
    return {_at(event.trigger): event for event in reversed(document.events)}


def _properties(gold: Document, predicted: Document) -> Iterator[tuple[str, str, str]]:
    """On the triggers that were found: a missed one has no properties to compare."""
    found = _by_trigger(predicted)
    for span, truth in _by_trigger(gold).items():
        if guess := found.get(span):
            for name in PROPERTIES:
                if getattr(truth, name) and getattr(guess, name):
                    yield name, getattr(truth, name), getattr(guess, name)
                if name in truth.cues and (cue := guess.cues.get(name)):
                    hit = cue.start < truth.cues[name].end and truth.cues[name].start < cue.end
                    yield "cue", name, name if hit else "elsewhere"


def _role_pairs(gold: Document, predicted: Document) -> Tally:
    """Every gold trigger with every gold entity of its sentence, and every predicted argument."""
    truth, guess = (
        {(_at(event.trigger), _at(a)): a.role for event in side.events for a in event.arguments}
        for side in (gold, predicted)
    )
    entities = {_at(entity) for entity in gold.entities}
    starts = sorted(start for start, _ in entities)
    sentences = {_at(event.trigger): event.sentence for event in gold.events}
    # Pairs with no role are only counted, since a long sentence has millions.
    roleless = sum(
        bisect_left(starts, s.end) - bisect_left(starts, s.start) for s in sentences.values()
    )
    counts: Tally = Counter()
    for pair in truth.keys() | guess.keys():
        counts["role pairs", truth.get(pair, NONE), guess.get(pair, NONE)] += 1
        trigger, entity = pair
        if entity in entities and (sentence := sentences.get(trigger)):
            roleless -= sentence.start <= entity[0] < sentence.end
    counts["role pairs", NONE, NONE] = roleless
    return +counts
