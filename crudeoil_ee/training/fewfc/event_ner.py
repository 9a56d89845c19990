from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from crudeoil_ee.text.passage import TRIGGER, Mention, Passage
from crudeoil_ee.text.tags import encode_tags
from crudeoil_ee.training.metrics.set_f1 import SetF1
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.tag_model import TagModel
from crudeoil_ee.training.tensors import sent_to


@Model.register("event_ner")
class EventNer(TagModel):
    """The CRF of Ning et al., which tags triggers and arguments by event type and role. It adds
    one reading for each of its types that the passage was found to have.

    Where mentions overlap, triggers come first and then whichever starts first.

    # Parameters

    event_type : The one type of an Event-NER. Without it, this is the Base-NER, over all types.
    """

    name = "event_ner"
    needs = frozenset({"types"})
    gives = frozenset({"readings"})

    def __init__(
        self, vocab: Vocabulary, event_type: str | None = None, dropout: float = 0.1, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        roles = self.schema.event_roles
        if event_type and event_type not in roles:
            raise ConfigurationError(f"the data has no {event_type}, only {', '.join(roles)}")
        self._types = {event_type} if event_type else set(roles)
        self._meanings = {
            f"{kind} {role}": (kind, role)
            for kind in sorted(self._types)
            for role in (TRIGGER, *roles[kind])
        }
        self.add_tags(list(self._meanings), self.encoder.width, "crf", dropout)
        self.metrics = [SetF1("mentions", self._found_spans, self._labelled_spans)]

    def forward(
        self,
        text: dict[str, Tensor],
        passages: Sequence[Passage],
        with_labels: bool = True,
        **_: Any,
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        passages : Its tags depend on its event types, so it makes them from their labels.
        with_labels : Whether to work out the loss.

        # Returns

        tag_scores : (passages, words, tags), log-probabilities.
        loss : Given labels, the CRF's negative log-likelihood, as the mean over the passages.
        """
        states, mask = self.encode(text)
        scores = self.scores_of(states)
        outputs = {"tag_scores": scores}
        if with_labels:
            tags = [encode_tags(self._labelled(p), self.index, scores.size(1)) for p in passages]
            possible = sent_to(mask.device, np.eye(scores.size(2), dtype=bool)[tags])
            outputs["loss"] = self.negative_log_likelihood(scores, possible, mask) / len(mask)
        return outputs

    def concerns(self, passage: Passage) -> bool:
        return not self._types.isdisjoint(passage.readings)

    def _labelled(self, passage: Passage) -> list[Mention]:
        events = [event for event in passage.events if event.trigger.label in self._types]
        triggers = [replace(e.trigger, label=f"{e.trigger.label} {TRIGGER}") for e in events]
        arguments = [
            replace(role.entity, label=f"{event.trigger.label} {role.label}")
            for event in events
            for role in event.roles
        ]
        return triggers + sorted(arguments, key=lambda mention: mention.start)

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        found = self.mentions(outputs["tag_scores"], passages)
        for passage, mentions in zip(passages, found, strict=True):
            meant = [(mention, *self._meanings[mention.label]) for mention in mentions]
            for kind in self._types & passage.readings.keys():
                reading = [replace(m, label=role) for m, of, role in meant if of == kind]
                passage.readings[kind].append(reading)

    def _labelled_spans(self, passage: Passage) -> set[tuple[int, int, str]]:
        return {(mention.start, mention.end, mention.label) for mention in self._labelled(passage)}

    def _found_spans(self, passage: Passage) -> set[tuple[int, int, str]]:
        return {
            (mention.start, mention.end, f"{kind} {mention.label}")
            for kind in self._types & passage.readings.keys()
            for reading in passage.readings[kind][-1:]
            for mention in reading
        }
