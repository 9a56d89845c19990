from collections.abc import Sequence

from crudeoil_ee.text.passage import EventMention, Passage
from crudeoil_ee.training.modules.rule import Rule


@Rule.register("drop_repeats")
class DropRepeats(Rule):
    """For a corpus that labels an event once, however often a text names it. Links are dropped."""

    needs = frozenset({"roles"})

    def apply_to(self, passage: Passage) -> None:
        passage.events, passage.links = without_repeats(passage.events, passage.words), []


def without_repeats(events: Sequence[EventMention], words: Sequence[str]) -> list[EventMention]:
    """The surest event of each type, and those with another wording in one of its roles."""

    def fillers(event: EventMention) -> set[tuple[str, ...]]:
        return {(role.label, *words[role.entity.start : role.entity.end]) for role in event.roles}

    def is_kept(event: EventMention) -> bool:
        rivals = (other for other in events if other.trigger.label == event.trigger.label)
        surest = max(rivals, key=lambda other: other.trigger.confidence or 0)
        differing = {filler[0] for filler in fillers(event) - fillers(surest)}
        return event is surest or any(role.label in differing for role in surest.roles)

    return list(filter(is_kept, events))
