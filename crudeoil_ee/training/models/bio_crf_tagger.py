from collections.abc import Sequence
from typing import Any

from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from crudeoil_ee.text.passage import EventMention, Passage
from crudeoil_ee.training.assets import ENTITY_LABELS, EVENT_LABELS, labels_in
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.tag_model import TagModel
from crudeoil_ee.training.models.task_model import Distributions
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.tensors import length_mask


@Model.register("bio_crf_tagger")
class BioCrfTagger(TagModel):
    """Finds entities or triggers as BIO tags.

    The loss is the negative log-likelihood of all tag sequences that the labels leave possible. So
    an article that marks only some entities, only some types, or no events, teaches what it has
    and not its gaps.

    # Parameters

    layer : "entities" or "triggers".
    decoder : "crf" or "softmax". Either way, only valid tag sequences are decoded.
    channels : Tag embeddings to add to the input.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        layer: str,
        decoder: str = "crf",
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        if layer not in ("entities", "triggers"):
            raise ConfigurationError(f"a tagger's layer is entities or triggers, not {layer}")
        super().__init__(vocab, **kwargs)
        self.channels = channels.construct(vocab=vocab, width=self.encoder.width)
        self.name, self.needs, self.gives = layer, self.channels.needs, {layer}
        labels = labels_in(vocab, ENTITY_LABELS if layer == "entities" else EVENT_LABELS)
        self.add_tags(labels, self.channels.width, decoder, dropout)

    def forward(
        self,
        text: dict[str, Tensor],
        word_tags: Tensor,
        possible_entity_tags: Tensor | None = None,
        possible_trigger_tags: Tensor | None = None,
        **_: Any,
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        word_tags : (passages, words, 3), for the channels.
        possible_entity_tags, possible_trigger_tags : (passages, words, tags), true for each tag
            that the labels leave possible.

        # Returns

        tag_scores : (passages, words, tags), log-probabilities.
        loss : Given labels, the mean over the passages.
        """
        states, mask = self.encode(text)
        scores = self.scores_of(self.channels(states, word_tags))
        outputs = {"tag_scores": scores}
        possible = possible_entity_tags if self.name == "entities" else possible_trigger_tags
        if possible is not None:
            outputs["loss"] = self.negative_log_likelihood(scores, possible, mask) / len(mask)
        return outputs

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        found = self.mentions(outputs["tag_scores"], passages)
        for passage, mentions in zip(passages, found, strict=True):
            if self.name == "triggers":
                passage.events = [EventMention(mention) for mention in mentions]
            elif not passage.keeps_entities:
                passage.entities = mentions

    def distributions(self, outputs: Outputs, passages: Sequence[Passage]) -> Distributions:
        if self.crf:
            raise ConfigurationError(
                'a teacher and its student need taggers with decoder "softmax"'
            )
        mask = length_mask([passage.words for passage in passages], self.device)
        return {"tag_scores": (outputs["tag_scores"], mask)}
