"""What the classifiers of taught types see of a sentence, in training and in extraction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.text.passage import Mention, Passage

# The layers that know how a word is used.
_UPPER = slice(-3, None)
# What is left of a neighbour's weight with each word of distance.
_DECAY = 0.9


@dataclass
class Encoding:
    """The network's reading of a passage.

    `pieces` holds each layer's input, of shape (1, pieces, width), and `states` the last layer's
    output, (words, width). `event_scores` runs the event head for one more trigger.
    """

    passage: Passage
    pieces: Sequence[np.ndarray]
    starts: np.ndarray
    states: np.ndarray
    event_scores: Callable[[Mention], Mapping[str, np.ndarray]]

    @cached_property
    def embeddings(self) -> np.ndarray:
        """Each word's mean over its pieces, before any context. Shape: (words, width)."""
        return self.mean_by_word(self.pieces[0][0])

    def mean_by_word(self, rows: np.ndarray) -> np.ndarray:
        """From a row a piece to a row a word."""
        sizes = np.diff(self.starts, append=len(rows) - 1).astype(rows.dtype)
        means: np.ndarray = np.add.reduceat(rows[:-1], self.starts) / sizes[:, None]
        return means

    def layers(self) -> np.ndarray:
        """Shape: (words, 1 + the encoder's layers, width)."""
        between = [layer[0, self.starts] for layer in self.pieces[1:]]
        return np.stack([self.embeddings, *between, self.states], 1)


def sense_features(layers: np.ndarray, word: int, common: np.ndarray) -> np.ndarray:
    """The word, its use here, and the topic of the words around it. `layers` are standardised.

    `common` holds the embeddings' main principal components, one a row. They tell of position and
    frequent words, and would drown the rare words that give a sentence its topic.
    """
    distances = abs(np.arange(len(layers), dtype=np.float32) - word)
    around = (_DECAY**distances * (distances > 0)) @ layers[:, 0]
    topic = around - common @ around @ common
    parts = 0.6 * _unit(layers[word, :1]), _unit(layers[word, _UPPER]), _unit(topic[None])
    return np.concatenate(parts)


def argument_candidates(passage: Passage, trigger: Mention) -> list[Mention]:
    """Each entity, and each word outside one, since a new role may take any words."""
    entities = [entity for entity in passage.entities if not entity.overlaps(trigger)]
    taken = {word for span in (trigger, *entities) for word in range(span.start, span.end)}
    words = [Mention(at, at + 1, PHRASE) for at in range(len(passage.words)) if at not in taken]
    return sorted(entities + words, key=lambda mention: mention.start)


def role_features(
    passage: Passage,
    layers: np.ndarray,
    trigger: Mention,
    known_roles: np.ndarray,
    entity_index: Mapping[str, int],
) -> np.ndarray:
    """A row for each of the `argument_candidates`. `known_roles` are the event head's probabilities
    for this trigger, with a row an entity."""
    candidates = argument_candidates(passage, trigger)
    rows_of = {entity.start: row for row, entity in enumerate(passage.entities)}
    form = _unit(layers[trigger.start, -2:-1])
    rows = []
    for mention in candidates:
        is_entity, is_after = mention.label != PHRASE, mention.start > trigger.start
        low, high = (trigger.end, mention.start) if is_after else (mention.end, trigger.start)
        between = [entity.label for entity in passage.entities if low <= entity.start < high]
        kind = np.zeros(len(entity_index) + 1)
        kind[entity_index[mention.label] if is_entity else -1] = 1
        side = np.array([not is_after, is_after]) * 0.7
        nearness = np.array([1, mention.label not in between, 0.8 ** (high - low)])
        before = layers[max(0, mention.start - 2) : mention.start, 1:2].sum(0)
        parts = [
            _unit(layers[mention.start : mention.end, _UPPER].mean(0)),
            0.7 * _unit(before),
            0.7 * kind,
            np.outer(side, nearness).ravel() * (1 if is_entity else 0.3),
            # "Bought by" and "acquisition of" put their parties on other sides than "buys" does.
            0.5 * form * (is_after - 0.5) * is_entity,
            0.7 * known_roles[rows_of[mention.start]] if is_entity else 0 * known_roles[0],
        ]
        rows.append(np.concatenate(parts))
    return np.array(rows, np.float32)


def _unit(layers: np.ndarray) -> np.ndarray:
    """One vector of length 1, to which each layer gives as much."""
    lengths = np.linalg.norm(layers, axis=1, keepdims=True) * len(layers) ** 0.5
    vector: np.ndarray = (layers / (lengths + 1e-6)).ravel()
    return vector
