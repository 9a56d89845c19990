import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary
from torch import Tensor, nn

from crudeoil_ee.text.tags import tag_count
from crudeoil_ee.training.assets import ENTITY_LABELS, POS_TAGS, RELATION_LABELS, labels_in


class Channels(nn.Module, FromParams):
    """Sets tag embeddings beside each word's state: the paper's "multi-channel" input.

    # Parameters

    pos, entity, dependency : The size of each embedding; 0 switches it off.
    """

    def __init__(
        self, vocab: Vocabulary, width: int, pos: int = 0, entity: int = 0, dependency: int = 0
    ) -> None:
        super().__init__()
        # Row 0 is for a tag that training never saw.
        shapes = {
            "pos": (len(labels_in(vocab, POS_TAGS)) + 1, pos),
            "entity": (tag_count(labels_in(vocab, ENTITY_LABELS)), entity),
            "dependency": (len(labels_in(vocab, RELATION_LABELS)) + 1, dependency),
        }
        self._columns = list(shapes)
        self.embeddings = nn.ModuleDict(
            {name: nn.Embedding(*shape) for name, shape in shapes.items() if shape[1]}
        )
        self.width = width + pos + entity + dependency
        self.needs = {"entities" if name == "entity" else "parse" for name in self.embeddings}

    def forward(self, states: Tensor, word_tags: Tensor) -> Tensor:
        """Widens (passages, words, width) by the embeddings of the field `word_tags`."""
        tags = dict(zip(self._columns, word_tags.unbind(2), strict=True))
        embedded = [embed(tags[name]) for name, embed in self.embeddings.items()]
        return torch.cat([states, *embedded], 2) if embedded else states
