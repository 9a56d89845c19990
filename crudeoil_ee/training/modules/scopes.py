"""The three ways in which the paper narrows a sentence to one event's scope."""

from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from crudeoil_ee.text.passage import Mention, Passage
from crudeoil_ee.text.trees import descendants
from crudeoil_ee.training.modules.event_scorer import MaskedSpanExtractor
from crudeoil_ee.training.tensors import masked_max, padded, sent_to, span_masks

Events = Sequence[tuple[Passage, Mention]]


class Scope(nn.Module, Registrable):
    """`forward(states, events)` goes from (events, words, width) to (events, `self.width`)."""

    width: int
    needs: frozenset[str] = frozenset()


@Scope.register("window")
class Window(Scope):
    """The states around the trigger's first word, side by side.

    # Parameters

    radius : Words on each side.
    """

    def __init__(self, width: int, radius: int = 3) -> None:
        super().__init__()
        self._radius, self.width = radius, width * (2 * radius + 1)

    def forward(self, states: Tensor, events: Events) -> Tensor:
        # Shape: (events, window, words). Past either end of the passage it picks nothing.
        picks = np.zeros((len(events), 2 * self._radius + 1, states.size(1)), np.float32)
        for row, (passage, trigger) in zip(picks, events, strict=True):
            size = len(passage.words)
            row[:, :size] = np.eye(len(row), size, trigger.start - self._radius)
        return (sent_to(states.device, picks) @ states).flatten(1)


@Scope.register("subtree")
class Subtree(Scope):
    """The maximum over the trigger's dependency sub-tree."""

    needs = frozenset({"parse"})

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def forward(self, states: Tensor, events: Events) -> Tensor:
        mask = np.zeros(states.shape[:2], bool)
        for row, (passage, trigger) in zip(mask, events, strict=True):
            assert passage.parse
            row[list(descendants(passage.parse.heads, trigger))] = True
        return masked_max(states, sent_to(states.device, mask))


@Scope.register("self_attentive")
class SelfAttentive(Scope):
    """AllenNLP's SelfAttentiveSpanExtractor over the trigger."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.extractor = MaskedSpanExtractor(width)

    def forward(self, states: Tensor, events: Events) -> Tensor:
        spans = padded([(trigger.start, trigger.end) for _, trigger in events], states.device)
        positions = torch.arange(states.size(1), device=states.device)
        return self.extractor.pool(states, span_masks(spans, positions))
