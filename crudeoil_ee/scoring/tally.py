"""Counts where a predicted document agrees with its labels. Every score comes from such counts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from crudeoil_ee.document import PROPERTIES, Document, Event, Span
from crudeoil_ee.scoring.facts import FACT_SCORES, fact_items

NONE = "NONE"
ANY = "ANY"
# The role measures of the authors' protocol, by the entities that the model was working with.
ON_GOLD_ENTITIES = "role pairs, gold entities"
ON_PREDICTED_ENTITIES = "role pairs, predicted entities"

# (measure, gold label, predicted label) -> count. NONE stands for a miss or a false alarm.
Tally = Counter[tuple[str, str, str]]
# (what must match, the label that it is reported under)
Items = set[tuple[Hashable, str]]
# What makes two triggers the same, and the role of each (trigger, entity span).
TriggerKey = Callable[[Event], Hashable]
Roles = dict[tuple[Hashable, tuple[int, int]], str]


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
        counts.update(candidate_pairs(gold, predicted, ON_PREDICTED_ENTITIES))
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
    truth, guess = _roles(gold, _span_key), _roles(predicted, _span_key)
    return _count_pairs("role pairs", gold, _span_key, truth, guess)


def candidate_pairs(gold: Document, predicted: Document, measure: str) -> Tally:
    """The authors' protocol: every predicted trigger with every entity that the model had in that
    sentence. A wrong trigger's pairs are truly NONE, and a missed trigger has no pairs."""
    guess = _roles(predicted, _typed_key)
    triggers = set(map(_typed_key, predicted.events))
    entities = set(map(_at, predicted.entities)) | {entity for _, entity in guess}
    truth = {
        (trigger, entity): role
        for (trigger, entity), role in _roles(gold, _typed_key).items()
        if trigger in triggers and entity in entities
    }
    return _count_pairs(measure, predicted, _typed_key, truth, guess)


def _span_key(event: Event) -> Hashable:
    return _at(event.trigger)


def _typed_key(event: Event) -> Hashable:
    return _at(event.trigger), event.type


def _roles(document: Document, key: TriggerKey) -> Roles:
    return {(key(event), _at(a)): a.role for event in document.events for a in event.arguments}


def _count_pairs(
    measure: str, candidates: Document, key: TriggerKey, truth: Roles, guess: Roles
) -> Tally:
    """The pairs that have a role on either side, and as NONE all the other pairs of a trigger and
    an entity in one sentence of `candidates`."""
    entities = set(map(_at, candidates.entities))
    starts = sorted(start for start, _ in entities)
    sentences = {key(event): event.sentence for event in candidates.events}
    # Pairs with no role are only counted, since a long sentence has millions.
    roleless = sum(
        bisect_left(starts, s.end) - bisect_left(starts, s.start) for s in sentences.values()
    )
    counts: Tally = Counter()
    for pair in truth.keys() | guess.keys():
        counts[measure, truth.get(pair, NONE), guess.get(pair, NONE)] += 1
        trigger, entity = pair
        if entity in entities and (sentence := sentences.get(trigger)):
            roleless -= sentence.start <= entity[0] < sentence.end
    counts[measure, NONE, NONE] = roleless
    return +counts
