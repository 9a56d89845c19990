from collections import Counter
from collections.abc import Sequence

from allennlp.data import Vocabulary
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import PassThroughTokenEmbedder
from allennlp.nn.util import dist_reduce_sum
from allennlp_models.structured_prediction.models import BiaffineDependencyParser
from torch import Tensor, nn

from crudeoil_ee.text.passage import Parse, Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.word_encoder import Encoded
from crudeoil_ee.training.tensors import IGNORED, padded


@Head.register("dependencies")
class Dependencies(Head):
    """A part-of-speech tagger, and allennlp-models' biaffine parser, on the shared encoder.

    # Parameters

    arc_size, relation_size : The widths of the parser's two biaffine scorers.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        arc_size: int = 200,
        relation_size: int = 32,
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        super().__init__("parse", set(), {"parse"}, weight)
        self._pos, self._relations = assets.pos_tags, assets.relations
        self.tagger = nn.Linear(width, len(self._pos))
        self.parser = BiaffineDependencyParser(
            Vocabulary(tokens_to_add={"head_tags": self._relations, "pos_tags": self._pos}),
            BasicTextFieldEmbedder({"states": PassThroughTokenEmbedder(width)}),
            PassThroughEncoder(width),
            relation_size,
            arc_size,
            dropout=dropout,
        )
        self._counts: Counter[str] = Counter()

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        parses = {row: passage.parse for row, passage in enumerate(passages) if passage.parse}
        if not parses:
            return encoded.states.new_zeros(())
        device, length = encoded.states.device, max(len(p.heads) for p in parses.values())
        states, mask = encoded.states[list(parses), :length], encoded.mask[list(parses), :length]
        pos = padded([list(map(self._pos.index, p.pos)) for p in parses.values()], device, IGNORED)
        relations = [list(map(self._relations.index, p.relations)) for p in parses.values()]
        heads = [[head + 1 for head in p.heads] for p in parses.values()]
        *_, arc_loss, relation_loss = self.parser._parse(
            states, mask, padded(relations, device), padded(heads, device)
        )
        pos_loss = nn.functional.cross_entropy(self.tagger(states).flatten(0, 1), pos.flatten())
        loss: Tensor = (pos_loss + arc_loss + relation_loss) * mask.sum()
        return loss

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        heads, relations, *_ = self.parser._parse(encoded.states, encoded.mask)
        columns = (self.tagger(encoded.states).argmax(2), heads[:, 1:] - 1, relations[:, 1:])
        for passage, *rows in zip(passages, *(c.tolist() for c in columns), strict=True):
            pos, head, relation = (row[: len(passage.words)] for row in rows)
            passage.parse = Parse(
                [self._pos[i] for i in pos], head, [self._relations[i] for i in relation]
            )

    def measure(self, gold: Sequence[Passage], predicted: Sequence[Passage]) -> None:
        for truth, guess in ((g.parse, p.parse) for g, p in zip(gold, predicted, strict=True)):
            if truth is None or guess is None:
                continue
            for word, relation in enumerate(truth.relations):
                if relation not in ("punct", "goeswith"):
                    is_attached = truth.heads[word] == guess.heads[word]
                    self._counts.update(
                        words=1,
                        POS=int(truth.pos[word] == guess.pos[word]),
                        UAS=int(is_attached),
                        LAS=int(is_attached and relation == guess.relations[word]),
                    )

    def get_metrics(self, reset: bool) -> dict[str, float]:
        counts = {
            name: dist_reduce_sum(self._counts[name]) for name in ("words", "POS", "UAS", "LAS")
        }
        if reset:
            self._counts.clear()
        words = counts.pop("words")
        return {name: count / words for name, count in counts.items()} if words else {}
