from collections.abc import Sequence

import torch
from allennlp.common import FromParams
from torch import Tensor, nn

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.tags import encode_tags, tag_count
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.tensors import padded


class Channels(nn.Module, FromParams):
    """Sets tag embeddings beside each word's state: the paper's "multi-channel" input.

    # Parameters

    pos, entity, dependency : The size of each embedding; 0 switches it off.
    """

    def __init__(
        self, assets: Assets, width: int, pos: int = 0, entity: int = 0, dependency: int = 0
    ) -> None:
        super().__init__()
        # Row 0 is for a tag that training never saw.
        self._pos = {tag: row for row, tag in enumerate(assets.pos_tags, 1)}
        self._relations = {tag: row for row, tag in enumerate(assets.relations, 1)}
        self._entities = Schema.from_dict(assets.schema).entity_index
        shapes = {
            "pos": (len(self._pos) + 1, pos),
            "entity": (tag_count(self._entities), entity),
            "dependency": (len(self._relations) + 1, dependency),
        }
        self.embeddings = nn.ModuleDict(
            {name: nn.Embedding(*shape) for name, shape in shapes.items() if shape[1]}
        )
        self.width = width + pos + entity + dependency
        self.needs = {"entities" if name == "entity" else "parse" for name in self.embeddings}

    def forward(self, states: Tensor, passages: Sequence[Passage]) -> Tensor:
        parts = [states]
        for name, embed in self.embeddings.items():
            tags = padded([self._tags(name, passage) for passage in passages], states.device)
            parts.append(embed(nn.functional.pad(tags, (0, states.size(1) - tags.size(1)))))
        return torch.cat(parts, 2) if self.embeddings else states

    def _tags(self, name: str, passage: Passage) -> list[int]:
        if name == "entity":
            return encode_tags(passage.entities, self._entities, len(passage.words))
        if passage.parse is None:
            return [0] * len(passage.words)
        if name == "pos":
            return [self._pos.get(tag, 0) for tag in passage.parse.pos]
        return [self._relations.get(tag, 0) for tag in passage.parse.relations]
