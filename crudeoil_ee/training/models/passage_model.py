from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, cached_property
from inspect import Parameter, signature
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.training.metrics import Metric

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Passage
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.dataset_readers.fields import batched_field
from crudeoil_ee.training.metrics.event_scores import EventScores

Outputs = dict[str, Any]


class PassageModel(Model):
    """A model that labels passages. A subclass writes `forward`, which names the fields that it
    reads and returns tensors, and `decode`, which writes those tensors into passages as labels.

    `needs` and `gives` name kinds of label: "entities", "triggers", "roles", "links", "parse",
    "types", "readings" or a property. Evaluation starts from passages that hold only what the
    model needs. `metrics` are for work that the event scores do not cover.
    """

    default_predictor = "events"
    needs: Set[str] = frozenset()
    gives: Set[str] = frozenset()

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        if unknown := sorted(kwargs.keys() - _parameters(Model.__init__).keys()):
            raise ConfigurationError(f"{type(self).__name__} has no setting {unknown[0]!r}")
        super().__init__(vocab, **kwargs)
        self.assets = Assets.of(vocab)
        self.schema = Schema.from_dict(self.assets.schema)
        self.metrics: list[Metric] = []
        # A hook, so that a model which is part of another is neither decoded nor scored twice.
        self.register_forward_hook(PassageModel._after_forward, with_kwargs=True)

    def decode(self, outputs: Outputs, passages: Sequence[Passage]) -> None:
        """Adds the labels that `forward` predicted to the passages, in place."""
        raise NotImplementedError

    @torch.no_grad()
    def annotate(self, passages: Sequence[Passage]) -> None:
        """Adds the model's labels to the passages, in place."""
        if own := list(filter(self.concerns, passages)):
            self.decode(self.run(own, with_labels=False), own)

    def concerns(self, passage: Passage) -> bool:
        """A passage that does not concern the model is not encoded."""
        return True

    def run(self, passages: Sequence[Passage], *, with_labels: bool, **fields: Any) -> Outputs:
        """Calls `forward`, and makes from the passages whichever of its fields are not given. Its
        optional parameters are taken to be labels."""
        given = {"passages": passages, "with_labels": with_labels}
        for name, parameter in _parameters(type(self).forward).items():
            if name in given:
                fields[name] = given[name]
            elif name not in fields and (with_labels or parameter.default is Parameter.empty):
                fields[name] = self.field(name, passages)
        outputs: Outputs = self.forward(**fields)
        return outputs

    def field(self, name: str, passages: Sequence[Passage]) -> Any:
        return batched_field(name, passages, self.vocab, self.device)

    @property
    def device(self) -> torch.device:
        return next(self.parameters(), torch.empty(0)).device

    def _after_forward(self, _: object, fields: dict[str, Any], outputs: Outputs) -> Outputs:
        if self.training and torch.is_grad_enabled():
            return self._reaching_every_weight(outputs)
        gold = fields["passages"]
        predicted = list(map(self.given, gold))
        with torch.no_grad():
            self.decode(outputs, predicted)
        for metric in () if self.training else (self.scores, *self.metrics):
            metric(predicted, gold)
        return outputs | {"predictions": predicted}

    def _reaching_every_weight(self, outputs: Outputs) -> Outputs:
        """A batch may hold nothing to learn, yet the trainer needs a gradient, and distributed
        workers must all have one for every weight."""
        if "loss" in outputs and (is_distributed() or not outputs["loss"].requires_grad):
            zeros = (p.flatten()[0] * 0 for p in self.parameters() if p.requires_grad)
            outputs["loss"] = sum(zeros, outputs["loss"])
        return outputs

    def given(self, gold: Passage) -> Passage:
        """The passage with only the labels that the model needs."""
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

    def make_output_human_readable(self, output_dict: Outputs) -> Outputs:
        """The loss, and for each passage its "words", "entities", "events", "links", "parse" and
        "readings". Most tensors have a row a trigger, so they could not be split by instance."""
        records = [passage.to_json() for passage in output_dict["predictions"]]
        readable = {key: [record[key] for record in records] for key in records[0]}
        return readable | {key: value for key, value in output_dict.items() if key == "loss"}

    @cached_property
    def scores(self) -> EventScores:
        return EventScores(self.gives)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Only at the end of an evaluation: they cost too much to work out after each batch."""
        if self.training or not reset:
            return {}
        metrics = (self.scores, *self.metrics)
        return {k: v for metric in metrics for k, v in metric.get_metric(True).items()}

    def _join(self, steps: Iterable[Any]) -> None:
        """Sets `needs` and `gives` for a model that runs these in order."""
        for step in steps:
            self.needs = self.needs | (step.needs - self.gives)
            self.gives = self.gives | step.gives


@cache
def _parameters(method: Any) -> Mapping[str, Parameter]:
    """The named ones, without `self`."""
    parameters = list(signature(method).parameters.values())[1:]
    return {p.name: p for p in parameters if p.kind is not Parameter.VAR_KEYWORD}
