"""Label sets, and which roles go where. A schema is data: it travels with a model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

# An entity type that fills less than this share of a role is taken for a labelling slip.
_STRAY_SHARE = 0.01


@dataclass(frozen=True)
class Schema:
    """`event_roles` gives the roles of each event type, `role_types` each role's entity types, and
    `facts` the labels that the network chooses from for each fact."""

    entity_types: tuple[str, ...]
    event_roles: Mapping[str, tuple[str, ...]]
    role_types: Mapping[str, tuple[str, ...]]
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def event_types(self) -> tuple[str, ...]:
        return tuple(self.event_roles)

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(self.role_types)

    @cached_property
    def entity_index(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.entity_types)}

    @cached_property
    def event_index(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.event_types)}

    @cached_property
    def role_index(self) -> dict[str, int]:
        """Roles count from 1; 0 is "no role"."""
        return {label: index for index, label in enumerate(self.roles, 1)}

    def allows(self, event_type: str, role: str, entity_type: str) -> bool:
        return role in self.event_roles[event_type] and entity_type in self.role_types[role]

    @cached_property
    def role_mask(self) -> np.ndarray:
        """Which roles are allowed. Shape: (event types, entity types, 1 + roles)."""
        mask = np.ones((len(self.event_types), len(self.entity_types), 1 + len(self.roles)), bool)
        for event_type, row in self.event_index.items():
            for entity_type, column in self.entity_index.items():
                mask[row, column, 1:] = [
                    self.allows(event_type, r, entity_type) for r in self.roles
                ]
        return mask

    @classmethod
    def observed(
        cls,
        entity_types: Iterable[str],
        event_types: Iterable[str],
        arguments: Iterable[tuple[str, str, str]],
    ) -> Self:
        """The schema of labelled data. An argument is (event type, role, entity type)."""
        event_roles: dict[str, set[str]] = {label: set() for label in event_types}
        fillers: dict[str, Counter[str]] = defaultdict(Counter)
        for event_type, role, entity_type in arguments:
            event_roles[event_type].add(role)
            fillers[role][entity_type] += 1
        return cls(
            # Any fixed order serves. Alphabetical would repeat the corpus paper's table of labels.
            tuple(sorted(set(entity_types), key=lambda label: (len(label), label))),
            {label: tuple(sorted(event_roles[label])) for label in sorted(event_roles)},
            {
                role: tuple(sorted(t for t, n in seen.items() if n >= _STRAY_SHARE * seen.total()))
                for role, seen in sorted(fillers.items())
            },
        )

    def extended_by(self, other: "Schema") -> "Schema":
        """New labels come after the present ones, so that weights keep their meaning."""
        return Schema(
            _union(self.entity_types, other.entity_types),
            _merge(self.event_roles, other.event_roles),
            _merge(self.role_types, other.role_types),
            _merge(self.facts, other.facts),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "entity_types": list(self.entity_types),
            "event_roles": {label: list(roles) for label, roles in self.event_roles.items()},
            "role_types": {role: list(types) for role, types in self.role_types.items()},
            "facts": {name: list(labels) for name, labels in self.facts.items()},
        }

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        return cls(
            tuple(record["entity_types"]),
            {label: tuple(roles) for label, roles in record["event_roles"].items()},
            {role: tuple(types) for role, types in record["role_types"].items()},
            {name: tuple(labels) for name, labels in record.get("facts", {}).items()},
        )


def _union(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))


def _merge(
    first: Mapping[str, tuple[str, ...]], second: Mapping[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    return {key: _union(first.get(key, ()), second.get(key, ())) for key in _union(first, second)}
