"""Joins new examples to those that a model was taught before, and checks that they can teach."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from crudeoil_ee.corpora.examples import MAX_EXAMPLES, Example
from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import EVENT_TYPES

LEAST_EXAMPLES = 3


def merge_rounds(
    earlier: Sequence[Example],
    new: Sequence[Example],
    known: Collection[str],
    notify: Callable[[str], None],
) -> list[Example]:
    """A sentence that comes again corrects its earlier self. `known` are the network's own types,
    which stay as they are."""
    if not new:
        raise UserError("there is no sentence to learn from: write one a line")
    ignored = sorted({event.type for example in new for event in example.events} & {*known})
    new = [one.with_events(e for e in one.events if e.type not in known) for one in new]
    types = frozenset(event.type for example in (*earlier, *new) for event in example.events)
    if not types:
        cause = f"the model already has {', '.join(ignored)}" if ignored else "no trigger is marked"
        raise UserError(f"there is no new type to teach, since {cause}: write [words](!NEW_TYPE)")
    if ignored:
        notify(f"passed over the marks of types that the model already has: {', '.join(ignored)}")
    merged: dict[str, Example] = {}
    for example in (*earlier, *new):
        key = example.document.text
        checked = types & (example.types or types)
        if before := merged.get(key):
            kept = [event for event in before.events if event.type not in checked]
            example = example.with_events(kept + example.events)
            checked |= before.types or types
        if checked:
            merged[key] = replace(example, types=checked)
    examples = list(merged.values())
    if len(examples) > MAX_EXAMPLES:
        raise UserError(f"with the model's earlier examples, that is over {MAX_EXAMPLES:,}")
    _check(examples, known, notify)
    return examples


def _check(
    examples: Sequence[Example], known: Collection[str], notify: Callable[[str], None]
) -> None:
    types: dict[str, list[str]] = defaultdict(list)
    roles: dict[str, list[str]] = defaultdict(list)
    for example in examples:
        for name in dict.fromkeys(event.type for event in example.events):
            types[name].append(example.place)
        for argument in (argument for event in example.events for argument in event.arguments):
            roles[argument.role].append(example.place)
    for name, places in types.items():
        if name in EVENT_TYPES:
            raise UserError(f"{places[0]}: {name} has a fixed meaning in the tables: rename it")
        if len(places) < LEAST_EXAMPLES:
            raise UserError(
                f"{places[0]}: a type needs {LEAST_EXAMPLES} sentences, and {name} has "
                f"{len(places)}{_suggestion(name, [*types, *known])}"
            )
    if not any(types):
        raise UserError("there is no new type to teach, since later lines unmark every trigger")
    for name, places in roles.items():
        if len(places) == 1:
            notify(f"{places[0]}: the role {name} is marked only here{_suggestion(name, roles)}")


def _suggestion(name: str, names: Collection[str]) -> str:
    close = get_close_matches(name, set(names) - {name}, 1, 0.75)
    return f". Did you mean {close[0]}?" if close else ""
