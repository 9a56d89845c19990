from collections.abc import Sequence
from contextlib import nullcontext
from random import Random
from typing import Any

import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from tokenizers import Tokenizer
from torch import Tensor, nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.metrics.perplexity import Perplexity
from crudeoil_ee.training.models.passage_model import Outputs
from crudeoil_ee.training.models.task_model import TaskModel
from crudeoil_ee.training.modules.word_encoder import reduced_precision
from crudeoil_ee.training.tensors import sent_to
from crudeoil_ee.training.transfer.sources import from_pretrained

_KEPT = -1


@Model.register("masked_language")
class MaskedLanguage(TaskModel):
    """BERT's pre-training task, to adapt an encoder to a domain. It starts from the pretrained
    model's own output layer where that was published.

    # Parameters

    share : The part of the pieces to predict.
    """

    name = "masked_language"

    def __init__(self, vocab: Vocabulary, share: float = 0.15, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        pieces = Tokenizer.from_str(self.assets.tokenizer).get_vocab()
        masks = [pieces[name] for name in ("[MASK]", "<mask>") if name in pieces]
        if not masks:
            raise ConfigurationError("this encoder's tokenizer has no mask token")
        self._mask, self._pieces, self._share = masks[0], len(pieces), share
        transformer = self.encoder.transformer
        whole = transformers.AutoModelForMaskedLM.from_config(transformer.config)
        whole.get_output_embeddings().weight = transformer.get_input_embeddings().weight
        self.output = _output_layers(whole)
        self._perplexity = Perplexity()
        self.metrics = [self._perplexity]

    def load_pretrained(self, name: str) -> None:
        whole = from_pretrained(transformers.AutoModelForMaskedLM.from_pretrained, name)
        self.output.load_state_dict(_output_layers(whole).state_dict())

    def forward(self, text: dict[str, Tensor], passages: Sequence[Passage], **_: Any) -> Outputs:
        """
        # Parameters

        text : The word pieces, of which it hides some.
        passages : In evaluation, a passage's words decide which.

        # Returns

        piece_losses : (hidden pieces,), the negative log-likelihood of each.
        loss : Their sum, divided by the passages.
        """
        ids = text["piece_ids"]
        places = self._hidden_places(text["piece_mask"].sum(1).tolist(), passages)
        rows, columns, shown = sent_to(ids.device, places).unbind(1)
        wanted = ids[rows, columns]
        inputs = ids.index_put((rows, columns), torch.where(shown == _KEPT, wanted, shown))
        states = self.encoder.read_pieces(inputs, text["piece_mask"])
        with reduced_precision(ids.device) if self.training else nullcontext():
            logits = self.output(states[rows, columns])
            losses = nn.functional.cross_entropy(logits, wanted, reduction="none")
        if not self.training:
            self._perplexity.add(losses)
        return {"piece_losses": losses, "loss": losses.sum() / len(ids)}

    def _hidden_places(
        self, lengths: Sequence[int], passages: Sequence[Passage]
    ) -> list[tuple[int, int, int]]:
        """Each piece to predict: its row, its column, and the piece that stands in its place."""
        places = []
        random = Random(int(torch.randint(2**31, ())))
        for row, (length, passage) in enumerate(zip(lengths, passages, strict=True)):
            if not self.training:
                random.seed(" ".join(passage.words))  # hides the same pieces every time
            count = max(1, round(self._share * (length - 2)))
            for column in random.sample(range(1, length - 1), count):
                if not self.training or (draw := random.random()) < 0.8:
                    shown = self._mask
                else:
                    shown = random.randrange(self._pieces) if draw < 0.9 else _KEPT
                places.append((row, column, shown))
        return places

    def concerns(self, passage: Passage) -> bool:
        return False

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        """It gives no labels."""


def _output_layers(whole: nn.Module) -> nn.Sequential:
    return nn.Sequential(*(part for part in whole.children() if part is not whole.base_model))
