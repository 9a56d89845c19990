from collections import Counter, defaultdict

from crudeoil_ee.text.passage import Mention, Passage
from crudeoil_ee.training.modules.rule import Rule


@Rule.register("vote")
class Vote(Rule):
    """Merges each type's readings into one, of the mentions that at least half of them have. A
    mention's confidence is the mean over all readings."""

    needs = frozenset({"readings"})

    def apply_to(self, passage: Passage) -> None:
        passage.readings = {kind: [_vote(all)] for kind, all in passage.readings.items() if all}


def _vote(readings: list[list[Mention]]) -> list[Mention]:
    votes: Counter[tuple[int, int, str]] = Counter()
    confidence: dict[tuple[int, int, str], float] = defaultdict(float)
    for mention in (mention for reading in readings for mention in reading):
        key = mention.start, mention.end, mention.label
        votes[key] += 1
        confidence[key] += (mention.confidence or 0) / len(readings)
    kept: list[Mention] = []
    for key in sorted(votes, key=lambda key: (-votes[key], -confidence[key])):
        mention = Mention(*key, round(confidence[key], 4))
        if 2 * votes[key] >= len(readings) and not any(map(mention.overlaps, kept)):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)
