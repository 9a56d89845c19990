from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Optional, Self

import torch
from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import nn

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.assets import Assets, encoder_source
from crudeoil_ee.training.compat.archive_guard import (
    is_loading_archive,
    self_contained_model,
)
from crudeoil_ee.training.models.candidates import still_valid, with_unmarked_entities
from crudeoil_ee.training.models.passage_model import Outputs, PassageModel
from crudeoil_ee.training.models.task_model import EncoderModel
from crudeoil_ee.training.modules.parsers import Parser
from crudeoil_ee.training.modules.rule import Rule
from crudeoil_ee.training.transfer.sources import open_model


@Model.register("pipeline")
class Pipeline(PassageModel):
    """Runs a parser, frozen earlier stages, one model that is trained, and then rules. Each part
    is optional, and all of them become part of this archive.

    # Parameters

    parser : For a part that needs a parse.
    stages : Earlier archives, in the order that they run. List them in the vocabulary's `stages`
        too, with the parser's archive.
    trainable : The model to train. It learns from gold labels, and from the stages' output only
        where those lack entities or a parse.
    rules : Steps with no weights.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        parser: Optional[Lazy[Parser]] = None,  # noqa: UP045
        stages: Sequence[str] = (),
        trainable: Optional[Lazy[Model]] = None,  # noqa: UP045
        rules: Optional[list[Lazy[Rule]]] = None,  # noqa: UP045
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.parser = parser.construct(build_stage=self._build_stage) if parser else None
        self.stages: Any = nn.ModuleList(map(self._build_stage, stages))
        self.trainable = trainable.construct(vocab=vocab) if trainable else None
        self.rules: Any = nn.ModuleList(rule.construct(assets=self.assets) for rule in rules or ())
        if self.trainable is None:
            if not is_loading_archive() and (source := encoder_source(vocab)) not in stages:
                raise ConfigurationError(
                    f"this model cannot use the encoder {source}: it only joins trained stages. "
                    "Train those on it"
                )
        elif isinstance(self.trainable, EncoderModel):
            self.metrics = self.trainable.metrics
        else:
            raise ConfigurationError("trainable must be a task model or a joint_extractor")
        self.gives = {"parse"} if self.parser else set()
        self._join([*self.stages, *filter(None, [self.trainable]), *self.rules])
        self._from_stages: dict[tuple[str, ...], Passage] = {}

    def _build_stage(self, archive: str) -> PassageModel:
        if (stage := self.assets.stages.get(archive)) is None:
            raise ConfigurationError(f"list {archive} in the vocabulary's stages too")
        if is_loading_archive():
            vocab = Assets(**stage["assets"]).to_vocabulary()
            model = Model.from_params(Params(self_contained_model(stage["model"])), vocab=vocab)
        else:
            model = open_model(Path(archive))
        return model.requires_grad_(False)  # type: ignore[no-any-return]

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.stages.eval()
        if self.parser:
            self.parser.eval()
        return self

    def forward(self, passages: Sequence[Passage], **fields: Any) -> Outputs:
        """
        # Parameters

        passages, fields : The trainable model takes those that it names.

        # Returns

        loss : That of the trainable model, if there is one. Predictions come from `decode`, which
            runs every part.
        """
        if self.trainable is None:
            return {}
        if any(map(self._has_gaps, passages)):
            passages, fields = self._completed(passages), still_valid(fields)
        return {"loss": self.trainable.run(passages, with_labels=True, **fields)["loss"]}

    def _has_gaps(self, gold: Passage) -> bool:
        if self.parser and gold.parse is None:
            return True
        assert self.trainable
        reads_entities = any("entities" in head.needs for head in self.trainable.heads.values())
        return bool(self.stages) and reads_entities and not gold.has_all_entities

    def _completed(self, gold: Sequence[Passage]) -> list[Passage]:
        """Stages are frozen, so training runs each passage through them only once."""
        known = self._from_stages if self.training else {}
        new = {
            key: replace(passage.blank(), parse=passage.parse)
            for passage in filter(self._has_gaps, gold)
            if (key := tuple(passage.words)) not in known
        }
        self._run_stages(list(new.values()))
        known |= new

        def completed(passage: Passage) -> Passage:
            guess = known[tuple(passage.words)]
            passage = with_unmarked_entities(passage, guess)
            return replace(passage, parse=passage.parse or guess.parse)

        return [completed(passage) if self._has_gaps(passage) else passage for passage in gold]

    def _run_stages(self, passages: Sequence[Passage]) -> None:
        if self.parser and (unparsed := [p for p in passages if p.parse is None]):
            self.parser.annotate(unparsed)
        for stage in self.stages:
            stage.annotate(passages)

    @torch.no_grad()
    def annotate(self, passages: Sequence[Passage]) -> None:
        self._run_stages(passages)
        if self.trainable:
            self.trainable.annotate(passages)
        for rule, passage in product(self.rules, passages):
            rule.apply_to(passage)

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        self.annotate(passages)
