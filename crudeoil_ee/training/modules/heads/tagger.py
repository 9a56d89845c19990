from collections.abc import Sequence

import numpy as np
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Passage
from crudeoil_ee.text.tags import encode_tags
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.heads.head import Beliefs, Head
from crudeoil_ee.training.modules.heads.tag_head import TagHead
from crudeoil_ee.training.modules.word_encoder import Encoded


@Head.register("tagger")
class Tagger(TagHead):
    """Finds entities or triggers as BIO tags.

    The loss is the likelihood of all tag sequences that the labels leave possible. So an article
    that marks only some entities, only some types, or no events, teaches what it has and not its
    gaps.

    # Parameters

    layer : "entities" or "triggers".
    decoder : "crf" or "softmax". Either way, only valid tag sequences are decoded.
    channels : Tag embeddings to add to the input.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        layer: str,
        decoder: str = "crf",
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        if layer not in ("entities", "triggers"):
            raise ConfigurationError(f"a tagger's layer is entities or triggers, not {layer}")
        inputs = channels.construct(assets=assets, width=width)
        super().__init__(layer, inputs.needs, {layer}, weight)
        schema = Schema.from_dict(assets.schema)
        self.channels = inputs
        labels = schema.entity_types if layer == "entities" else schema.event_types
        self.add_tags(labels, inputs.width, decoder, dropout)

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        scores = self.scores(self.channels(encoded.states, passages))
        possible = np.ones(scores.shape, bool)
        for row, passage in zip(possible, passages, strict=True):
            self._rule_out(row[: len(passage.words)], passage)
        return self.surprise(scores, possible, encoded.mask)

    def _rule_out(self, possible: np.ndarray, passage: Passage) -> None:
        """`possible` has shape (words, tags)."""
        is_complete = ("all_entities" if self.name == "entities" else "events") in passage.layers
        triggers = [event.trigger for event in passage.events]
        # Entities with a confidence were filled in by a model, and are no labels.
        marked = [entity for entity in passage.entities if entity.confidence is None]
        mentions = marked if self.name == "entities" else triggers
        tags = np.array(encode_tags(mentions, self.index, len(possible)))
        if is_complete:
            possible[:, 1:] = np.repeat([not passage.marks(label) for label in self.index], 2)
        known = tags > 0
        # An entity is no trigger, nor the reverse.
        for mention in marked + triggers if self.name == "entities" or is_complete else ():
            known[mention.start : mention.end] = True
        for mention in marked + triggers if self.name == "entities" else ():
            possible[mention.end : mention.end + 1, 2::2] = False
        possible[known] = False
        possible[known, tags[known]] = True
        # A type that the labellers did not know may lie on any free word: a LEVEL is in an amount.
        free = tags == 0 if self.name == "triggers" else ~known
        possible[free, 1:] |= np.repeat([label in passage.unmarked for label in self.index], 2)

    def beliefs(self, encoded: Encoded, passages: Sequence[Passage]) -> Beliefs:
        if self.crf:
            raise ConfigurationError(
                'a teacher and its student need taggers with decoder "softmax"'
            )
        return {"tags": (self.scores(self.channels(encoded.states, passages)), encoded.mask)}

    def adopt(self, beliefs: Beliefs, passages: Sequence[Passage]) -> None:
        self._write(beliefs["tags"][0], passages)

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        self._write(self.scores(self.channels(encoded.states, passages)), passages)

    def _write(self, scores: Tensor, passages: Sequence[Passage]) -> None:
        for passage, mentions in zip(passages, self.mentions(scores, passages), strict=True):
            if self.name == "entities":
                passage.entities = passage.entities if passage.keeps_entities else mentions
            else:
                passage.events = [EventMention(mention) for mention in mentions]
