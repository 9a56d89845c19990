"""The format of an exported model folder."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from crudeoil_ee.errors import UserError

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent.parent / "bundled"

MANIFEST = "model.json"
TAGGER = "tagger.onnx"
EVENTS = "events.onnx"
TOKENIZER = "tokenizer.json"
CARD = "README.md"


@dataclass
class Manifest:
    """`transitions` holds a CRF's, by tag layer. `calibration` is the slope and intercept that
    turn a trigger's log-odds into those of the event being right."""

    schema: dict[str, Any]
    language: str
    window: int
    link_threshold: float
    transitions: dict[str, list[list[float]]] = field(default_factory=dict)
    calibration: tuple[float, float] = (1.0, 0.0)
    sha256: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    def write(self, folder: Path) -> None:
        self.sha256 = {name: file_sha256(folder / name) for name in (TAGGER, EVENTS, TOKENIZER)}
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=1) + "\n", "utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Also checks that the folder's files are the ones that were exported."""
        if not (folder / MANIFEST).is_file():
            raise UserError(
                f"{folder} is not a model: it has no {MANIFEST}. Give a folder that "
                "`crudeoil-ee export` wrote, or a model.tar.gz."
            )
        damaged = f"the model in {folder} is damaged ({{}}): copy or export it again"
        try:
            record = json.loads((folder / MANIFEST).read_bytes())
            version = record["format"]
            manifest = cls(**record) if version <= FORMAT_VERSION else None
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(damaged.format(f"{MANIFEST}: {error}")) from error
        if manifest is None:
            raise UserError(
                f"the model in {folder} is in format {version}, and this release reads up to "
                f"format {FORMAT_VERSION}: upgrade crudeoil-ee"
            )
        for name in (TAGGER, EVENTS, TOKENIZER):
            if not (folder / name).is_file() or file_sha256(folder / name) != manifest.sha256.get(
                name
            ):
                raise UserError(damaged.format(f"{name} is missing or changed"))
        return manifest


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
