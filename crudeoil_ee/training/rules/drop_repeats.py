from collections.abc import Sequence

from crudeoil_ee.text.passage import Frame, Passage
from crudeoil_ee.training.rules.rule import Rule


@Rule.register("drop_repeats")
class DropRepeats(Rule):
    """For a corpus that labels an event once, however often a text names it. Links are dropped."""

    needs = frozenset({"roles"})

    def apply_to(self, passage: Passage) -> None:
        passage.frames, passage.links = without_repeats(passage.frames, passage.words), []


def without_repeats(frames: Sequence[Frame], words: Sequence[str]) -> list[Frame]:
    """The surest event of each type, and those with another wording in one of its roles."""

    def fillers(frame: Frame) -> set[tuple[str, ...]]:
        return {(role.label, *words[role.entity.start : role.entity.end]) for role in frame.roles}

    def is_kept(frame: Frame) -> bool:
        rivals = (other for other in frames if other.trigger.label == frame.trigger.label)
        surest = max(rivals, key=lambda other: other.trigger.confidence or 0)
        differing = {filler[0] for filler in fillers(frame) - fillers(surest)}
        return frame is surest or any(role.label in differing for role in surest.roles)

    return list(filter(is_kept, frames))
