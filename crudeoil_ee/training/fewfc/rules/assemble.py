from dataclasses import replace

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import TRIGGER, EventMention, Mention, Passage, Role
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.fewfc.rules.drop_repeats import without_repeats
from crudeoil_ee.training.modules.rule import Rule


@Rule.register("assemble")
class Assemble(Rule):
    """Makes events of a type's reading. An argument joins the trigger nearest to it, and an
    event that is left without a role shares the nearest filler before it.

    A text often names one event twice. So a trigger other than the surest makes an event only if
    it has another wording in one of that one's roles.
    """

    needs = frozenset({"readings"})
    gives = frozenset({"entities", "triggers", "roles"})

    def __init__(self, assets: Assets) -> None:
        super().__init__()
        self._schema = Schema.from_dict(assets.schema)

    def apply_to(self, passage: Passage) -> None:
        events = [
            event
            for kind, readings in passage.readings.items()
            for reading in readings[:1]
            for event in self._events(kind, reading, passage.words)
        ]
        passage.events = sorted(events, key=lambda event: event.trigger.start)
        fillers = {(r.entity.start, r.entity.end): r.entity for e in events for r in e.roles}
        passage.entities = [fillers[span] for span in sorted(fillers)]

    def _events(self, kind: str, reading: list[Mention], words: list[str]) -> list[EventMention]:
        triggers = {(m.start, m.end): m for m in reading if m.label == TRIGGER}
        events = [EventMention(replace(trigger, label=kind)) for trigger in triggers.values()]
        roles = [
            # Tags name no entity type, so it is the first that the role takes.
            Role(replace(m, label=self._schema.role_types[m.label][0]), m.label, m.confidence)
            for m in reading
            if m.label != TRIGGER
        ]
        events.sort(key=lambda event: -(event.trigger.confidence or 0))
        _deal(roles, events)
        events = without_repeats(events, words)
        _deal(roles, events)
        for event in events:
            filled = {role.label for role in event.roles}
            earlier = {r.label: r for r in roles if r.entity.start < event.trigger.start}
            event.roles += [role for label, role in earlier.items() if label not in filled]
            event.roles.sort(key=lambda role: role.entity.start)
        return events


def _deal(roles: list[Role], events: list[EventMention]) -> None:
    for event in events:
        event.roles = []
    for role in roles if events else ():
        min(events, key=lambda event: event.trigger.distance(role.entity)).roles.append(role)
