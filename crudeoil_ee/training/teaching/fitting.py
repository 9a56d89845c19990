"""Fits one taught type's classifiers to the frozen network's states."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from warnings import catch_warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.taught.classifiers import probabilities, standard_layers, word_features
from crudeoil_ee.extraction.taught.features import (
    Encoding,
    argument_candidates,
    role_features,
    sense_features,
)
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention
from crudeoil_ee.training.teaching.anchors import anchor_key

Weights = dict[str, np.ndarray]
Rows = Iterable[np.ndarray]
# To the word classifier, a trigger weighs as much as this many other words.
_TRIGGER_WEIGHT, _OTHER_WEIGHT = 20.0, 0.3
# A word that is less likely to be a trigger teaches nothing about senses.
_LEAST_CANDIDATE = 0.02
_BACKGROUND_CANDIDATES = 100
_ARGUMENT_WEIGHT = 2.0
# Of the embeddings' principal components, the share that `sense_features` takes out of a topic.
_COMMON_SHARE = 1 / 8


@dataclass(eq=False)
class Labelled:
    """An example's passage, its events, and the types that it was checked for."""

    encoding: Encoding
    events: list[EventMention]
    types: frozenset[str]
    place: str

    def of_type(self, name: str) -> list[EventMention]:
        return [event for event in self.events if event.trigger.label == name]


@dataclass
class _Word:
    encoding: Encoding
    at: int

    @property
    def text(self) -> str:
        return self.encoding.passage.words[self.at].lower()

    @property
    def known_type(self) -> str | None:
        """That of the network's own trigger on this word."""
        triggers = (event.trigger for event in self.encoding.passage.events)
        return next((t.label for t in triggers if t.start <= self.at < t.end), None)


class Fitter:
    """`background` is ordinary market news. It gives the scale of the states, and the many words
    that are no trigger, which a few examples cannot show."""

    def __init__(
        self, background: Sequence[Encoding], schema: Schema, penalty: float, weight: float
    ) -> None:
        self.schema, self._penalty, self._background_weight = schema, penalty, weight
        layers = np.concatenate([encoding.layers() for encoding in background[::3]])
        mean, deviation = layers.mean(0), layers.std(0) + 1e-6
        _, directions = np.linalg.eigh(np.cov(layers[:, 0] / deviation[0], rowvar=False))
        common = directions.T[-int(_COMMON_SHARE * len(directions)) :].astype(np.float32)
        self.scales: Weights = {"mean": mean, "deviation": deviation, "common": common}
        words = _words(background)
        self._counts = Counter(word.text for word in words)
        self._background = _few_of_each(words)
        self._background_features = self._word_features(self._background)
        self._role_rows: dict[tuple[Labelled, int], np.ndarray] = {}

    def fit(
        self, name: str, examples: Sequence[Labelled], threshold: float, anchors: Weights
    ) -> tuple[TaughtType, Weights]:
        triggers, others, phrases = [], [], []
        particles: dict[str, set[str]] = defaultdict(set)
        for example in examples:
            marked: set[int] = set()
            words = _words([example.encoding])
            for event in example.of_type(name):
                span = words[event.trigger.start : event.trigger.end]
                # Of "take over", the rarer word is the one that tells.
                triggers.append(min(reversed(span), key=lambda word: self._counts[word.text]))
                has_particle = len(span) == 2 and triggers[-1] is span[0]
                particles[triggers[-1].text].add(span[1].text if has_particle else "")
                marked |= {word.at for word in span}
                if len(span) > 1 and (phrase := [word.text for word in span]) not in phrases:
                    phrases.append(phrase)
            others += [word for word in words if word.at not in marked]
        sure = [anchors.get(anchor_key(name, is_trigger=label), ()) for label in (True, False)]
        weights = self._trigger_weights(triggers, others, *sure)
        vectors = self._word_features(_few_of_each(triggers, 1))
        weights["triggers"] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        needed = [[] if "" in words else sorted(words) for words in particles.values()]
        roles, role_weights = self._role_weights(name, examples)
        named = {f"{name}.{key}": array for key, array in (weights | role_weights).items()}
        return TaughtType(roles, phrases, needed, threshold), named

    def _trigger_weights(
        self, triggers: list[_Word], others: list[_Word], hits: Rows, look_alikes: Rows
    ) -> Weights:
        spellings = {word.text for word in triggers}
        # A new type may be a kind of a known one, whose triggers are then no counter-examples.
        known = Counter(word.known_type for word in triggers)
        related = {label for label, n in known.items() if label and n >= len(triggers) / 3}
        is_usable = np.array([word.known_type not in related for word in self._background])
        is_other = is_usable & [word.text not in spellings for word in self._background]
        own = self._word_features(triggers)
        unlike = self._word_features(_few_of_each([w for w in others if w.text not in spellings]))
        features = np.concatenate([own, unlike, self._background_features[is_other]])
        labels = np.arange(len(features)) < len(triggers)
        word = self._regression(features, labels, np.where(labels, _TRIGGER_WEIGHT, _OTHER_WEIGHT))

        # A word counts towards the senses as far as it could be taken for a trigger.
        chances = probabilities(word, self._word_features(others))[:, 1]
        alike = np.flatnonzero(chances > _LEAST_CANDIDATE)
        usual = probabilities(word, self._background_features)[:, 1] * is_usable + 1e-6
        nearest = np.argsort(-usual)[:_BACKGROUND_CANDIDATES]
        share = min(1, self._background_weight / usual[nearest].sum())
        doubtful = [*(others[i] for i in alike), *(self._background[i] for i in nearest)]
        positive = [*hits, *map(self._sense_features, triggers)]
        senses = np.array([*positive, *look_alikes, *map(self._sense_features, doubtful)])
        certain = np.ones(len(senses) - len(doubtful))
        counts = np.concatenate([certain, chances[alike], usual[nearest] * share])
        labels = np.arange(len(senses)) < len(positive)
        # How many look-alikes the user wrote says little of the news, so the classes meet halfway.
        tilt = (counts[labels].sum() / counts[~labels].sum()) ** 0.25
        counts *= np.where(labels, 1 / tilt, tilt)
        return {"word": word, "sense": self._regression(senses, labels, counts)}

    def _role_weights(self, name: str, examples: Sequence[Labelled]) -> tuple[list[str], Weights]:
        rows, labels, most = [], [], Counter[str]()
        for example in examples:
            for event in example.of_type(name):
                if candidates := argument_candidates(example.encoding.passage, event.trigger):
                    rows.append(self._role_features(example, event.trigger))
                    labels += [_role_of(candidate, event) for candidate in candidates]
                    most |= Counter(role.label for role in event.roles)
        if not (roles := sorted(set(labels) - {""})):
            return [], {}
        # A row of zeros is "none", so that the class is there even if every word has a role.
        features = np.concatenate([*rows, 0 * rows[0][:1]])
        classes = np.array([["", *roles].index(label) for label in (*labels, "")])
        counts = np.where(classes, _ARGUMENT_WEIGHT, 1.0)
        fillers = np.array([most[role] for role in roles])
        return roles, {"roles": self._regression(features, classes, counts), "fillers": fillers}

    def _sense_features(self, word: _Word) -> np.ndarray:
        layers = standard_layers(word.encoding, self.scales)
        return sense_features(layers, word.at, self.scales["common"])

    def _role_features(self, example: Labelled, trigger: Mention) -> np.ndarray:
        if (key := (example, trigger.start)) not in self._role_rows:
            encoding = example.encoding
            self._role_rows[key] = role_features(
                encoding.passage,
                standard_layers(encoding, self.scales),
                trigger,
                encoding.event_scores(trigger)["roles"][0],
                self.schema.entity_index,
            )
        return self._role_rows[key]

    def _word_features(self, words: Sequence[_Word]) -> np.ndarray:
        rows = np.array([word.encoding.embeddings[word.at] for word in words], np.float32)
        return word_features(rows.reshape(-1, self.scales["mean"].shape[1]), self.scales)

    def _regression(
        self, features: np.ndarray, labels: np.ndarray, counts: np.ndarray
    ) -> np.ndarray:
        """In the layout that `probabilities` reads."""
        with catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = LogisticRegression(C=1 / self._penalty).fit(features, labels, counts)
        weights = np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)
        return weights if weights.shape[1] > 1 else np.hstack([0 * weights, weights])


def _words(encodings: Sequence[Encoding]) -> list[_Word]:
    return [_Word(one, at) for one in encodings for at in range(len(one.passage.words))]


def _few_of_each(words: Sequence[_Word], most: int = 2) -> list[_Word]:
    seen, kept = Counter[str](), []
    for word in words:
        seen[word.text] += 1
        if seen[word.text] <= most:
            kept.append(word)
    return kept


def _role_of(candidate: Mention, event: EventMention) -> str:
    return next((role.label for role in event.roles if role.entity.overlaps(candidate)), "")
