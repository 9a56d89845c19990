"""Scores from tallies, with bootstrap intervals over articles."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.scoring.facts import FACT_SCORES
from crudeoil_ee.scoring.tally import NONE, ON_GOLD_ENTITIES, ON_PREDICTED_ENTITIES, Tally

STRICT = ("entity", "TI", "TC", "AI", "AC", "AI+", "AC+", "link")
_ROLE_PAIRS = {
    "paper_roles": "role pairs",
    "paper_roles_predicted_entities": ON_PREDICTED_ENTITIES,
    "paper_roles_gold_entities": ON_GOLD_ENTITIES,
}


class LabelScore(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> "LabelScore":
        precision, recall = right / (predicted or 1), right / (gold or 1)
        return cls(precision, recall, 2 * right / (predicted + gold or 1), gold)


class Confusion:
    """One measure's counts, by label."""

    def __init__(self, counts: Tally, measure: str) -> None:
        self.right: Counter[str] = Counter()
        self.gold: Counter[str] = Counter()
        self.predicted: Counter[str] = Counter()
        for (name, truth, guess), count in counts.items():
            if name == measure and count:
                self.gold[truth] += count
                self.predicted[guess] += count
                self.right[truth] += count * (truth == guess)

    def __bool__(self) -> bool:
        return bool(self.gold)

    def per_label(self) -> dict[str, LabelScore]:
        return {
            label: LabelScore.of(self.right[label], self.predicted[label], self.gold[label])
            for label in sorted(self.gold | self.predicted)
        }

    def micro(self) -> LabelScore:
        """Over all labels but NONE."""
        sides = (self.right, self.predicted, self.gold)
        return LabelScore.of(*(side.total() - side[NONE] for side in sides))

    def macro_f1(self) -> float:
        return float(np.mean([score.f1 for score in self.per_label().values()]))

    def weighted_f1(self) -> float:
        return sum(s.f1 * s.support for s in self.per_label().values()) / self.gold.total()

    def mcc(self) -> float:
        total = self.gold.total()
        chance = sum(count * self.predicted[label] for label, count in self.gold.items())
        spread = [total**2 - sum(n * n for n in s.values()) for s in (self.gold, self.predicted)]
        return (self.right.total() * total - chance) / (sqrt(spread[0] * spread[1]) or 1)


def scores(counts: Tally) -> dict[str, float]:
    """Every score that the counts have something to say about. Paper-style ones begin "paper_"."""
    result = {}
    for measure in (*STRICT, *FACT_SCORES):
        if confusion := Confusion(counts, measure):
            result[measure] = confusion.micro().f1
    for name in PROPERTIES:
        if confusion := Confusion(counts, name):
            result[f"{name}_f1"] = confusion.macro_f1()
            result[f"{name}_mcc"] = confusion.mcc()
    if confusion := Confusion(counts, "cue"):
        result["cue"] = confusion.micro().recall
    if confusion := Confusion(counts, "pooled"):
        result["paper_pooled_f1"] = confusion.micro().f1
    for name, measure in _ROLE_PAIRS.items():
        if confusion := Confusion(counts, measure):
            result[f"{name}_f1"] = confusion.weighted_f1()
            result[f"{name}_mcc"] = confusion.mcc()
    return result


def total(tallies: Sequence[Tally]) -> Tally:
    counts: Tally = Counter()
    for article in tallies:
        counts.update(article)
    return counts


def intervals(tallies: Sequence[Tally], *, samples: int = 1000) -> dict[str, tuple[float, float]]:
    """95% intervals from resampling whole articles, whose sentences are not independent."""
    keys = sorted(total(tallies))
    table = np.array([[article[key] for key in keys] for article in tallies], np.int64)
    random = np.random.default_rng(0)
    drawn: dict[str, list[float]] = {}
    for _ in range(samples):
        counts = table[random.integers(len(tallies), size=len(tallies))].sum(0)
        for name, value in scores(Counter(dict(zip(keys, counts.tolist(), strict=True)))).items():
            drawn.setdefault(name, []).append(value)
    return {
        name: (float(np.percentile(values, 2.5)), float(np.percentile(values, 97.5)))
        for name, values in drawn.items()
    }
