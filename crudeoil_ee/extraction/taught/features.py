"""What the classifiers of taught types see of a sentence, in training and in extraction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.extraction.taught.candidates import argument_candidates
from crudeoil_ee.extraction.taught.cues import candidate_cues
from crudeoil_ee.text.passage import Mention, Passage

Weights = dict[str, np.ndarray]
# The roles that any event may have, in the order of the "general" weights' columns.
GENERAL_ROLES = ("none", "AGENT", "THEME", "PARTY", "PLACE", "AMOUNT")
# `Use.context` weighs the words in several views. These and the other factors of the features set
# how much each may count under one penalty. They were chosen on labels/teach's dev sentences.
_VIEW_FACTORS = np.array([[1.2], [0.8], [0.43], [0.42]])
VIEWS = len(_VIEW_FACTORS)
# What is left of a word's weight with each step away: on both sides, before and after.
_NEAR_DECAY, _BEFORE_DECAY, _AFTER_DECAY = 0.9, 0.5, 0.7


@dataclass
class Encoding:
    """The network's reading of a passage. `states` has a row a word, and `event_scores` runs the
    event head for one more trigger."""

    passage: Passage
    states: np.ndarray
    event_scores: Callable[[Mention], Mapping[str, np.ndarray]]


def softmax(logits: np.ndarray) -> np.ndarray:
    odds: np.ndarray = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)  # type: ignore[no-any-return]


def pack(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def rows_of(packed: np.ndarray) -> dict[str, int]:
    return {text: row for row, text in enumerate(packed.tobytes().decode().split("\n"))}


def cue_table(cues: Sequence[Sequence[int]], width: int) -> np.ndarray:
    table = np.zeros((len(cues), width), np.float32)
    for row, columns in zip(table, cues, strict=True):
        row[columns] = 1
    return table


class Background:
    """What all taught types share. `weights` has the "mean" and "deviation" of the network's
    states, the packed "words" with the "rarity" of each, and the packed "cues" with their weights
    for the "general" roles."""

    def __init__(self, weights: Weights) -> None:
        self.mean, self.deviation = weights["mean"], weights["deviation"]
        self.words, self.rarity = rows_of(weights["words"]), weights["rarity"].astype(np.float32)
        self.cues, self.general = rows_of(weights["cues"]), weights["general"].astype(np.float32)
        # An entity type says more than any one other cue.
        self.cue_factors = np.array([0.47 if c.startswith("type ") else 0.135 for c in self.cues])


class Use:
    """A word or phrase that could be a trigger. `lemma` marks which of its type's lemmas it has,
    with a 1 among zeros. `candidates` are its possible arguments."""

    def __init__(
        self, background: Background, encoding: Encoding, trigger: Mention, lemma: np.ndarray
    ) -> None:
        self.encoding, self.trigger = encoding, trigger
        self._background, self._lemma = background, lemma
        self.candidates = argument_candidates(encoding.passage, trigger)
        cues = candidate_cues(encoding.passage.words, trigger, self.candidates)
        self._cues = [[background.cues[c] for c in own if c in background.cues] for own in cues]
        general = [background.general[own].sum(0) for own in self._cues]
        self._general = np.reshape(general, (-1, len(GENERAL_ROLES)))

    def sense_features(self) -> np.ndarray:
        """Those that do not come from `context`. The constant stands for an intercept."""
        state = self._states([self.trigger])[0]
        return np.append(1.2 * state, 1.6)

    def context(self) -> tuple[list[int], np.ndarray]:
        """The sentence's words, by their rows in the background, and four ways to weigh them: by
        nearness, as what the event happens to ("crude" or "a rival", in "bought ..."), and as the
        words just before and just after it, where "in a bid to" shows."""
        words = [word.lower() for word in self.encoding.passage.words]
        start, end, places = self.trigger.start, self.trigger.end, np.arange(len(words))
        views = np.zeros((VIEWS, len(words)))
        views[0] = _NEAR_DECAY ** abs(places - start)
        for candidate, chances in zip(self.candidates, softmax(self._general), strict=True):
            views[1, candidate.start : candidate.end] = chances[GENERAL_ROLES.index("THEME")]
        views[2, :start] = _BEFORE_DECAY ** places[:start][::-1]
        views[3, end:] = _AFTER_DECAY ** places[: len(words) - end]
        known = [at for at, word in enumerate(words) if word in self._background.words]
        rows = [self._background.words[words[at]] for at in known]
        views = views[:, known]
        views[:2] = _unit(views[:2] * self._background.rarity[rows])
        return rows, views * _VIEW_FACTORS

    def role_features(self) -> np.ndarray:
        """A row a candidate."""
        general = softmax(self._general[:, 1:])
        sides = [[(one.start > self.trigger.start) - 0.5] for one in self.candidates]
        is_entity = [[one.label != PHRASE] for one in self.candidates]
        cues = cue_table(self._cues, len(self._background.cues))
        parts = [
            0.9 * self._states(self.candidates),
            self._background.cue_factors * cues,
            0.45 * general,
            np.full((len(general), 1), 0.9),
            # The agent of "win" is the winner, and that of "award" is not.
            0.7 * np.kron(self._lemma, np.hstack([general, sides]) * is_entity),
        ]
        return np.hstack(parts, dtype=np.float32)

    def role_offsets(self, classes: int, *, is_example: bool = False) -> np.ndarray:
        """Logits to start from, which favour "none" as far as the general roles do."""
        doubts = self._general[:, 0] - np.logaddexp.reduce(self._general[:, 1:], 1)
        # News has far more bystanders than examples do, so there a doubt counts for more.
        extra = 0 if is_example else np.maximum(0, doubts - 1)
        return np.outer(0.7 * doubts + extra, np.arange(classes) == 0)

    def _states(self, spans: Sequence[Mention]) -> np.ndarray:
        means = np.array([self.encoding.states[one.start : one.end].mean(0) for one in spans])
        return _unit((means - self._background.mean) / self._background.deviation)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6)  # type: ignore[no-any-return]
