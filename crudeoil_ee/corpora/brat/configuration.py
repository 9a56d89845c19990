"""Reads brat's annotation.conf."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from os.path import abspath
from pathlib import Path

from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.document import CARRIED, PROPERTIES
from crudeoil_ee.errors import UserError

# A cue is an entity and a role of this name in brat, and a part of its event here.
CUES = {f"{name.upper()}_CUE": name for name in PROPERTIES}
# So is the origin of a fact.
ORIGINS = {f"{name.upper()}_ORIGIN": name for name in CARRIED}
EVENT_PARTS = CUES | ORIGINS
# What standoff has no place for (ids, dates, confidences, values) lies beside it, under this.
DETAILS_SUFFIX = ".details"

_SECTION = re.compile(r"\[(\w+)\]")
_MACRO = re.compile(r"(<[\w-]+>)\s*=\s*(.*)")
_SLOT = re.compile(r"([^\s:?*+{]+)(?:[?*+]|\{[\d-]+\})?:(\S+)")


@dataclass
class Configuration:
    """`attributes` and `flags` (those with no value) hold the types that each is offered for.
    `aliases` holds the type that each further name stands for."""

    path: Path
    entities: set[str] = field(default_factory=set)
    events: dict[str, dict[str, set[str]]] = field(default_factory=dict)
    relations: set[str] = field(default_factory=set)
    attributes: dict[str, set[str]] = field(default_factory=dict)
    flags: dict[str, set[str]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)


@dataclass
class _Term:
    """A line that declares something. `parents` are those that it is indented under."""

    section: str
    number: int
    indent: int
    labels: list[str]
    is_heading: bool
    slots: list[str]
    parents: list["_Term"]


def find_configuration(folder: Path) -> Path | None:
    """As in brat, a folder with no annotation.conf takes the nearest above it."""
    files = (place / "annotation.conf" for place in (folder, *Path(abspath(folder)).parents))
    return next(filter(Path.is_file, files), None)


def read_brat_schema(path: str | PathLike[str]) -> dict[str, dict[str, set[str]]]:
    """The entity types that each role of each event type takes, without cues and origins."""
    return {
        event_type: {role: types for role, types in roles.items() if role not in EVENT_PARTS}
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
    found, terms = Configuration(path), list(_terms(path))
    kinds = [term for term in terms if term.section in ("entities", "spans", "events")]
    # The types that a name stands for in a role. A heading stands for those under it.
    meanings: dict[str, set[str]] = {label: set() for term in kinds for label in term.labels}
    for term in (term for term in kinds if not term.is_heading):
        label = term.labels[0]
        if term.section == "events":
            found.events[label] = {}
        else:
            found.entities.add(label)
        found.aliases |= dict.fromkeys(term.labels[1:], label)
        for holder in (term, *(parent for parent in term.parents if parent.is_heading)):
            for name in holder.labels:
                meanings[name].add(label)
    for label in (*found.entities, *found.events):
        found.aliases.pop(label, None)
    entities, events = found.entities - EVENT_PARTS.keys(), set(found.events)
    meanings |= {"<ENTITY>": entities, "<EVENT>": events, "<ANY>": entities | events}

    for term in (term for term in terms if not term.is_heading):
        if term.section == "events":
            roles = found.events[term.labels[0]]
            for slot in term.slots:
                if not (match := _SLOT.fullmatch(slot)):
                    raise _mistake(path, term.number, f'"{slot}" is not like ROLE?:TYPE|TYPE')
                types = roles.setdefault(canonical_label(match[1], is_role=True), set())
                for label in _labels(match[2]):
                    if label not in meanings:
                        raise _mistake(path, term.number, f"the type {label} is not declared")
                    types |= meanings[label]
        elif term.section == "relations":
            found.relations.update(term.labels)
        elif term.section == "attributes":
            settings = dict(slot.upper().partition(":")[::2] for slot in term.slots)
            targets = _labels(settings.get("ARG", "<ANY>"))
            offered = found.attributes if "VALUE" in settings else found.flags
            types = offered.setdefault(term.labels[0], set())
            types.update(*(meanings.get(label, ()) for label in targets))
    return found


def _terms(path: Path) -> Iterator[_Term]:
    section, macros, above = "", dict[str, str](), list[_Term]()
    for number, written in enumerate(read_lines(path), 1):
        # A line of dashes is a rule in brat's menu.
        if not (line := written.strip()).strip("-") or line.startswith(("#", "<OVERLAP>")):
            continue
        if heading := _SECTION.fullmatch(line):
            section, above = heading[1].lower(), []
            continue
        for name, expansion in macros.items():
            line = line.replace(name, expansion)
        if macro := _MACRO.fullmatch(line):
            macros[macro[1]] = macro[2]
            continue
        if not section:
            raise _mistake(path, number, "a section such as [entities] must come first")
        names, *rest = re.sub(r"\s*\|\s*", "|", line).split(maxsplit=1)
        if not (labels := _labels(names.replace("!", ""))):
            raise _mistake(path, number, f'"{names}" names no type')
        indent = len(written[: written.index(written.lstrip())].expandtabs())
        above = [term for term in above if term.indent < indent]
        slots = []
        for slot in filter(None, map(str.strip, "".join(rest).split(","))):
            if slot == "<INHERIT>" and not above:
                raise _mistake(path, number, "<INHERIT> needs a type that this is indented under")
            slots += above[-1].slots if slot == "<INHERIT>" else [slot]
        term = _Term(section, number, indent, labels, "!" in names, slots, above)
        above = [*above, term]
        yield term


def _labels(alternatives: str) -> list[str]:
    return [canonical_label(name) for name in alternatives.split("|") if name]


def _mistake(path: Path, number: int, cause: str) -> UserError:
    return UserError(f"{path}, line {number}: {cause}")
