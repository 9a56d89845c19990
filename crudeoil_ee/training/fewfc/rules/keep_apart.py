from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crudeoil_ee.text.passage import EventMention, Passage, Role
from crudeoil_ee.training.modules.rule import Rule

# A wrong split costs a whole false event, so it takes clear evidence: in the labels, this many more
# cases apart than together, and in a prediction, fillers this sure.
_LEAST_DIFFERENCE = 3
_SURE = 0.7


@Rule.register("keep_apart")
class KeepApart(Rule):
    """Splits a trigger that stands for several events, as in "bought A for $1 and B for $2".

    Several fillers of a role mean several events if that is how they were mostly labelled for
    this type. Other roles with as many fillers are dealt out in order, and the rest are shared.
    Only sure fillers split an event, and then the unsure ones of their role are dropped.
    """

    needs = frozenset({"roles"})

    def count(self, passages: Sequence[Passage]) -> None:
        difference: Counter[tuple[str, str]] = Counter()
        for passage in passages:
            sharing = defaultdict(list)
            for event in passage.events:
                sharing[event.trigger.label, event.trigger.start].append(event)
            for (kind, _), events in sharing.items():
                for label, roles in _by_label(r for e in events for r in e.roles).items():
                    if (fillers := len({role.entity.start for role in roles})) > 1:
                        most = max(len(_by_label(event.roles)[label]) for event in events)
                        difference[kind, label] += 1 if most < fillers else -1
        self.statistics = sorted(
            list(key) for key, count in difference.items() if count >= _LEAST_DIFFERENCE
        )

    def apply_to(self, passage: Passage) -> None:
        parts = [list(self._split(event)) for event in passage.events]
        first = [sum(map(len, parts[:index])) for index in range(len(parts))]
        passage.events = [event for part in parts for event in part]
        passage.links = [(first[a], first[b], confidence) for a, b, confidence in passage.links]

    def _split(self, event: EventMention) -> Iterator[EventMention]:
        roles = _by_label(event.roles)
        count = 1
        for label, fillers in roles.items():
            sure = list(filter(_is_sure, fillers))
            if [event.trigger.label, label] in self.statistics and len(sure) > 1:
                roles[label], count = sure, max(count, len(sure))
        for index in range(count):
            own = [
                role
                for role in event.roles
                if role in roles[role.label]
                and (len(roles[role.label]) != count or role is roles[role.label][index])
            ]
            yield replace(event, roles=own)


def _is_sure(role: Role) -> bool:
    return (role.confidence or 1) * (role.entity.confidence or 1) >= _SURE


def _by_label(roles: Iterable[Role]) -> defaultdict[str, list[Role]]:
    groups = defaultdict(list)
    for role in roles:
        groups[role.label].append(role)
    return groups
