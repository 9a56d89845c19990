from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Self

import torch
from allennlp.common import Lazy, Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from crudeoil_ee.text.passage import EventMention, Mention, Passage
from crudeoil_ee.training.assets import Assets, encoder_source
from crudeoil_ee.training.compat.archive_guard import registered_only, self_contained_model
from crudeoil_ee.training.metrics.event_scores import EventScores
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.parsers import Parser
from crudeoil_ee.training.modules.rule import Rule
from crudeoil_ee.training.modules.word_encoder import WordEncoder
from crudeoil_ee.training.transfer.distillation import Teachers
from crudeoil_ee.training.transfer.initializers import Start
from crudeoil_ee.training.transfer.sources import ArchiveFiles

# The label that each group of scores is about.
_SCORED = {"entity": "entities", "T": "triggers", "A": "roles", "link": "links"}


@Model.register("event_model")
class EventModel(Model):
    """Frozen earlier stages, then task heads on one encoder. Every experiment is one of these.

    Heads on one encoder are multi-task learning; an encoder started from an earlier archive is
    sequential transfer. Validation starts from blank passages, so each head sees what those before
    it predicted. Only a kind of label that no stage or head gives is taken from the corpus.

    # Parameters

    heads : In the order that they run.
    encoder : The shape of the shared transformer.
    stages : Earlier archives that run first, in order. They become part of this archive.
    parser : For heads that need a parse.
    rules : Steps with no weights, which run last.
    teachers : Archives or exported models with the same heads. The heads learn from them on
        unlabelled passages. They are read in training only.
    initializer : What to take from the vocabulary's `encoder` as the first weights.
    """

    default_predictor = "events"

    def __init__(
        self,
        vocab: Vocabulary,
        heads: list[Lazy[Head]],
        encoder: Lazy[WordEncoder] = Lazy(WordEncoder),  # noqa: B008
        stages: Sequence[str] = (),
        parser: Lazy[Parser] | None = None,
        rules: list[Lazy[Rule]] | None = None,
        teachers: Sequence[str] = (),
        initializer: Start | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        assets = self.assets = Assets.of(vocab)

        def build_stage(archive: str) -> "EventModel":
            stage = assets.stages[archive]
            params = Params(self_contained_model(stage["model"]))
            with registered_only():
                model = Model.from_params(params, vocab=Assets(**stage["assets"]).to_vocabulary())
            if initializer:
                model.load_state_dict(ArchiveFiles(Path(archive)).weights)
            return model.requires_grad_(False)  # type: ignore[no-any-return]

        self.parser = parser.construct(build_stage=build_stage) if parser else None
        self.stages: Any = nn.ModuleList(map(build_stage, stages))
        self.encoder = encoder.construct(assets=assets) if heads else None
        built = [
            head.construct(assets=assets, width=self.encoder.width, encoder=self.encoder)
            for head in heads
            if self.encoder
        ]
        self.heads: Any = nn.ModuleDict({head.name: head for head in built})
        self.rules: Any = nn.ModuleList(rule.construct(assets=assets) for rule in rules or ())
        cache = Path(self.serialization_dir, "soft_targets.db") if self.serialization_dir else None
        self._teachers = Teachers(teachers, cache) if teachers else None

        self.needs: set[str] = set()
        self.gives: set[str] = {"parse"} if self.parser else set()
        for step in (*self.stages, *built, *self.rules):
            self.needs |= step.needs - self.gives
            self.gives |= step.gives
        self._heads_need = {kind for head in built for kind in head.needs}
        self._from_stages: dict[tuple[str, ...], Passage] = {}
        self.scores = EventScores()
        if initializer and self.encoder:
            initializer(self, encoder_source(vocab))
        elif initializer and (source := encoder_source(vocab)) not in stages:
            raise ConfigurationError(
                f"this model cannot use the encoder {source}: it only joins trained stages. Train "
                "those on it"
            )

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.stages.eval()
        if self.parser:
            self.parser.eval()
        return self

    def forward(self, passages: list[Passage], **_: object) -> dict[str, Tensor]:
        if self.training:
            return {"loss": self._loss(passages) / len(passages)}
        predicted = [self._given(passage) for passage in passages]
        self.annotate(predicted)
        self.scores(predicted, passages)
        for head in self.heads.values():
            head.measure(passages, predicted)
        return {}

    @torch.no_grad()
    def annotate(self, passages: Sequence[Passage]) -> None:
        self._run_stages(passages)
        heads = self.heads.values()
        if self.encoder and (own := [p for p in passages if any(h.concerns(p) for h in heads)]):
            encoded = self.encoder(own)
            for head in heads:
                head.annotate(encoded, own)
        for rule, passage in product(self.rules, passages):
            rule.apply_to(passage)

    def _run_stages(self, passages: Sequence[Passage]) -> None:
        if self.parser and (unparsed := [p for p in passages if p.parse is None]):
            self.parser.annotate(unparsed)
        for stage in self.stages:
            stage.annotate(passages)

    def _given(self, gold: Passage) -> Passage:
        passage = gold.blank()
        if "entities" in self.needs:
            passage.entities = gold.entities
        if "triggers" in self.needs:
            passage.events = [EventMention(event.trigger) for event in gold.events]
        if "parse" in self.needs:
            passage.parse = gold.parse
        if "types" in self.needs:
            passage.readings = {label: [] for label in gold.event_types}
        return passage

    def _loss(self, gold: Sequence[Passage]) -> Tensor:
        assert self.encoder
        taught = [passage for passage in gold if self._teachers and not passage.layers]
        labelled = self._completed_by_stages([p for p in gold if p.layers or not self._teachers])
        encoded: Any = self.encoder(labelled + taught) if self._uses_words() else None
        losses = []
        if labelled:
            losses += self._head_losses(encoded.part(0, labelled) if taught else encoded, labelled)
        if self._teachers and taught:
            losses.append(self._teachers.loss(self, encoded.part(len(labelled), taught), taught))
        if is_distributed() or not any(loss.requires_grad for loss in losses):
            # Workers must all give every parameter a gradient, whatever their batches hold.
            losses += [p.flatten()[0] * 0 for p in self.heads.parameters() if p.requires_grad]
        return torch.stack(losses).sum()

    def _head_losses(self, encoded: Any, passages: list[Passage]) -> list[Tensor]:
        losses = []
        for head in self.heads.values():
            losses.append(head.weight * head.loss(encoded, passages))
            if head.gives == {"entities"} and "entities" in self._heads_need:
                guesses = [replace(passage) for passage in passages]
                with torch.no_grad():
                    head.annotate(encoded, guesses)
                passages = list(map(_with_unmarked_entities, passages, guesses))
        return losses

    def _uses_words(self) -> bool:
        return any(head.gives for head in self.heads.values())

    def _completed_by_stages(self, gold: Sequence[Passage]) -> list[Passage]:
        """Stages are frozen, so each passage is run through them once."""
        gaps = [
            ("entities" in self._heads_need and not passage.has_all_entities and self.stages)
            or (self.parser and passage.parse is None)
            for passage in gold
        ]
        new = {
            key: replace(passage.blank(), parse=passage.parse)
            for passage, has_gap in zip(gold, gaps, strict=True)
            if has_gap and (key := tuple(passage.words)) not in self._from_stages
        }
        if new:
            self._run_stages(list(new.values()))
            self._from_stages.update(new)
        completed = []
        for passage in gold:
            if guess := self._from_stages.get(tuple(passage.words)):
                passage = _with_unmarked_entities(passage, guess)
                passage = replace(passage, parse=passage.parse or guess.parse)
            completed.append(passage)
        return completed

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training or not reset:
            return {}
        metrics = {k: v for k, v in self.scores.get_metric(True).items() if self.is_scored(k)}
        for head in self.heads.values():
            metrics.update(head.get_metrics(True))
        return metrics

    def is_scored(self, score: str) -> bool:
        if score == "paper_pooled_f1":
            return {"entities", "triggers"} <= self.gives
        if score.startswith(("paper_roles", "role pairs")):
            return "roles" in self.gives
        return all(kind in self.gives for k, kind in _SCORED.items() if score.startswith(k))


def _with_unmarked_entities(gold: Passage, guess: Passage) -> Passage:
    """Where only arguments, or only some types, were marked, adds the other entities that a
    model sees. They are the candidates that a role classifier must learn to turn down."""
    taken: list[Mention] = [*gold.entities, *(event.trigger for event in gold.events)]
    found = [
        entity
        for entity in guess.entities
        if not ("all_entities" in gold.layers and gold.marks(entity.label))
        and not any(map(entity.overlaps, taken))
    ]
    return replace(gold, entities=sorted(gold.entities + found, key=lambda entity: entity.start))
