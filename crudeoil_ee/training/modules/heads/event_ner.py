from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import TRIGGER, Mention, Passage
from crudeoil_ee.text.tags import encode_tags
from crudeoil_ee.training.assets import Assets
from crudeoil_ee.training.metrics.set_f1 import SetF1
from crudeoil_ee.training.modules.heads.head import Head
from crudeoil_ee.training.modules.heads.tag_head import TagHead
from crudeoil_ee.training.modules.word_encoder import Encoded


@Head.register("event_ner")
class EventNer(TagHead):
    """The CRF of Ning et al., which tags triggers and arguments by event type and role. It adds
    one reading for each of its types that the passage was found to have.

    Where mentions overlap, triggers come first and then whichever starts first.

    # Parameters

    event_type : The one type of an Event-NER. Without it, this is the Base-NER, over all types.
    """

    def __init__(
        self,
        assets: Assets,
        width: int,
        event_type: str | None = None,
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        super().__init__("event_ner", {"types"}, {"readings"}, weight)
        roles = Schema.from_dict(assets.schema).event_roles
        if event_type and event_type not in roles:
            raise ConfigurationError(f"the data has no {event_type}, only {', '.join(roles)}")
        self._types = {event_type} if event_type else set(roles)
        self._meanings = {
            f"{kind} {role}": (kind, role)
            for kind in sorted(self._types)
            for role in (TRIGGER, *roles[kind])
        }
        self.add_tags(list(self._meanings), width, "crf", dropout)
        self._f1 = SetF1()

    def concerns(self, passage: Passage) -> bool:
        return not self._types.isdisjoint(passage.readings)

    def _labelled(self, passage: Passage) -> list[Mention]:
        events = [event for event in passage.events if event.trigger.label in self._types]
        triggers = [replace(f.trigger, label=f"{f.trigger.label} {TRIGGER}") for f in events]
        arguments = [
            replace(role.entity, label=f"{event.trigger.label} {role.label}")
            for event in events
            for role in event.roles
        ]
        return triggers + sorted(arguments, key=lambda mention: mention.start)

    def loss(self, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        scores = self.scores(encoded.states)
        tags = [encode_tags(self._labelled(p), self.index, scores.size(1)) for p in passages]
        return self.surprise(scores, np.eye(scores.size(2), dtype=bool)[tags], encoded.mask)

    def annotate(self, encoded: Encoded, passages: Sequence[Passage]) -> None:
        found = self.mentions(self.scores(encoded.states), passages)
        for passage, mentions in zip(passages, found, strict=True):
            meant = [(mention, *self._meanings[mention.label]) for mention in mentions]
            for kind in self._types & passage.readings.keys():
                reading = [replace(m, label=role) for m, of, role in meant if of == kind]
                passage.readings[kind].append(reading)

    def measure(self, gold: Sequence[Passage], predicted: Sequence[Passage]) -> None:
        for truth, guess in zip(gold, predicted, strict=True):
            wanted = {(m.start, m.end, m.label) for m in self._labelled(truth)}
            found = {
                (mention.start, mention.end, f"{kind} {mention.label}")
                for kind in self._types & guess.readings.keys()
                for mention in guess.readings[kind][-1]
            }
            self._f1(found, wanted)

    def get_metrics(self, reset: bool) -> dict[str, float]:
        return {"mentions": self._f1.get_metric(reset)}
