"""The format of an exported model folder."""

import hashlib
import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from crudeoil_ee.document import FACTS
from crudeoil_ee.errors import UserError
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.tags import tag_count

FORMAT_VERSION = 3
BUNDLED = Path(__file__).parent.parent / "bundled"

MANIFEST = "model.json"
TAGGER = "tagger.onnx"
EVENTS = "events.onnx"
TOKENIZER = "tokenizer.json"
CARD = "README.md"
TAUGHT = "taught.npz"


@dataclass
class TaughtType:
    """An event type that `teach` added. `lemmas` are those of its examples' trigger words, and
    `words` gives each word that can trigger the position of its lemma. `particles` has, for each
    lemma, the words of which one must follow it ("over" for "take"), if any. `phrases` are its
    triggers of several words, and `threshold` is the least confidence of a trigger."""

    lemmas: list[str]
    words: dict[str, int]
    particles: list[list[str]]
    phrases: list[list[str]]
    roles: list[str]
    threshold: float

    def is_sound(self) -> bool:
        if not isinstance(self.phrases, list) or not isinstance(self.particles, list):
            return False
        return (
            _is_array(self.threshold)
            and 0 < self.threshold < 1
            and all(
                isinstance(words, list) and all(isinstance(word, str) for word in words)
                for words in (self.lemmas, self.roles, *self.phrases, *self.particles)
            )
            and len(self.lemmas) == len(self.particles)
            and isinstance(self.words, dict)
            and all(type(at) is int and 0 <= at < len(self.lemmas) for at in self.words.values())
        )


@dataclass
class Manifest:
    """`transitions` holds a CRF's, by tag layer. `calibration` is the slope and intercept that
    turn a trigger's log-odds into those of the event being right. A trigger that is then below
    `least_confidence` is no event; format 1 has no such threshold. From format 3, which adds the
    facts, the threshold is on the chance of an event of any type.
    `schema` is the network's own, and `taught` holds the types that were added beside it."""

    schema: dict[str, Any]
    language: str
    window: int
    link_threshold: float
    transitions: dict[str, list[list[float]]] = field(default_factory=dict)
    calibration: tuple[float, float] = (1.0, 0.0)
    least_confidence: float = 0.0
    taught: dict[str, TaughtType] = field(default_factory=dict)
    sha256: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    @property
    def _checked(self) -> list[str]:
        return [TAGGER, EVENTS, TOKENIZER, *([TAUGHT] if self.taught else [])]

    def write(self, folder: Path) -> None:
        self.sha256 |= {name: file_sha256(folder / name) for name in self._checked}
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=1) + "\n", "utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Also checks that the folder's files are the ones that were exported."""
        if not (folder / MANIFEST).is_file():
            raise UserError(
                f"{folder} is not a model: it has no {MANIFEST}. Give a folder that "
                "`crudeoil-ee export` wrote, or a model.tar.gz."
            )
        try:
            record = json.loads((folder / MANIFEST).read_bytes())
            version = record["format"]
            manifest = cls(**record) if version <= FORMAT_VERSION else None
            if manifest:
                manifest.taught = {k: TaughtType(**v) for k, v in record.get("taught", {}).items()}
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise damaged(folder, f"{MANIFEST}: {error}") from error
        if manifest is None:
            raise UserError(
                f"the model in {folder} is in format {version}, and this release reads up to "
                f"format {FORMAT_VERSION}: upgrade crudeoil-ee"
            )
        if wrong := manifest._wrong_key():
            raise damaged(folder, f'{MANIFEST} has a wrong "{wrong}"')
        for name in manifest._checked:
            file = folder / name
            if not file.is_file() or file_sha256(file) != manifest.sha256.get(name):
                raise damaged(folder, f"{name} is missing or changed")
        return manifest

    def _wrong_key(self) -> str | None:
        if (schema := _schema(self.schema)) is None:
            return "schema"
        sides = {"entities": tag_count(schema.entity_types) + 1}
        sides["triggers"] = tag_count(schema.event_types) + 1
        is_right = {
            "language": isinstance(self.language, str),
            "window": isinstance(self.window, int) and self.window >= 2,
            "link_threshold": _is_array(self.link_threshold),
            "least_confidence": _is_array(self.least_confidence),
            "calibration": _is_array(self.calibration, 2),
            "transitions": isinstance(self.transitions, dict)
            and all(
                layer in sides and _is_array(table, sides[layer], sides[layer])
                for layer, table in self.transitions.items()
            ),
            "taught": all(taught.is_sound() for taught in self.taught.values()),
            "sha256": isinstance(self.sha256, dict),
        }
        return next((key for key, right in is_right.items() if not right), None)


def damaged(folder: Path, cause: str) -> UserError:
    return UserError(f"the model in {folder} is damaged ({cause}): copy or export it again")


def _schema(record: Any) -> Schema | None:
    try:
        schema = Schema.from_dict(record)
    except (KeyError, TypeError, AttributeError):
        return None
    roles = [role for its_roles in schema.event_roles.values() for role in its_roles]
    types = [kind for its_types in schema.role_types.values() for kind in its_types]
    facts = [label for labels in schema.facts.values() for label in labels]
    labels = (*schema.entity_types, *roles, *types, *facts)
    are_names = all(isinstance(label, str) for label in labels) and schema.facts.keys() <= {*FACTS}
    return schema if are_names and schema.role_types.keys() >= set(roles) else None


def _is_array(value: Any, *shape: int) -> bool:
    """Whether it is nested lists of numbers in this shape; with no shape, one number."""
    if not shape:
        return isinstance(value, int | float) and abs(value) < math.inf
    is_row = isinstance(value, list | tuple) and len(value) == shape[0]
    return is_row and all(_is_array(item, *shape[1:]) for item in value)


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
