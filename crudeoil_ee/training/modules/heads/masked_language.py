from collections.abc import Sequence
from contextlib import nullcontext
from math import exp
from random import Random

import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.nn.util import dist_reduce_sum
from tokenizers import Tokenizer
from torch import Tensor, nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.word_encoder import Encoded, WordEncoder, reduced_precision
from crudeoil_ee.training.tensors import sent_to
from crudeoil_ee.training.transfer.sources import from_pretrained


@Head.register("masked_language")
class MaskedLanguage(Head):
    """BERT's pre-training task, to adapt an encoder to a domain. It starts from the pretrained
    model's own output layer where that was published.

    # Parameters

    share : The part of the pieces to predict.
    """

    def __init__(
        self, assets: Assets, encoder: WordEncoder, share: float = 0.15, weight: float = 1.0
    ) -> None:
        super().__init__("masked_language", set(), set(), weight)
        pieces = Tokenizer.from_str(assets.tokenizer).get_vocab()
        masks = [pieces[name] for name in ("[MASK]", "<mask>") if name in pieces]
        if not masks:
            raise ConfigurationError("this encoder's tokenizer has no mask token")
        self._mask, self._pieces, self._share = masks[0], len(pieces), share
        # As bound methods, so that the encoder does not become a second part of this head.
        self._read, self._encode = encoder.read_pieces, encoder.pieces
        whole = transformers.AutoModelForMaskedLM.from_config(encoder.transformer.config)
        whole.get_output_embeddings().weight = encoder.transformer.get_input_embeddings().weight
        self.output = _output_layers(whole)
        self._surprise, self._predicted = 0.0, 0

    def load_pretrained(self, name: str) -> None:
        whole = from_pretrained(transformers.AutoModelForMaskedLM.from_pretrained, name)
        self.output.load_state_dict(_output_layers(whole).state_dict())

    def _surprises(self, passages: Sequence[Passage]) -> Tensor:
        inputs, rows, columns, targets = [], [], [], []
        random = Random(int(torch.randint(2**31, ())))
        for row, passage in enumerate(passages):
            if not self.training:
                random.seed(" ".join(passage.words))  # hides the same pieces every time
            ids = self._encode(passage.words)[0]
            for column in random.sample(
                range(1, len(ids) - 1), max(1, round(self._share * (len(ids) - 2)))
            ):
                rows.append(row)
                columns.append(column)
                targets.append(ids[column])
                if not self.training or (draw := random.random()) < 0.8:
                    ids[column] = self._mask
                elif draw < 0.9:
                    ids[column] = random.randrange(self._pieces)
            inputs.append(ids)
        states = self._read(inputs)
        row_of, column_of, wanted = sent_to(states.device, [rows, columns, targets])
        with reduced_precision(states.device) if self.training else nullcontext():
            logits = self.output(states[row_of, column_of])
            return nn.functional.cross_entropy(logits, wanted, reduction="none")

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        return self._surprises(passages).sum()

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        """It gives no labels."""

    def measure(self, gold: Sequence[Passage], predicted: Sequence[Passage]) -> None:
        surprises = self._surprises(gold)
        self._surprise += float(surprises.sum())
        self._predicted += len(surprises)

    def get_metrics(self, reset: bool) -> dict[str, float]:
        surprise, predicted = dist_reduce_sum(self._surprise), dist_reduce_sum(self._predicted)
        if reset:
            self._surprise, self._predicted = 0.0, 0
        return {"perplexity": exp(surprise / predicted)} if predicted else {}


def _output_layers(whole: nn.Module) -> nn.Sequential:
    return nn.Sequential(*(part for part in whole.children() if part is not whole.base_model))
