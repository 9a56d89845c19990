"""Fits one taught type's classifiers to the frozen network's states and the shipped priors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
from scipy.sparse import csr_array, vstack

from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.taught.classifiers import find_uses
from crudeoil_ee.extraction.taught.features import VIEWS, Background, Encoding, Use, Weights
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention
from crudeoil_ee.training.teaching.lexicon import head_of, lexicon
from crudeoil_ee.training.teaching.regression import regression
from crudeoil_ee.training.teaching.shipped import priors

_SHIPPED_USES = 100
_ARGUMENT_WEIGHT = 2.0
# A heavy penalty ranks the uses best, but shrinks their log-odds by about this factor.
_SHRINKAGE = 2.5


@dataclass(frozen=True)
class FitSettings:
    """As in teach.jsonnet."""

    sense_penalty: float
    role_penalty: float
    background_weight: float


@dataclass(eq=False)
class Labelled:
    """An example's passage, its events, and the types that it was checked for."""

    encoding: Encoding
    events: list[EventMention]
    types: frozenset[str]
    place: str

    def of_type(self, name: str) -> list[EventMention]:
        return [event for event in self.events if event.trigger.label == name]

    def words(self, span: Mention | None = None) -> list[str]:
        words = self.encoding.passage.words
        return [word.lower() for word in (words[span.start : span.end] if span else words)]


class Fitter:
    """`shipped` is ordinary market news. It gives the states' scale, and a few look-alikes."""

    def __init__(self, shipped: Sequence[Encoding], schema: Schema, settings: FitSettings) -> None:
        self.schema, self._shipped, self._settings = schema, shipped, settings
        states = np.concatenate([encoding.states for encoding in shipped])
        scales = {"mean": states.mean(0), "deviation": states.std(0) + 1e-6}
        self.shared: Weights = priors().background | scales
        self._background = Background(self.shared)

    def fit(
        self, name: str, examples: Sequence[Labelled], threshold: float
    ) -> tuple[TaughtType, Weights]:
        events = [(one, event) for one in examples for event in one.of_type(name)]
        unmarked = {word for one in examples if not one.of_type(name) for word in one.words()}
        taught = lexicon([one.words(event.trigger) for one, event in events], unmarked, threshold)
        hits = [self._use(taught, one, event.trigger) for one, event in events]
        look_alikes = [
            use
            for one in examples
            for use in find_uses(name, taught, self._background, one.encoding)
            # "Bid" is no look-alike in "[takeover] bid".
            if all(event.trigger.distance(use.trigger) > 0 for event in one.of_type(name))
        ]
        shipped = list(islice(self._shipped_uses(name, taught, hits), _SHIPPED_USES))
        roles, weights = self._role_weights(hits, [event for _, event in events])
        weights |= self._sense_weights(hits, look_alikes, shipped)
        return replace(taught, roles=roles), {f"{name}.{k}": v for k, v in weights.items()}

    def _use(self, taught: TaughtType, example: Labelled, trigger: Mention) -> Use:
        which = np.arange(len(taught.lemmas)) == taught.words[head_of(example.words(trigger))]
        return Use(self._background, example.encoding, trigger, which)

    def _shipped_uses(self, name: str, taught: TaughtType, hits: Sequence[Use]) -> Iterator[Use]:
        # A new type may be a kind of a known one, whose triggers are then no counter-examples.
        known = Counter(map(_known_type, hits))
        related = {label for label, count in known.items() if label and count >= len(hits) / 3}
        uses = (find_uses(name, taught, self._background, one) for one in self._shipped)
        return (use for use in chain.from_iterable(uses) if _known_type(use) not in related)

    def _sense_weights(
        self, hits: Sequence[Use], look_alikes: Sequence[Use], shipped: Sequence[Use]
    ) -> Weights:
        features = np.array([priors().sense_vector(use) for use in (*hits, *look_alikes, *shipped)])
        split = features.shape[1] - VIEWS * priors().vectors.shape[1]
        # One more look-alike is the mean hit among ordinary words, whose vectors sum to nothing.
        bare = features[: len(hits)].mean(0) * (np.arange(features.shape[1]) < split)
        features = np.vstack([features, bare])
        targets = np.zeros((len(features), 2))
        targets[: len(hits), 1] = targets[len(hits) :, 0] = 1
        if len(shipped) > (most := self._settings.background_weight):
            targets[-1 - len(shipped) : -1] *= most / len(shipped)
        # How many look-alikes the user wrote says little of the news, so the classes count alike.
        targets *= np.sqrt(targets.sum(0)[::-1] / targets.sum(0))
        by_class = regression(features, targets, self._settings.sense_penalty)
        weights = _SHRINKAGE * (by_class[:, 1] - by_class[:, 0])
        # Extraction then needs only one number for each word and view, and not the vectors.
        own, context = np.split(weights, [split])
        by_word = priors().vectors @ context.reshape(VIEWS, -1).T
        return {"sense": own, "context": by_word.astype(np.float16)}

    def _role_weights(
        self, hits: Sequence[Use], events: Sequence[EventMention]
    ) -> tuple[list[str], Weights]:
        labels, most = [], Counter[str]()
        for use, event in zip(hits, events, strict=True):
            labels += [role_of(candidate, event) for candidate in use.candidates]
            most |= Counter(role.label for role in event.roles)
        if not (roles := sorted(set(labels) - {""})):
            return [], {}
        uses, classes = [use for use in hits if use.candidates], ["", *roles]
        features = vstack([csr_array(use.role_features()) for use in uses], "csr")
        offsets = np.vstack([use.role_offsets(len(classes), is_example=True) for use in uses])
        targets = np.array([[label == one for one in classes] for label in labels], float)
        targets[:, 1:] *= _ARGUMENT_WEIGHT
        weights = regression(features, targets, self._settings.role_penalty, offsets)
        return roles, {"roles": weights, "fillers": np.array([most[role] for role in roles])}


def role_of(candidate: Mention, event: EventMention) -> str:
    return next((role.label for role in event.roles if role.entity.overlaps(candidate)), "")


def _known_type(use: Use) -> str | None:
    """That of the network's own trigger on these words."""
    triggers = (event.trigger for event in use.encoding.passage.events)
    return next((trigger.label for trigger in triggers if trigger.overlaps(use.trigger)), None)
