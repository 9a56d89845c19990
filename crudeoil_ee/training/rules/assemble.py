from dataclasses import replace

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import TRIGGER, Frame, Mention, Passage, Role
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.rules.drop_repeats import without_repeats
from crudeoil_ee.training.rules.rule import Rule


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
        frames = [
            frame
            for kind, readings in passage.readings.items()
            for reading in readings[:1]
            for frame in self._frames(kind, reading, passage.words)
        ]
        passage.frames = sorted(frames, key=lambda frame: frame.trigger.start)
        fillers = {(r.entity.start, r.entity.end): r.entity for f in frames for r in f.roles}
        passage.entities = [fillers[span] for span in sorted(fillers)]

    def _frames(self, kind: str, reading: list[Mention], words: list[str]) -> list[Frame]:
        triggers = {(m.start, m.end): m for m in reading if m.label == TRIGGER}
        frames = [Frame(replace(trigger, label=kind)) for trigger in triggers.values()]
        roles = [
            # Tags name no entity type, so it is the first that the role takes.
            Role(replace(m, label=self._schema.role_types[m.label][0]), m.label, m.confidence)
            for m in reading
            if m.label != TRIGGER
        ]
        frames.sort(key=lambda frame: -(frame.trigger.confidence or 0))
        _deal(roles, frames)
        frames = without_repeats(frames, words)
        _deal(roles, frames)
        for frame in frames:
            filled = {role.label for role in frame.roles}
            earlier = {r.label: r for r in roles if r.entity.start < frame.trigger.start}
            frame.roles += [role for label, role in earlier.items() if label not in filled]
            frame.roles.sort(key=lambda role: role.entity.start)
        return frames


def _deal(roles: list[Role], frames: list[Frame]) -> None:
    for frame in frames:
        frame.roles = []
    for role in roles if frames else ():
        min(frames, key=lambda frame: frame.trigger.distance(role.entity)).roles.append(role)
