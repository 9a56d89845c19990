"""Where only arguments, or only some types, were marked, a model's other entities are added to a
labelled passage. They are the candidates that a role classifier must learn to turn down."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crudeoil_ee.text.passage import Passage

_FROM_ENTITIES_OR_PARSE = ("entities", "roles", "word_tags", "parse")


def with_unmarked_entities(gold: Passage, guess: Passage) -> Passage:
    taken = [*gold.entities, *(event.trigger for event in gold.events)]
    found = [
        entity
        for entity in guess.entities
        if not ("all_entities" in gold.layers and gold.marks(entity.label))
        and not any(map(entity.overlaps, taken))
    ]
    return replace(gold, entities=sorted(gold.entities + found, key=lambda entity: entity.start))


def still_valid(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that hold once entities or a parse were added."""
    return {name: value for name, value in fields.items() if name not in _FROM_ENTITIES_OR_PARSE}
