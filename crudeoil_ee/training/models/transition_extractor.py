from collections.abc import Sequence
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.modules.transition_system import (
    SKIP,
    Action,
    Oracle,
    State,
    all_actions,
)
from crudeoil_ee.training.tensors import span_masks

# A state is seen through three spans: the next word, a trigger and an entity (or the open element).
_SLOTS = 3
_MAX_DISTANCE = 24


@Model.register("transition_extractor")
class TransitionExtractor(TaskModel):
    """Entities, triggers and roles as one greedy sequence of actions, trained on the oracle's.

    An LSTM carries the history of states and actions.

    # Parameters

    size : The width of a state.
    """

    name = "transitions"
    gives = frozenset({"entities", "triggers", "roles"})

    def __init__(
        self, vocab: Vocabulary, size: int = 200, dropout: float = 0.1, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        self._actions = all_actions(self.schema)
        self._index = {action: index for index, action in enumerate(self._actions)}
        self._legal: dict[tuple[str, ...], Tensor] = {}
        self.dropout = nn.Dropout(dropout)
        self.spans = nn.Linear(_SLOTS * self.encoder.width, size)
        # The last action, the two spans' labels, and the distance between them.
        self.symbols = nn.Embedding(3 * len(self._actions) + 2 * _MAX_DISTANCE + 1, size)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.history = nn.LSTM(size, size, batch_first=True)
        self.output = nn.Sequential(
            nn.Linear(2 * size, size), nn.ReLU(), nn.Linear(size, len(self._actions))
        )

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
        passages : The oracle reads their labels.
        with_labels : Whether to work out the loss.

        # Returns

        states : (passages, words, width). `decode` chooses the actions, since each depends on the
            one before.
        loss : Given labels, that of the oracle's actions, divided by the passages.
        """
        states = self.encode(text)[0]
        if not with_labels:
            return {"states": states}
        return {"states": states, "loss": self._loss(states, passages) / len(passages)}

    def _describe(self, state: State, last: Action) -> list[int]:
        """The slots' starts and ends, then the symbols."""
        spans, labels, distance = [0, 0, 0, 0], [0, 0], 0
        if state.open:
            spans[2:] = state.open.start, state.open.end
        elif state.pairs:
            event, entity = state.pairs[-1]
            trigger = event.trigger
            spans = [trigger.start, trigger.end, entity.start, entity.end]
            labels = [
                self._index[Action("TRIGGER", trigger.label)],
                self._index[Action("ENTITY", entity.label)],
            ]
            distance = max(-_MAX_DISTANCE, min(_MAX_DISTANCE, entity.start - trigger.start))
        symbols = [self._index[last], *labels, distance + _MAX_DISTANCE]
        offset = (slot * len(self._actions) + symbol for slot, symbol in enumerate(symbols))
        return [state.position, min(state.position + 1, state.length), *spans, *offset]

    def _legal_actions(self, state: State) -> Tensor:
        if state.situation not in self._legal:
            allowed = [state.allows(action, self.schema) for action in self._actions]
            self._legal[state.situation] = torch.tensor(allowed)
        return self._legal[state.situation]

    def _step(
        self, words: Tensor, described: Tensor, memory: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """From (passages, steps, description) to logits of shape (passages, steps, actions)."""
        described = described.to(words.device, non_blocking=True)
        spans = described[:, :, : 2 * _SLOTS].reshape(len(words), -1, 2)
        masks = span_masks(spans, torch.arange(words.size(1), device=words.device))
        pooled = masks @ words / masks.sum(2, keepdim=True).clamp(min=1)
        state = self.spans(self.dropout(pooled.view(*described.shape[:2], -1)))
        state = state + self.symbols(described[:, :, 2 * _SLOTS :]).sum(2)
        history, memory = self.history(state, memory)
        assert memory
        return self.output(self.dropout(torch.cat([state, history], 2))), memory

    def _loss(self, words: Tensor, passages: Sequence[Passage]) -> Tensor:
        described, legal, right = (
            pad_sequence(list(column), batch_first=True).to(words.device, non_blocking=True)
            for column in zip(*map(self._follow_oracle, passages), strict=True)
        )
        logits = self._step(words, described)[0]
        everything, wanted = (
            logits.masked_fill(~m, -1e4).logsumexp(2) for m in (legal | right, right)
        )
        return (everything - wanted).sum()

    def _follow_oracle(self, passage: Passage) -> tuple[Tensor, Tensor, Tensor]:
        state, oracle, last = State(len(passage.words)), Oracle(passage, self.schema), SKIP
        described, legal, actions = [], [], []
        while not state.is_final:
            described.append(self._describe(state, last))
            legal.append(self._legal_actions(state))
            last = oracle(state)
            actions.append(self._index[last])
            state.apply(last)
        right = nn.functional.one_hot(torch.tensor(actions), len(self._actions)).bool()
        # Where a layer is missing, a skipped word may well have begun an element of that layer.
        for layer, kind in (("all_entities", "ENTITY"), ("events", "TRIGGER")):
            if layer not in passage.layers:
                begins = torch.tensor([action.kind == kind for action in self._actions])
                right |= right[:, self._index[SKIP], None] & begins
        return torch.tensor(described), torch.stack(legal), right

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        states = [State(len(passage.words)) for passage in passages]
        last, memory = [SKIP] * len(states), None
        while not all(state.is_final for state in states):
            described = torch.tensor(list(map(self._describe, states, last))).unsqueeze(1)
            logits, memory = self._step(outputs["states"], described, memory)
            legal = torch.stack([self._legal_actions(state) for state in states])
            confidences, chosen = logits[:, 0].cpu().masked_fill(~legal, -1e4).softmax(1).max(1)
            for row, state in enumerate(states):
                if not state.is_final:
                    last[row] = self._actions[chosen[row]]
                    state.apply(last[row], round(float(confidences[row]), 4))
        for passage, state in zip(passages, states, strict=True):
            passage.entities, passage.events = state.entities, state.events
