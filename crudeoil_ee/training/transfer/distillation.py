"""Distillation: a model learns from other models' soft targets on unlabelled text."""

import pickle
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import log
from pathlib import Path
from typing import Any

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from crudeoil_ee.text.passage import Passage
from crudeoil_ee.text.tags import tag_count
from crudeoil_ee.training.models.task_model import Distributions
from crudeoil_ee.training.modules.word_encoder import reduced_precision
from crudeoil_ee.training.tensors import sent_to
from crudeoil_ee.training.transfer.sources import open_model, trainable_part

# Smaller weighted probabilities are dropped, which leaves about one in a hundred to store.
_NEGLIGIBLE = 1e-3


@dataclass
class _SoftTargets:
    """For one passage: the teachers' mentions, and by head and output the positions and values of
    their weighted probabilities."""

    passage: Passage
    outputs: dict[tuple[str, str], tuple[np.ndarray, np.ndarray]]


class Teachers:
    """Trained archives or exported models, whose probabilities are averaged. They may have any
    encoder, since targets are about words, and the student may add labels to theirs. They read each
    passage once: `cache` is a file that keeps their targets for later epochs and a resumed run.

    No `nn.Module`, so that they stay out of the student's archive.
    """

    def __init__(self, sources: Sequence[str], cache: Path | None = None) -> None:
        self._sources, self._cache_path = sources, cache
        self._models: list[Any] = []

    def loss(self, student: Any, encoded: dict[str, Tensor], passages: Sequence[Passage]) -> Tensor:
        """The student's cross-entropy, summed. Roles are judged on the teachers' own mentions."""
        device = student.device
        self._models = self._models or self._load(student, device)
        targets = self._targets(passages, device)
        with_mentions = [target.passage for target in targets]
        loss = torch.zeros((), device=device)
        for name, head in student.heads.items():
            starts = _row_starts(name, with_mentions)
            for key, (predicted, _) in _distributions(head, encoded, with_mentions).items():
                predicted = _in_teachers_labels(predicted, self._widths.get((name, key)))
                for target, start in zip(targets, starts, strict=False):
                    if (output := target.outputs.get((name, key))) is not None:
                        places, values = (sent_to(device, part) for part in output)
                        chosen = predicted[start:][tuple(places.long().T)]
                        loss = loss - student.loss_weights[name] * (values * chosen).sum()
        return loss

    @cached_property
    def _widths(self) -> dict[tuple[str, str], int]:
        schema = self._models[0].schema
        return {
            ("entities", "tag_scores"): tag_count(schema.entity_types),
            ("triggers", "tag_scores"): tag_count(schema.event_types),
            ("events", "roles"): 1 + len(schema.roles),
        }

    @cached_property
    def _cache(self) -> sqlite3.Connection:
        cache = sqlite3.connect(self._cache_path or ":memory:", timeout=600)
        cache.execute("PRAGMA synchronous = OFF")
        cache.execute("CREATE TABLE IF NOT EXISTS targets (words BLOB PRIMARY KEY, pickled BLOB)")
        return cache

    def _targets(self, passages: Sequence[Passage], device: torch.device) -> list[_SoftTargets]:
        keys = ["\n".join(passage.words).encode(errors="replace") for passage in passages]
        query = "SELECT pickled FROM targets WHERE words = ?"
        stored = {key: row[0] for key in keys for row in self._cache.execute(query, [key])}
        if new := {k: p.blank() for k, p in zip(keys, passages, strict=True) if k not in stored}:
            read = map(pickle.dumps, self._read(list(new.values()), device))
            rows = dict(zip(new, read, strict=True))
            with self._cache:
                self._cache.executemany("REPLACE INTO targets VALUES (?, ?)", rows.items())
            stored |= rows
        return [pickle.loads(stored[key]) for key in keys]

    @torch.no_grad()
    def _read(self, passages: list[Passage], device: torch.device) -> list[_SoftTargets]:
        with reduced_precision(device):
            encodings = [
                (model, model.encoder(model.field("text", passages))) for model in self._models
            ]
        targets = [_SoftTargets(passage, {}) for passage in passages]
        for name, head in self._models[0].heads.items():
            mean = _mean(
                [_distributions(model.heads[name], text, passages) for model, text in encodings]
            )
            starts = _row_starts(name, passages)
            for key, (wanted, weights) in mean.items():
                weighted = (wanted.exp() * weights.unsqueeze(-1)).cpu().numpy()
                for target, start, end in zip(targets, starts, starts[1:], strict=False):
                    is_kept = weighted[start:end] > _NEGLIGIBLE
                    places = np.argwhere(is_kept).astype(np.int16)
                    target.outputs[name, key] = places, weighted[start:end][is_kept]
            if "tag_scores" in mean:  # later heads read these mentions
                head.decode({"tag_scores": mean["tag_scores"][0]}, passages)
        return targets

    def _load(self, student: Any, device: torch.device) -> list[Any]:
        models = [open_model(Path(source)).eval().to(device) for source in self._sources]
        mine, first = _labels(student), _labels(models[0])
        for source, model in zip(self._sources, models, strict=True):
            theirs = _labels(model)
            is_extended = all(mine.get(k, [])[: len(v)] == v for k, v in theirs.items())
            if theirs != first or not is_extended or student.heads.keys() - _heads(model):
                raise ConfigurationError(
                    f"{source} cannot teach this model: it needs the same heads and labels. The "
                    "student may add labels to those that it keeps"
                )
        return list(map(trainable_part, models))


def _distributions(head: Any, encoded: dict[str, Tensor], passages: list[Passage]) -> Distributions:
    found: Distributions = head.distributions(
        head.run(passages, with_labels=False, text=encoded), passages
    )
    return found


def _heads(model: Any) -> set[str]:
    return set(part.heads) if (part := trainable_part(model)) else set()


def _labels(model: Any) -> dict[str, list[str]]:
    schema = model.schema
    layers = {"entities": schema.entity_types, "events": schema.event_types, "roles": schema.roles}
    return {name: list(labels) for name, labels in (layers | dict(schema.facts)).items()}


def _row_starts(head: str, passages: Sequence[Passage]) -> list[int]:
    """A tagger's outputs have a row a passage, and the event head's a row a trigger."""
    sizes = (len(passage.events) if head == "events" else 1 for passage in passages)
    return list(accumulate(sizes, initial=0))


def _in_teachers_labels(predicted: Tensor, width: int | None) -> Tensor:
    """A teacher says "none" of whatever it has no label for, so new labels count towards that."""
    if width is None or width == predicted.size(-1):
        return predicted
    none = torch.cat([predicted[..., :1], predicted[..., width:]], -1).logsumexp(-1, keepdim=True)
    return torch.cat([none, predicted[..., 1:width]], -1)


def _mean(by_teacher: Sequence[Distributions]) -> Distributions:
    return {
        key: (
            torch.stack([one[key][0] for one in by_teacher]).logsumexp(0) - log(len(by_teacher)),
            weights,
        )
        for key, (_, weights) in by_teacher[0].items()
    }
