from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from crudeoil_ee.extraction.decoding import decode_roles
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.trees import pruned_subtree
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.parsers import require_parse
from crudeoil_ee.training.tensors import IGNORED, masked_max, padded

_NODE, _TRIGGER, _ENTITY = 1, 2, 4


@Model.register("gcn_role_classifier")
class GcnRoleClassifier(TaskModel):
    """The role classifier of Lee et al.: a graph convolution over the dependency sub-tree that
    joins a trigger and an entity, max-pooled over the sub-tree, the trigger and the entity.

    # Parameters

    k : Keep the words within this many edges of the path between the two.
    layers, size : Of the graph convolution.
    channels : Tag embeddings to add to the input.
    """

    name = "roles"
    needs = frozenset({"entities", "triggers", "parse"})
    gives = frozenset({"roles"})

    def __init__(
        self,
        vocab: Vocabulary,
        k: int = 1,
        layers: int = 2,
        size: int = 200,
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self._k = k
        self.channels = channels.construct(vocab=vocab, width=self.encoder.width)
        sizes = [self.channels.width] + [size] * (layers - 1)
        self.layers = nn.ModuleList(nn.Linear(before, size) for before in sizes)
        self.dropout = nn.Dropout(dropout)
        self.classifier = nn.Sequential(
            nn.Linear(3 * size, size), nn.ReLU(), nn.Linear(size, 1 + len(self.schema.roles))
        )

    def forward(
        self,
        text: dict[str, Tensor],
        word_tags: Tensor,
        passages: Sequence[Passage],
        roles: Tensor | None = None,
        **_: Any,
    ) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        word_tags : (passages, words, 3), for the channels.
        passages : With their triggers, entities and parses.
        roles : (passages, events, entities), where 0 is no role.

        # Returns

        role_logits : (pairs, 1 + roles), by passage, then trigger, then entity.
        loss : Given labels, the cross-entropy over all pairs, divided by the passages.
        """
        states = self.channels(self.encode(text)[0], word_tags)
        if any(passage.events and passage.entities for passage in passages):
            logits = self._classify(states, *self._subtrees(passages, states.size(1)))
        else:
            logits = states.new_zeros(0, 1 + len(self.schema.roles))
        outputs = {"role_logits": logits}
        if roles is not None:
            loss = nn.functional.cross_entropy(logits, roles[roles != IGNORED], reduction="sum")
            outputs["loss"] = loss / len(passages)
        return outputs

    def _subtrees(self, passages: Sequence[Passage], length: int) -> list[Tensor]:
        """Three tensors of shape (pairs, nodes): each node's word in the batch, its parent node,
        and its flags. Padding has no flag."""
        nodes, parents, flags = [], [], []
        for row, passage in enumerate(passages):
            for event, entity in product(passage.events, passage.entities):
                heads, trigger = require_parse(passage).heads, event.trigger
                words = sorted(pruned_subtree(heads, trigger, entity, self._k))
                place = {word: index for index, word in enumerate(words)}
                nodes.append([row * length + word for word in words])
                parents.append([place.get(heads[word], place[word]) for word in words])
                flags.append(
                    [
                        _NODE
                        + _TRIGGER * (trigger.start <= word < trigger.end)
                        + _ENTITY * (entity.start <= word < entity.end)
                        for word in words
                    ]
                )
        return [padded(rows, self.device) for rows in (nodes, parents, flags)]

    def _classify(self, inputs: Tensor, nodes: Tensor, parents: Tensor, flags: Tensor) -> Tensor:
        # Shape: (pairs, nodes, nodes); undirected, and each node is its own neighbour
        identity = torch.eye(nodes.size(1), device=nodes.device)
        edges = identity[parents] * (flags > 0).unsqueeze(2)
        edges = (edges + edges.transpose(1, 2) + identity).clamp(max=1)
        edges = edges / edges.sum(2, keepdim=True)

        # The first layer's product is the same for every pair, so it is taken once a word.
        by_word = self.layers[0](self.dropout(inputs)).flatten(0, 1)
        # Shape: (pairs, nodes, size)
        states = by_word.index_select(0, nodes.flatten()).unflatten(0, nodes.shape)
        states = (edges @ states + states).relu()
        for layer in self.layers[1:]:
            states = layer(self.dropout(states))
            states = (edges @ states + states).relu()
        pooled = [masked_max(states, (flags & flag) > 0) for flag in (_NODE, _TRIGGER, _ENTITY)]
        logits: Tensor = self.classifier(self.dropout(torch.cat(pooled, 1)))
        return logits

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        shapes = [(len(passage.events), len(passage.entities)) for passage in passages]
        ends = np.cumsum([events * entities for events, entities in shapes])
        scores = outputs["role_logits"].softmax(1).numpy(force=True)
        for passage, shape, rows in zip(passages, shapes, np.split(scores, ends[:-1]), strict=True):
            decode_roles(passage, rows.reshape(*shape, scores.shape[1]), self.schema)
