from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.modules import ConditionalRandomField
from torch import Tensor, nn

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Frame, Passage
from crudeoil_ee.text.tags import TagDecoder, encode_tags
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.word_encoder import Encoded


@Head.register("tagger")
class Tagger(Head):
    """Finds entities or triggers as BIO tags.

    The loss is the likelihood of all tag sequences that the labels leave possible. So an article
    that marks only some entities, or has no event layer, teaches what it has and not its gaps.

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
        if layer not in ("entities", "triggers") or decoder not in ("crf", "softmax"):
            raise ConfigurationError(
                f"a tagger's layer is entities or triggers, and its decoder crf or softmax; "
                f"found {layer} and {decoder}"
            )
        inputs = channels.construct(assets=assets, width=width)
        super().__init__(layer, inputs.needs, {layer}, weight)
        schema = Schema.from_dict(assets.schema)
        self._index = schema.entity_index if layer == "entities" else schema.event_index
        self._size = 2 * len(self._index) + 1
        self.channels = inputs
        self.dropout = nn.Dropout(dropout)
        self.projection = nn.Linear(inputs.width, self._size)
        self.crf = ConditionalRandomField(self._size) if decoder == "crf" else None
        with torch.no_grad():
            # Start from "nearly every word is O": learning that would disturb the encoder.
            self.projection.bias[0] = 5.0

    def scores(self, features: Tensor) -> Tensor:
        """Log-probabilities. Shape: (..., words, tags)."""
        return torch.log_softmax(self.projection(self.dropout(features)), -1)

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        scores = self.scores(self.channels(encoded.states, passages))
        possible = np.ones(scores.shape, bool)
        for row, passage in zip(possible, passages, strict=True):
            self._rule_out(row[: len(passage.words)], passage)
        labelled = scores.masked_fill(~torch.from_numpy(possible).to(scores.device), -1e4)
        if self.crf is None:
            return -labelled.logsumexp(2).sum()
        both = self.crf._input_likelihood(
            torch.cat([scores, labelled]), self.crf.transitions, encoded.mask.repeat(2, 1)
        )
        everything, allowed = both.chunk(2)
        loss: Tensor = (everything - allowed).sum()
        return loss

    def _rule_out(self, possible: np.ndarray, passage: Passage) -> None:
        """`possible` has shape (words, tags)."""
        triggers = [frame.trigger for frame in passage.frames]
        # Entities with a confidence were filled in by a model, and are no labels.
        marked = [e for e in passage.entities if e.confidence is None or self._is_complete(passage)]
        mentions = marked if self.name == "entities" else triggers
        tags = np.array(encode_tags(mentions, self._index, len(possible)))
        known = np.full(len(tags), self._is_complete(passage))
        for mention in marked + triggers if self.name == "entities" else ():
            known[mention.start : mention.end] = True
            possible[mention.end : mention.end + 1, 2::2] = False
        possible[known] = False
        possible[known, tags[known]] = True

    def _is_complete(self, passage: Passage) -> bool:
        return ("all_entities" if self.name == "entities" else "events") in passage.layers

    def transitions(self) -> np.ndarray | None:
        """In `TagDecoder`'s layout."""
        if self.crf is None:
            return None
        table = torch.zeros(self._size + 1, self._size + 1)
        table[:-1, :-1] = self.crf.transitions.detach()
        table[-1, :-1] = self.crf.start_transitions.detach()
        table[:-1, -1] = self.crf.end_transitions.detach()
        return table.numpy()

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        scores = self.scores(self.channels(encoded.states, passages)).cpu().numpy()
        decode = TagDecoder(list(self._index), self.transitions())
        for passage, row in zip(passages, scores, strict=True):
            mentions = decode(row[: len(passage.words)])
            if self.name == "entities":
                passage.entities = mentions
            else:
                passage.frames = [Frame(mention) for mention in mentions]
