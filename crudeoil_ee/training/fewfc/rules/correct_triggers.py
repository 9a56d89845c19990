from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from crudeoil_ee.text.passage import TRIGGER, Mention, Passage
from crudeoil_ee.training.modules.rule import Rule


@Rule.register("correct_triggers")
class CorrectTriggers(Rule):
    """Mends triggers by how often each wording is the trigger in training texts of its type.

    A trigger that was never seen gives way to a known one that it overlaps. Arguments with no
    trigger get the surest known wording in the text.
    """

    needs = frozenset({"readings"})

    def count(self, passages: Sequence[Passage]) -> None:
        marked: dict[str, Counter[str]] = {}
        for passage in passages:
            for kind, wording in {
                (e.trigger.label, _wording(passage, e.trigger)) for e in passage.events
            }:
                marked.setdefault(kind, Counter())[wording] += 1
        self.statistics = {}
        for kind, times in sorted(marked.items()):
            seen = Counter(
                wording
                for passage in passages
                if kind in passage.event_types
                for wording in {_wording(passage, place) for place in _places(passage, times)}
            )
            # One more sighting than there was, so that one chance use makes no sure trigger.
            self.statistics[kind] = {w: times[w] / (seen[w] + 1) for w in sorted(times)}

    def apply_to(self, passage: Passage) -> None:
        for kind, readings in passage.readings.items():
            shares = self.statistics.get(kind, {})
            known = list(_places(passage, shares))
            for place in known:
                place.confidence = round(shares[_wording(passage, place)], 4)
            known.sort(key=lambda place: -(place.confidence or 0))
            for reading in readings:
                triggers = [mention for mention in reading if mention.label == TRIGGER]
                for trigger in triggers:
                    better = next(filter(trigger.overlaps, known), None)
                    if better and _wording(passage, trigger) not in shares:
                        trigger.start, trigger.end = better.start, better.end
                if reading and not triggers:
                    reading += [k for k in known if not any(map(k.overlaps, reading))][:1]


def _wording(passage: Passage, mention: Mention) -> str:
    return " ".join(passage.words[mention.start : mention.end])


def _places(passage: Passage, wordings: Iterable[str]) -> Iterator[Mention]:
    for words in (wording.split(" ") for wording in wordings):
        for start, word in enumerate(passage.words):
            if word == words[0] and passage.words[start : start + len(words)] == words:
                yield Mention(start, start + len(words), TRIGGER)
