from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid

from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.extraction.decoding import decode_events
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.event_scorer import EventScorer, probabilities
from crudeoil_ee.training.modules.heads.head import Beliefs, Head
from crudeoil_ee.training.modules.word_encoder import Encoded
from crudeoil_ee.training.targets import (
    fact_targets,
    pointer_targets,
    property_targets,
    role_targets,
)
from crudeoil_ee.training.tensors import (
    IGNORED,
    length_mask,
    mention_tensor,
    padded,
    sent_to,
    span_masks,
)

# A sentence has some sixty tags to each property, and a wrong property does more harm.
_TAUGHT_PROPERTY_WEIGHT = 3.0


@Head.register("events")
class Events(Head):
    """Gives each trigger its roles, properties, cue words and effects, with no parser. It also
    gives the facts that the schema has labels for.

    # Parameters

    properties : Which of polarity, modality and intensity to give. By default, all.
    links : Whether to link causes to effects.
    link_threshold : The probability from which a link is given.
    size : The width of the reader.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        properties: Sequence[str] = tuple(PROPERTIES),
        links: bool = True,
        link_threshold: float = 0.5,
        size: int = 160,
        dropout: float = 0.15,
        weight: float = 1.0,
    ) -> None:
        gives = {"roles", *properties, *(["links"] if links else [])}
        super().__init__("events", {"entities", "triggers"}, gives, weight)
        self._schema = Schema.from_dict(assets.schema)
        self.link_threshold = link_threshold
        self.reader = EventScorer(self._schema, width, properties, links, size, dropout)

    def _logits(self, encoded: Encoded, passages: Sequence[Passage]) -> dict[str, Tensor]:
        device, schema = encoded.states.device, self._schema
        entities = mention_tensor((p.entities for p in passages), schema.entity_index, device)
        triggers = mention_tensor(
            ([event.trigger for event in p.events] for p in passages), schema.event_index, device
        )
        places = [(row, at) for row, p in enumerate(passages) for at in range(len(p.events))]
        passage_of, column = sent_to(device, places).unbind(1)
        logits: dict[str, Tensor] = self.reader(
            encoded.states,
            encoded.mask,
            entities,
            triggers,
            passage_of,
            triggers[passage_of, column],
        )
        return logits

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        events = [event for passage in passages for event in passage.events]
        if not events:
            return encoded.states.new_zeros(())
        logits, device = self._logits(encoded, passages), encoded.states.device
        rows = [row for passage in passages for row in role_targets(passage, self._schema)]
        roles = padded(rows, device, IGNORED)
        # A role that the labellers did not know is neither taught nor ruled out.
        unknown = [
            [False, *(role in passage.unmarked for role in self._schema.roles)]
            for passage in passages
            for _ in passage.events
        ]
        scores = logits["roles"][:, : roles.size(1)]
        scores = scores.masked_fill(sent_to(device, unknown).unsqueeze(1), -1e4)
        loss = cross_entropy(scores.flatten(0, 1), roles.flatten(), reduction="sum")
        positions = torch.arange(encoded.states.size(1), device=device)
        for name in self.reader.properties:
            labels = property_targets(events, name, device)
            loss = loss + cross_entropy(logits[name], labels, reduction="sum")
            cues = span_masks(padded([f.cues.get(name, (0, 0)) for f in events], device), positions)
            shares = cues / cues.sum(1, keepdim=True).clamp(min=1)
            loss = loss + 0.5 * cross_entropy(logits[f"{name}_cue"], shares, reduction="sum")
        for name, choices in self._schema.facts.items():
            loss = loss + _loss_of_any(logits[name], fact_targets(events, name, choices, device))
        if self._schema.facts:
            places = pointer_targets(events, CARRIED, len(positions), device)
            loss = loss + 0.5 * _loss_of_any(logits["pointers"], places)
        if "links" in logits:
            links = padded([row for p in passages for row in _link_targets(p)], device, IGNORED)
            loss = loss + binary_cross_entropy_with_logits(
                logits["links"][:, : links.size(1)],
                (links == 1).float(),
                (links != IGNORED).float(),
                reduction="sum",
            )
        return loss

    def beliefs(self, encoded: Encoded, passages: Sequence[Passage]) -> Beliefs:
        if not (rows := [passage for passage in passages for _ in passage.events]):
            return {}
        logits, device = self._logits(encoded, passages), encoded.states.device
        entities = length_mask([passage.entities for passage in rows], device)
        beliefs = {"roles": (logits["roles"][:, : entities.size(1)].log_softmax(2), entities)}
        for name in self.reader.properties:
            labels = logits[name].log_softmax(1)
            beliefs[name] = labels, labels.new_full((), _TAUGHT_PROPERTY_WEIGHT)
            # Only a property that is not the usual one has a cue.
            beliefs[f"{name}_cue"] = logits[f"{name}_cue"].log_softmax(1), 1 - labels[:, 0].exp()
        for name in (*self._schema.facts, "pointers") if self._schema.facts else ():
            beliefs[name] = logits[name].log_softmax(-1), logits[name].new_ones(())
        if "links" in logits:
            events = length_mask([passage.events for passage in rows], device)
            odds = logits["links"][:, : events.size(1)]
            beliefs["links"] = logsigmoid(torch.stack([-odds, odds], 2)), events
        return beliefs

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        if not any(passage.events for passage in passages):
            return
        outputs = probabilities(self._logits(encoded, passages))
        arrays = {name: tensor.cpu().numpy() for name, tensor in outputs.items()}
        start = 0
        for passage in passages:
            end = start + len(passage.events)
            scores = {name: array[start:end] for name, array in arrays.items()}
            decode_events(passage, scores, self._schema, self.link_threshold)
            start = end


def _loss_of_any(logits: Tensor, right: Tensor) -> Tensor:
    """Minus the log-probability of all right labels together. Rows with none teach nothing."""
    likelihoods = logits.log_softmax(-1).masked_fill(~right, -1e4).logsumexp(-1)
    return -(likelihoods * right.any(-1)).sum()


def _link_targets(passage: Passage) -> list[list[int]]:
    size = len(passage.events)
    rows = [[0 if "links" in passage.layers else IGNORED] * size for _ in range(size)]
    for cause, effect, _ in passage.links:
        rows[cause][effect] = 1
    return rows
