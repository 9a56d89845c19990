from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common import Lazy
from torch import Tensor, nn

from crudeoil_ee.extraction.decoding import decode_roles
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.trees import pruned_subtree
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.channels import Channels
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.word_encoder import Encoded
from crudeoil_ee.training.targets import role_targets
from crudeoil_ee.training.tensors import masked_max, padded, sent_to

_OTHER, _TRIGGER, _ENTITY = 1, 2, 4


@Head.register("gcn_roles")
class GcnRoles(Head):
    """The role classifier of Lee et al.: a graph convolution over the dependency sub-tree that
    joins a trigger and an entity, max-pooled over the sub-tree, the trigger and the entity.

    # Parameters

    k : Keep the words within this many edges of the path between the two.
    layers, size : Of the graph convolution.
    channels : Tag embeddings to add to the input.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        k: int = 1,
        layers: int = 2,
        size: int = 200,
        channels: Lazy[Channels] = Lazy(Channels),  # noqa: B008
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        super().__init__("roles", {"entities", "triggers", "parse"}, {"roles"}, weight)
        self._schema, self._k = Schema.from_dict(assets.schema), k
        self.channels = channels.construct(assets=assets, width=width)
        sizes = [self.channels.width] + [size] * (layers - 1)
        self.layers = nn.ModuleList(nn.Linear(before, size) for before in sizes)
        self.dropout = nn.Dropout(dropout)
        self.classifier = nn.Sequential(
            nn.Linear(3 * size, size), nn.ReLU(), nn.Linear(size, 1 + len(self._schema.roles))
        )

    def _logits(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        """Shape: (pairs, 1 + roles), by passage, then event, then entity."""
        device, length = encoded.states.device, encoded.states.size(1)
        nodes, parents, parts = [], [], []
        for row, passage in enumerate(passages):
            assert passage.parse
            heads = passage.parse.heads
            for event in passage.events:
                for entity in passage.entities:
                    words = sorted(pruned_subtree(heads, event.trigger, entity, self._k))
                    place = {word: index for index, word in enumerate(words)}
                    nodes.append([row * length + word for word in words])
                    parents.append([place.get(heads[word], place[word]) for word in words])
                    parts.append(
                        [
                            _OTHER
                            + _TRIGGER * (event.trigger.start <= word < event.trigger.end)
                            + _ENTITY * (entity.start <= word < entity.end)
                            for word in words
                        ]
                    )
        # Shape: (pairs, nodes)
        part = padded(parts, device)
        # Shape: (pairs, nodes, nodes); undirected, and each node is its own neighbour
        identity = torch.eye(part.size(1), device=device)
        edges = identity[padded(parents, device)] * (part > 0).unsqueeze(2)
        edges = (edges + edges.transpose(1, 2) + identity).clamp(max=1)
        edges = edges / edges.sum(2, keepdim=True)

        # The first layer's product is the same for every pair, so it is taken once a word.
        inputs = self.dropout(self.channels(encoded.states, passages))
        by_word = self.layers[0](inputs).flatten(0, 1)
        states = by_word.index_select(0, padded(nodes, device).flatten()).unflatten(0, part.shape)
        states = (edges @ states + states).relu()
        for layer in self.layers[1:]:
            states = layer(self.dropout(states))
            states = (edges @ states + states).relu()
        pooled = [masked_max(states, (part & flag) > 0) for flag in (_OTHER, _TRIGGER, _ENTITY)]
        logits: Tensor = self.classifier(self.dropout(torch.cat(pooled, 1)))
        return logits

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        roles = [role for p in passages for row in role_targets(p, self._schema) for role in row]
        if not roles:
            return encoded.states.new_zeros(())
        logits = self._logits(encoded, passages)
        targets = sent_to(logits.device, roles)
        return nn.functional.cross_entropy(logits, targets, reduction="sum")

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        shapes = [(len(passage.events), len(passage.entities)) for passage in passages]
        ends = np.cumsum([events * entities for events, entities in shapes])
        if not ends[-1]:
            return
        scores = self._logits(encoded, passages).softmax(1).cpu().numpy()
        for passage, shape, rows in zip(passages, shapes, np.split(scores, ends[:-1]), strict=True):
            decode_roles(passage, rows.reshape(*shape, scores.shape[1]), self._schema)
