"""Runs an archive's model behind the same `Extractor` as an exported one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from allennlp.models.archival import Archive, load_archive

from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.model_folder import file_sha256
from crudeoil_ee.text.passage import Passage
from crudeoil_ee.training.components import register_components
from crudeoil_ee.training.models.passage_model import PassageModel


def open_archive(path: Path, include_package: Sequence[str] = ()) -> Archive:
    register_components(include_package)
    try:
        archive = load_archive(path)
    except Exception as error:  # a wrong setting can fail in any way, in any constructor
        raise UserError(f"{path} cannot be loaded as an archive: {error}") from error
    if not isinstance(archive.model, PassageModel):
        raise UserError(f"{path} holds a {type(archive.model).__name__}, not an event model")
    archive.model.eval()
    return archive


class ArchiveAnnotator:
    one_core_a_call = False

    def __init__(self, model: PassageModel, fingerprint: str = "") -> None:
        if model.needs:
            raise UserError(
                f"this model must be given {' and '.join(sorted(model.needs))}, so it cannot read "
                "raw text alone: make it a stage, as experiments/pipeline.jsonnet does"
            )
        self._model = model.eval()
        self.schema = model.schema
        self.language, self.window = model.assets.language, model.assets.window
        self.fingerprint = fingerprint
        # A batch grows to this many words, or until this share of it would be padding.
        on_gpu = model.device.type == "cuda"
        self._batch_words, self._padding = (8192, 1.0) if on_gpu else (2048, 0.2)
        self.characters_a_call = 500_000 if on_gpu else 0

    @classmethod
    def load(cls, path: Path, *, device: str = "cpu", include_package: Sequence[str] = ()) -> Self:
        if device != "cpu" and not (device.startswith("cuda") and torch.cuda.is_available()):
            raise UserError(f"PyTorch finds no device {device!r} here: use cpu")
        model = open_archive(path, include_package).model.to(device)
        return cls(model, file_sha256(path))

    def annotate(self, passages: Sequence[Passage]) -> None:
        batch: list[Passage] = []
        for passage in sorted(passages, key=lambda passage: len(passage.words)):
            size = len(passage.words) * (len(batch) + 1)
            padding = size - len(passage.words) - sum(len(other.words) for other in batch)
            if batch and (size > self._batch_words or padding > self._padding * size):
                self._model.annotate(batch)
                batch = []
            batch.append(passage)
        if batch:
            self._model.annotate(batch)
