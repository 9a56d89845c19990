"""The network that reads a sentence once for each of its triggers."""

from collections.abc import Mapping, Sequence

import torch
from allennlp.modules.span_extractors import SelfAttentiveSpanExtractor
from torch import Tensor, nn

from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.schema import Schema
from crudeoil_ee.training.tensors import span_masks

_MAX_DISTANCE = 24


class MaskedSpanExtractor(SelfAttentiveSpanExtractor):
    """Takes spans as masks, as the exported graph does."""

    def pool(self, states: Tensor, masks: Tensor) -> Tensor:
        """From (rows, words, width) and (rows, words) to (rows, width)."""
        logits = self._global_attention._module(states).squeeze(2) + (masks - 1) * 1e4
        return (logits.softmax(1).unsqueeze(1) @ states).squeeze(1)


class PairScorer(nn.Module):
    def __init__(self, width: int, hidden: int, labels: int, dropout: float) -> None:
        super().__init__()
        self.trigger = nn.Linear(width, 2 * hidden)
        self.other = nn.Linear(width, 2 * hidden)
        self.output = nn.Sequential(nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, labels))

    def forward(self, trigger: Tensor, words: Tensor, masks: Tensor) -> Tensor:
        """Scores a trigger with each span of `masks`. Shape: (rows, spans, labels)."""
        others = masks @ words / masks.sum(2, keepdim=True).clamp(min=1)
        left, left_gate = self.trigger(trigger).unsqueeze(1).chunk(2, 2)
        right, right_gate = self.other(others).chunk(2, 2)
        scores: Tensor = self.output(left + right + left_gate * right_gate)
        return scores


class PropertyScorer(nn.Module):
    """Looks for the word that decides a property, and judges the trigger together with it."""

    def __init__(self, width: int, hidden: int, labels: int, dropout: float) -> None:
        super().__init__()
        self.cue = nn.Linear(width, 1)
        self.output = nn.Sequential(
            nn.Linear(2 * width, hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, labels)
        )

    def forward(self, trigger: Tensor, words: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        cue = self.cue(words).squeeze(2) + padding
        evidence = (cue.softmax(1).unsqueeze(1) @ words).squeeze(1)
        return self.output(torch.cat([trigger, evidence], 1)), cue


class FactScorer(nn.Module):
    """Scores all facts from the trigger and from a few attention heads over the sentence. The first
    heads are the pointers, one for each carried fact."""

    def __init__(
        self, width: int, labels: Mapping[str, Sequence[str]], dropout: float, heads: int = 6
    ) -> None:
        super().__init__()
        self.attention = nn.Linear(width, heads)
        self.evidence = nn.Linear(width, width // 4)
        self.hidden = nn.Sequential(
            nn.Linear(width + heads * (width // 4), width), nn.ReLU(), nn.Dropout(dropout)
        )
        self.outputs = nn.ModuleDict({k: nn.Linear(width, len(v)) for k, v in labels.items()})

    def forward(self, trigger: Tensor, words: Tensor, padding: Tensor) -> dict[str, Tensor]:
        # Shape: (rows, heads, words)
        attention = self.attention(words).transpose(1, 2) + padding.unsqueeze(1)
        evidence = self.evidence(attention.softmax(2) @ words).flatten(1)
        hidden = self.hidden(torch.cat([trigger, evidence], 1))
        logits = {name: output(hidden) for name, output in self.outputs.items()}
        return logits | {"pointers": attention[:, : len(CARRIED)]}


class EventScorer(nn.Module):
    """A small BiLSTM over the encoder's states, told where this trigger and all other mentions
    are. It sees the words between a trigger and an entity at a fraction of the encoder's cost."""

    def __init__(
        self,
        schema: Schema,
        width: int,
        properties: Sequence[str],
        links: bool,
        size: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.projection = nn.Linear(width, size)
        self.entity_types = nn.Embedding(max(1, len(schema.entity_types)), size)
        self.event_types = nn.Embedding(len(schema.event_types), size)
        self.distances = nn.Embedding(2 * _MAX_DISTANCE + 1, size)
        for table in (self.entity_types, self.event_types, self.distances):
            nn.init.normal_(table.weight, std=0.3)
        self.span_extractor = MaskedSpanExtractor(size)
        self.anchor = nn.Linear(size, size)
        self.dropout = nn.Dropout(dropout)
        # Two one-way LSTMs need no packing, which is slow on a CPU.
        self.rightward = nn.LSTM(size, size // 2, batch_first=True)
        self.leftward = nn.LSTM(size, size // 2, batch_first=True)
        self.roles = PairScorer(2 * size, size, 1 + len(schema.roles), dropout)
        self.links = PairScorer(2 * size, size // 2, 1, dropout) if links else None
        self.properties = nn.ModuleDict(
            {
                name: PropertyScorer(2 * size, size // 2, len(PROPERTIES[name]), dropout)
                for name in properties
            }
        )
        self.facts = FactScorer(2 * size, schema.facts, dropout) if schema.facts else None

    def forward(
        self,
        states: Tensor,  # (passages, words, width)
        mask: Tensor,  # (passages, words)
        entities: Tensor,  # (passages, entities, 3)
        triggers: Tensor,  # (passages, triggers, 3)
        passage_of: Tensor,  # (rows,): a row is one trigger
        spans: Tensor,  # (rows, 3): that trigger
    ) -> dict[str, Tensor]:
        """Logits, with one row a trigger."""

        def by_row(tensor: Tensor) -> Tensor:
            return tensor.index_select(0, passage_of)

        positions = torch.arange(states.size(1), device=states.device)
        entity_masks, trigger_masks = (span_masks(m, positions) for m in (entities, triggers))
        # Shape: (rows, words, size)
        words = by_row(
            self.projection(self.dropout(states))
            + entity_masks.transpose(1, 2) @ self.entity_types(entities[:, :, 2])
            + trigger_masks.transpose(1, 2) @ self.event_types(triggers[:, :, 2])
        )
        own = span_masks(spans, positions)
        distance = (positions - spans[:, 0:1]).clamp(max=0)
        distance = distance + (positions - spans[:, 1:2] + 1).clamp(min=0)
        words = (
            words
            + self.distances(distance.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE)
            + self.anchor(self.span_extractor.pool(words, own)).unsqueeze(1)
        )
        present = by_row(mask)
        # Shape: (rows, words, 2 * size)
        words = self.dropout(torch.cat([words, *self._both_ways(words, present, positions)], 2))
        trigger = (own.unsqueeze(1) @ words).squeeze(1) / own.sum(1, keepdim=True)

        logits = {"roles": self.roles(trigger, words, by_row(entity_masks))}
        if self.links:
            logits["links"] = self.links(trigger, words, by_row(trigger_masks)).squeeze(2)
        padding = (present.float() - 1) * 1e4
        for name, scorer in self.properties.items():
            logits[name], logits[f"{name}_cue"] = scorer(trigger, words, padding)
        if self.facts:
            logits |= self.facts(trigger, words, padding)
        return logits

    def _both_ways(self, words: Tensor, mask: Tensor, positions: Tensor) -> list[Tensor]:
        index = (mask.sum(1, keepdim=True) - 1 - positions).clamp(min=0)

        def mirrored(rows: Tensor) -> Tensor:
            return rows.gather(1, index.unsqueeze(2).expand_as(rows))

        return [self.rightward(words)[0], mirrored(self.leftward(mirrored(words))[0])]


def probabilities(logits: dict[str, Tensor]) -> dict[str, Tensor]:
    return {k: v.sigmoid() if k == "links" else v.softmax(-1) for k, v in logits.items()}
