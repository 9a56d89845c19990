"""The files of a taught model's folder, some of which the user may edit."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.model_folder import (
    CARD,
    EVENTS,
    MANIFEST,
    TAGGER,
    TAUGHT,
    TOKENIZER,
    Manifest,
    file_sha256,
)
from crudeoil_ee.training.teaching.shipped import CONFIG

EXAMPLES, REVIEW = "examples.txt", "review.txt"
_EDITABLE = (EXAMPLES, REVIEW, CONFIG.name)
_FILES = {MANIFEST, TAGGER, EVENTS, TOKENIZER, TAUGHT, CARD, *_EDITABLE}
_CORRECTIONS = "corrections-*.txt"


def check_replaceable(folder: Path, start: Path, inputs: Sequence[Path]) -> None:
    """Only a taught model is replaced, and never with the loss of what the user wrote in it."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (folder / TAUGHT).is_file() or any(
        file.name not in _FILES and not file.match(_CORRECTIONS) for file in folder.iterdir()
    ):
        raise UserError(f"{folder} is not just a taught model: write to another folder")
    read = {path.resolve() for path in (*inputs, start / EXAMPLES)}
    if (folder / REVIEW).resolve() in read and (folder / EXAMPLES).resolve() not in read:
        raise UserError(f"to add to what {folder} was taught, also give --model {folder}")
    for file in _edited(folder):
        if file.resolve() not in read:
            raise UserError(f"{file} has been edited: give it to this command too, or move it away")


def _edited(folder: Path) -> list[Path]:
    written = Manifest.read(folder).sha256
    files = (folder / name for name in _EDITABLE)
    return [file for file in files if file.exists() and file_sha256(file) != written.get(file.name)]


def copy_network(start: Path, manifest: Manifest, draft: Path) -> None:
    draft.mkdir()
    for name in (TAGGER, EVENTS, TOKENIZER):
        shutil.copyfile(start / name, draft / name)
    replace(manifest, taught={}, sha256={}).write(draft)


def publish(draft: Path, folder: Path, aside: Path) -> None:
    """Puts the draft in the folder's place, with every corrected review that the folder held."""
    manifest = Manifest.read(draft)
    manifest.sha256 |= {n: file_sha256(draft / n) for n in _EDITABLE if (draft / n).exists()}
    manifest.write(draft)
    if (folder / TAUGHT).exists():
        for file in folder.glob(_CORRECTIONS):
            shutil.copy2(file, draft)
        if folder / REVIEW in _edited(folder):
            names = (draft / _CORRECTIONS.replace("*", str(number)) for number in count(1))
            shutil.copy2(folder / REVIEW, next(name for name in names if not name.exists()))
    if folder.exists():
        folder.rename(aside)
    draft.rename(folder)
