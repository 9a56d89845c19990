"""Reads brat's annotation.conf."""

import re
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.errors import UserError

# A cue is an entity and a role of this name in brat, and a part of its event here.
CUES = {f"{name.upper()}_CUE": name for name in PROPERTIES}

_SECTION = re.compile(r"\[(\w+)\]")
_MACRO = re.compile(r"(<[\w-]+>)\s*=\s*(.*)")
_SLOT = re.compile(r"([^\s:?*+{]+)(?:[?*+]|\{[\d-]+\})?:(\S+)")


@dataclass
class Configuration:
    entities: set[str] = field(default_factory=set)
    events: dict[str, dict[str, set[str]]] = field(default_factory=dict)
    relations: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)


def read_brat_schema(path: str | PathLike[str]) -> dict[str, dict[str, set[str]]]:
    """The entity types that each role of each event type takes, without the cues."""
    return {
        event_type: {role: types for role, types in roles.items() if role not in CUES}
        for event_type, roles in read_configuration(Path(path)).events.items()
    }


def read_lines(path: Path) -> list[str]:
    return (
        read_text(path).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    )


def read_text(path: Path) -> str:
    content = path.read_bytes()
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: brat's files must be saved as UTF-8") from None


def read_configuration(path: Path) -> Configuration:
    found = Configuration()
    section, macros = "", dict[str, str]()
    slots: list[tuple[int, set[str]]] = []
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        # "!" marks a heading in a hierarchy, and a line of dashes a rule in brat's menu.
        if not line.strip("-") or line.startswith(("#", "!", "<OVERLAP>")):
            continue
        if heading := _SECTION.fullmatch(line):
            section = heading[1].lower()
            continue
        for name, expansion in macros.items():
            line = line.replace(name, expansion)
        if macro := _MACRO.fullmatch(line):
            macros[macro[1]] = macro[2]
            continue
        name, *rest = line.split(maxsplit=1)
        label = canonical_label(name)
        if section == "events":
            roles = found.events.setdefault(label, {})
            for slot in filter(None, map(str.strip, "".join(rest).split(","))):
                if not (match := _SLOT.fullmatch(slot)):
                    raise UserError(f'{path}, line {number}: "{slot}" is not like ROLE?:TYPE|TYPE')
                types = roles.setdefault(canonical_label(match[1], is_role=True), set())
                types.update(map(canonical_label, filter(None, match[2].split("|"))))
                slots.append((number, types))
        elif section in ("entities", "spans"):
            found.entities.add(label)
        elif section in ("relations", "attributes"):
            getattr(found, section).add(label)
        elif not section:
            raise UserError(f"{path}, line {number}: a section such as [entities] must come first")
    for number, types in slots:
        _expand(types, found)
        if unknown := sorted(types - found.entities - found.events.keys()):
            raise UserError(f"{path}, line {number}: the type {unknown[0]} is not declared")
    return found


def _expand(types: set[str], found: Configuration) -> None:
    entities, events = found.entities - CUES.keys(), set(found.events)
    for name, meant in (("<ENTITY>", entities), ("<EVENT>", events), ("<ANY>", entities | events)):
        if name in types:
            types.remove(name)
            types.update(meant)
