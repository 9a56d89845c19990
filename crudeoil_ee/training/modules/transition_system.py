"""A left-to-right transition system for entities, triggers and roles, after Zhang et al. (2019).

At a word: SKIP it, or begin an ENTITY or a TRIGGER there, which then takes words with EXTEND until
CLOSE. A closed element meets each earlier one of the other kind, nearest first, and is given a
ROLE with it or NO_ROLE.
"""

from typing import NamedTuple

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Passage, Role


class Action(NamedTuple):
    kind: str
    label: str = ""


SKIP, EXTEND, CLOSE, NO_ROLE = map(Action, ("SKIP", "EXTEND", "CLOSE", "NO_ROLE"))


def all_actions(schema: Schema) -> list[Action]:
    labels = {"ENTITY": schema.entity_types, "TRIGGER": schema.event_types, "ROLE": schema.roles}
    labelled = (Action(kind, label) for kind, names in labels.items() for label in names)
    return [SKIP, EXTEND, CLOSE, NO_ROLE, *labelled]


class State:
    def __init__(self, length: int) -> None:
        self.length, self.position = length, 0
        self.entities: list[Mention] = []
        self.events: list[EventMention] = []
        self.open: Mention | None = None
        # The pairs that the latest element has yet to decide; the next is last.
        self.pairs: list[tuple[EventMention, Mention]] = []

    @property
    def is_final(self) -> bool:
        return self.position == self.length and not self.open and not self.pairs

    @property
    def situation(self) -> tuple[str, ...]:
        """All that decides which actions are legal."""
        if self.open:
            return ("open",) if self.position < self.length else ("ended",)
        if self.pairs:
            event, entity = self.pairs[-1]
            return "pair", event.trigger.label, entity.label
        return ("word",)

    def allows(self, action: Action, schema: Schema) -> bool:
        name, *labels = self.situation
        if name == "pair" and action.kind == "ROLE":
            return schema.allows(labels[0], action.label, labels[1])
        legal = {
            "open": ("EXTEND", "CLOSE"),
            "ended": ("CLOSE",),
            "pair": ("NO_ROLE",),
            "word": ("SKIP", "ENTITY", "TRIGGER"),
        }
        return action.kind in legal[name]

    def apply(self, action: Action, confidence: float | None = None) -> None:
        if action.kind in ("ENTITY", "TRIGGER"):
            self.open = Mention(self.position, self.position, action.label, confidence)
            if action.kind == "ENTITY":
                self.entities.append(self.open)
                self.pairs = [(event, self.open) for event in self.events]
            else:
                self.events.append(EventMention(self.open))
                self.pairs = [(self.events[-1], entity) for entity in self.entities]
        if action.kind in ("ROLE", "NO_ROLE"):
            event, entity = self.pairs.pop()
            if action.kind == "ROLE":
                event.roles.append(Role(entity, action.label, confidence))
                event.roles.sort(key=lambda role: role.entity.start)
        elif action == CLOSE:
            self.open = None
        else:
            self.position += 1
            if self.open:
                self.open.end = self.position


class Oracle:
    """The right action in each state. Of overlapping elements, the one that starts first is
    built, and a trigger before an entity. Labels that the schema lacks are passed over."""

    def __init__(self, passage: Passage, schema: Schema) -> None:
        elements = [("ENTITY", entity) for entity in passage.entities]
        elements += [("TRIGGER", event.trigger) for event in passage.events]
        known = {"ENTITY": schema.entity_index, "TRIGGER": schema.event_index}
        self._starting_at = {m.start: (kind, m) for kind, m in elements if m.label in known[kind]}
        self._roles = {
            (event.trigger.start, role.entity.start): role.label
            for event in passage.events
            for role in event.roles
            if role.label in schema.role_index
        }

    def __call__(self, state: State) -> Action:
        if state.open:
            return EXTEND if state.position < self._starting_at[state.open.start][1].end else CLOSE
        if state.pairs:
            event, entity = state.pairs[-1]
            role = self._roles.get((event.trigger.start, entity.start))
            return Action("ROLE", role) if role else NO_ROLE
        if state.position in self._starting_at:
            kind, mention = self._starting_at[state.position]
            return Action(kind, mention.label)
        return SKIP
