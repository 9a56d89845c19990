"""Distillation: a model learns what others believe about unlabelled text."""

from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive
from torch import Tensor

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.modules.heads.head import Beliefs
from crudeoil_ee.training.modules.word_encoder import Encoded, reduced_precision
from crudeoil_ee.training.sources import require_archive


class Teachers:
    """Trained archives, whose probabilities are averaged. They may have any encoder, since
    beliefs are about words. No `nn.Module`, so that they stay out of the student's archive."""

    def __init__(self, archives: Sequence[str]) -> None:
        self._archives = archives
        self._models: list[Any] = []

    def loss(self, student: Any, encoded: Encoded, passages: Sequence[Passage]) -> Tensor:
        """The student's cross-entropy. Roles are judged on the teachers' own mentions."""
        device = encoded.states.device
        self._models = self._models or [self._load(a, student).to(device) for a in self._archives]
        passages = [passage.blank() for passage in passages]
        with torch.no_grad(), reduced_precision(device):
            readings = [(model, model.encoder(passages)) for model in self._models]
        loss = encoded.states.new_zeros(())
        for name, head in student.heads.items():
            with torch.no_grad():
                taught = _mean([m.heads[name].beliefs(seen, passages) for m, seen in readings])
            for key, (believed, _) in head.beliefs(encoded, passages).items():
                wanted, weights = taught[key]
                loss = loss - head.weight * ((wanted.exp() * believed).sum(-1) * weights).sum()
            head.adopt(taught, passages)
        return loss

    @staticmethod
    def _load(archive: str, student: Any) -> Any:
        model = load_archive(require_archive(Path(archive))).model.eval()
        mine, theirs = (_label_order(m.assets.schema) for m in (student, model))
        if mine != theirs or student.heads.keys() - model.heads.keys():
            raise ConfigurationError(
                f"{archive} cannot teach this model: it needs the same heads and labels"
            )
        return model


def _label_order(schema: dict[str, Any]) -> list[list[str]]:
    return [list(labels) for labels in schema.values()]


def _mean(all_beliefs: Sequence[Beliefs]) -> Beliefs:
    return {
        key: (
            torch.stack([b[key][0] for b in all_beliefs]).logsumexp(0) - log(len(all_beliefs)),
            weights,
        )
        for key, (_, weights) in all_beliefs[0].items()
    }
