"""What the package carries for `teach`."""

from functools import cache
from pathlib import Path

import numpy as np

from crudeoil_ee.extraction.taught.features import Use, Weights, rows_of

CONFIG = Path(__file__).with_name("teach.jsonnet")
PRIORS = Path(__file__).with_name("priors.npz")


def shipped_sentences() -> list[str]:
    """Market news that was written for this project: the text of labels/market/written-*.jsonl."""
    return Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()


class Priors:
    """What 20 examples cannot show, learned from news by bin/make_teach_priors.py. None of it
    depends on a network. `words` are in lower case, with the commonest first."""

    def __init__(self, stored: Weights) -> None:
        self.background = {key: stored[key] for key in ("words", "rarity", "cues", "general")}
        self.words = rows_of(stored["words"])
        self.vectors = stored["vectors"] * stored["scale"]
        self._lemmas = rows_of(stored["lemmas"])
        self._neighbours, self._likeness = stored["neighbours"], stored["likeness"]

    def similar(self, lemma: str) -> dict[str, float]:
        """Other lemmas, each with a cosine."""
        if (row := self._lemmas.get(lemma)) is None:
            return {}
        lemmas = list(self._lemmas)
        pairs = zip(self._neighbours[row], self._likeness[row].tolist(), strict=True)
        return {lemmas[other]: likeness for other, likeness in pairs}

    def sense_vector(self, use: Use) -> np.ndarray:
        """The use's own features, and then its context's mean word vector in each view."""
        rows, views = use.context()
        return np.concatenate([use.sense_features(), *(views @ self.vectors[rows])])


@cache
def priors() -> Priors:
    with np.load(PRIORS) as stored:
        return Priors(dict(stored))
