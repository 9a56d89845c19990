from collections.abc import Sequence
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import PassThroughTokenEmbedder
from allennlp_models.structured_prediction.models import BiaffineDependencyParser
from torch import Tensor, nn

from crudeoil_ee.text.passage import Parse, Passage
from crudeoil_ee.training.metrics.parse_accuracy import ParseAccuracy
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.tensors import IGNORED


@Model.register("dependency_parser")
class DependencyParser(TaskModel):
    """A part-of-speech tagger, and allennlp-models' biaffine parser, on one encoder.

    # Parameters

    arc_size, relation_size : The widths of the parser's two biaffine scorers.
    """

    name = "parse"
    gives = frozenset({"parse"})

    def __init__(
        self,
        vocab: Vocabulary,
        arc_size: int = 200,
        relation_size: int = 32,
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        width = self.encoder.width
        self._pos, self._relations = self.assets.pos_tags, self.assets.relations
        self.tagger = nn.Linear(width, len(self._pos))
        self.parser = BiaffineDependencyParser(
            Vocabulary(tokens_to_add={"head_tags": self._relations, "pos_tags": self._pos}),
            BasicTextFieldEmbedder({"states": PassThroughTokenEmbedder(width)}),
            PassThroughEncoder(width),
            relation_size,
            arc_size,
            dropout=dropout,
        )
        self.metrics = [ParseAccuracy()]

    def forward(self, text: dict[str, Tensor], parse: Tensor | None = None, **_: Any) -> Outputs:
        """
        # Parameters

        text : The word pieces, for the encoder.
        parse : (passages, words, 3), of part of speech, head and relation.

        # Returns

        predicted_parse : As `parse`.
        loss : Given labels, the three losses summed over the words, divided by the passages.
        """
        states, mask = self.encode(text)
        pos_logits = self.tagger(states)
        loss, trees = states.new_zeros(()), None
        if parse is not None and (rows := parse[:, 0, 1] != IGNORED).any():
            pos, heads, relations = parse[rows].unbind(2)
            *trees, _mask, arc_loss, relation_loss = self.parser._parse(
                states[rows], mask[rows], relations.clamp(min=0), heads.clamp(min=0)
            )
            pos_loss = nn.functional.cross_entropy(pos_logits[rows].flatten(0, 1), pos.flatten())
            loss = (pos_loss + arc_loss + relation_loss) * mask[rows].sum() / len(mask)
        if trees is None or len(trees[0]) < len(mask):
            trees = self.parser._parse(states, mask)[:2]
        # The parser puts the root before the first word.
        columns = [pos_logits.argmax(2), *(tree[:, 1:] for tree in trees)]
        return {"predicted_parse": torch.stack(columns, 2), "loss": loss}

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        for passage, rows in zip(passages, outputs["predicted_parse"], strict=True):
            pos, heads, relations = rows[: len(passage.words)].T.tolist()
            passage.parse = Parse(
                [self._pos[tag] for tag in pos],
                [head - 1 for head in heads],
                [self._relations[relation] for relation in relations],
            )
