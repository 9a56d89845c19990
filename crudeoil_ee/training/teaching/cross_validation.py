"""Scores a taught type on examples that its classifiers have not seen."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from crudeoil_ee.extraction.taught.classifiers import TaughtClassifiers
from crudeoil_ee.text.passage import EventMention
from crudeoil_ee.training.teaching.fitting import Fitter, Labelled


def cross_validate(
    fitter: Fitter, name: str, examples: Sequence[Labelled], threshold: float, folds: int
) -> dict[str, Any]:
    """Counts of triggers and arguments, and the places of the examples with a wrong trigger. A
    look-alike is an example with no such event, but with a word that could be its trigger. A
    trigger is "unseen" if the other folds do not show its word."""
    # Dealt out in this order, the examples with an event spread evenly over the folds.
    ordered = sorted(examples, key=lambda example: not example.of_type(name))
    roles = {role.label for one in examples for event in one.of_type(name) for role in event.roles}
    counts, wrong = Counter[str](), set()
    for fold in range(min(folds, len(ordered))):
        rest = [example for at, example in enumerate(ordered) if at % folds != fold]
        taught, weights = fitter.fit(name, rest, threshold)
        classifiers = TaughtClassifiers({name: taught}, weights | fitter.shared, fitter.schema)
        for example in ordered[fold::folds]:
            own = _compare(example.of_type(name), classifiers.events(example.encoding), roles)
            if not own["triggers"] == own["triggers_found"] == own["triggers_right"]:
                wrong.add(example)
            triggers = (example.words(event.trigger) for event in example.of_type(name))
            own["unseen"] = sum(taught.words.keys().isdisjoint(words) for words in triggers)
            if not own["triggers"]:
                own["look_alikes"] = int(any(classifiers.uses(example.encoding)))
            counts += own
    return {"counts": dict(counts), "wrong": [one.place for one in examples if one in wrong]}


def _compare(
    gold: Sequence[EventMention], found: Sequence[EventMention], roles: set[str]
) -> Counter[str]:
    """A trigger is right if it overlaps a marked one, and an argument if it also has the role."""
    counts = Counter(triggers=len(gold), triggers_found=len(found))
    counts["arguments"] = sum(len(event.roles) for event in gold)
    counts["arguments_found"] = sum(r.label in roles for event in found for r in event.roles)
    unmatched = list(found)
    for event in gold:
        if match := next((f for f in unmatched if f.trigger.overlaps(event.trigger)), None):
            unmatched.remove(match)
            counts["triggers_right"] += 1
            given = list(match.roles)
            for role in event.roles:
                same = [
                    r for r in given if r.label == role.label and r.entity.overlaps(role.entity)
                ]
                if same:
                    given.remove(same[0])
                    counts["arguments_right"] += 1
    return counts
