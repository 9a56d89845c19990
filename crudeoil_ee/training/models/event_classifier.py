from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid

from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.extraction.decoding import decode_events
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import Distributions, TaskModel
from crudeoil_ee.training.modules.event_scorer import EventScorer, probabilities
from crudeoil_ee.training.tensors import (
    IGNORED,
    length_mask,
    span_masks,
    trigger_rows,
)

# A sentence has some sixty tags to each property, and a wrong property does more harm.
_DISTILLED_PROPERTY_WEIGHT = 3.0


@Model.register("event_classifier")
class EventClassifier(TaskModel):
    """Gives each trigger its roles, properties, cue words and effects, with no parser. It also
    gives the facts that the schema has labels for.

    # Parameters

    properties : Which of polarity, modality and intensity to give. By default, all.
    links : Whether to link causes to effects.
    link_threshold : The probability from which a link is given.
    size : The width of the `EventScorer`.
    """

    name = "events"
    needs = frozenset({"entities", "triggers"})

    def __init__(
        self,
        vocab: Vocabulary,
        properties: Sequence[str] = tuple(PROPERTIES),
        links: bool = True,
        link_threshold: float = 0.5,
        size: int = 160,
        dropout: float = 0.15,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.gives = {"roles", *properties, *(["links"] if links else [])}
        self.link_threshold = link_threshold
        # Model folders store its weights under this name.
        self.reader = EventScorer(self.schema, self.encoder.width, properties, links, size, dropout)

    def forward(
        self,
        text: dict[str, Tensor],
        entities: Tensor,
        triggers: Tensor,
        roles: Tensor | None = None,
        unmarked_roles: Any = None,
        properties: Any = None,
        cues: Any = None,
        links: Any = None,
        facts: Any = None,
        pointers: Any = None,
        **_: Any,
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        entities, triggers : (passages, mentions + 1, 3), of start, end and type.
        roles : (passages, events, entities), where 0 is no role.
        unmarked_roles : (passages, 1 + roles), true for those that the labellers did not know.
        properties, cues : (passages, events, 3), and (passages, events, 3, 2) for the cues' spans.
        links : (passages, events, events), 1 from a cause to its effect.
        facts : By fact, (passages, events, labels), true for each right label.
        pointers : (passages, events, carried facts, words), true on the words that name the fact.

        # Returns

        logits : By name, with a row for each trigger of the batch: "roles" (rows, entities + 1,
            1 + roles), "links" (rows, events + 1), each property and fact (rows, labels), each
            property's "_cue" (rows, words), and "pointers" (rows, carried facts, words).
        loss : Given labels, the sum over all triggers, divided by the passages.
        """
        states, mask = self.encode(text)
        rows = passage_of, column = trigger_rows(triggers)
        if not len(column):
            return {"logits": {}, "loss": states.new_zeros(())}
        logits = self.reader(states, mask, entities, triggers, passage_of, triggers[rows])
        if roles is None:
            return {"logits": logits}
        scores = logits["roles"][:, :-1].masked_fill(unmarked_roles[passage_of].unsqueeze(1), -1e4)
        loss = cross_entropy(scores.flatten(0, 1), roles[rows].flatten(), reduction="sum")
        loss = loss + self._property_loss(logits, properties[rows], cues[rows])
        for name, right in facts.items():
            loss = loss + _loss_of_any(logits[name], right[rows])
        if facts:
            loss = loss + 0.5 * _loss_of_any(logits["pointers"], pointers[rows])
        if "links" in logits:
            is_link, is_known = (links[rows] == 1).float(), (links[rows] != IGNORED).float()
            odds = logits["links"][:, :-1]
            loss = loss + binary_cross_entropy_with_logits(odds, is_link, is_known, reduction="sum")
        return {"logits": logits, "loss": loss / len(mask)}

    def _property_loss(self, logits: dict[str, Tensor], labels: Tensor, cues: Tensor) -> Tensor:
        loss = torch.zeros((), device=labels.device)
        for index, name in enumerate(PROPERTIES):
            if name in logits:
                attention = logits[f"{name}_cue"]
                positions = torch.arange(attention.size(1), device=labels.device)
                words = span_masks(cues[:, index], positions)
                shares = words / words.sum(1, keepdim=True).clamp(min=1)
                loss = loss + cross_entropy(logits[name], labels[:, index], reduction="sum")
                loss = loss + 0.5 * cross_entropy(attention, shares, reduction="sum")
        return loss

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        arrays = {k: v.numpy(force=True) for k, v in probabilities(outputs["logits"]).items()}
        if arrays:
            bounds = accumulate((len(passage.events) for passage in passages), initial=0)
            scores = [{k: v[a:b] for k, v in arrays.items()} for a, b in pairwise(bounds)]
            decode_events(passages, scores, self.schema, self.link_threshold)

    def distributions(self, outputs: Outputs, passages: Sequence[Passage]) -> Distributions:
        if not (logits := outputs["logits"]):
            return {}
        rows = [passage for passage in passages for _ in passage.events]
        entities = length_mask([passage.entities for passage in rows], self.device)
        found = {"roles": (logits["roles"][:, : entities.size(1)].log_softmax(2), entities)}
        for name in self.reader.properties:
            labels = logits[name].log_softmax(1)
            found[name] = labels, labels.new_full((), _DISTILLED_PROPERTY_WEIGHT)
            # Only a property that is not the usual one has a cue.
            found[f"{name}_cue"] = logits[f"{name}_cue"].log_softmax(1), 1 - labels[:, 0].exp()
        for name in (*self.schema.facts, "pointers") if self.schema.facts else ():
            found[name] = logits[name].log_softmax(-1), logits[name].new_ones(())
        if "links" in logits:
            events = length_mask([passage.events for passage in rows], self.device)
            odds = logits["links"][:, : events.size(1)]
            found["links"] = logsigmoid(torch.stack([-odds, odds], 2)), events
        return found


def _loss_of_any(logits: Tensor, right: Tensor) -> Tensor:
    """The negative log-likelihood of all right labels together. Rows with none teach nothing."""
    likelihoods = logits.log_softmax(-1).masked_fill(~right, -1e4).logsumexp(-1)
    return -(likelihoods * right.any(-1)).sum()
