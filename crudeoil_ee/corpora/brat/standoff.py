"""Parses and checks one .ann file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from crudeoil_ee.corpora.brat.configuration import read_lines, read_text
from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.document import Entity
from crudeoil_ee.errors import UserError

_TEXT_BOUND = re.compile(r"(\S+) (\d{1,9} \d{1,9}(?:; ?\d{1,9} \d{1,9})*)(?:\s(.*))?", re.DOTALL)
_KINDS = "TERAM"
_PASSED_OVER = "N*"  # links to a database, and equivalences


@dataclass
class Line:
    """An annotation: its line's number, and what follows its id."""

    path: Path
    number: int
    content: str

    def mistake(self, cause: str) -> UserError:
        return UserError(f"{self.path}, line {self.number}: {cause}")

    def pairs(self, skip: int = 0) -> list[tuple[str, str]]:
        """Each ROLE:ID."""
        pairs = [part.rpartition(":")[::2] for part in self.content.split()[skip:]]
        if not pairs or not all(map(all, pairs)):
            raise self.mistake(f'expected parts like ROLE:T1, not "{self.content[:60]}"')
        return pairs


@dataclass
class Standoff:
    """`marks` holds the spans by their ids; a discontinuous one reaches over its gaps."""

    text: str
    lines: dict[str, Line]
    notes: list[Line]
    marks: dict[str, Entity] = field(default_factory=dict)

    def of_kind(self, kinds: str) -> Iterator[tuple[str, Line]]:
        return ((name, line) for name, line in self.lines.items() if name[0] in kinds)


def read_standoff(path: Path) -> Standoff:
    text_path = path.with_suffix(".txt")
    if not text_path.is_file():
        raise UserError(f"{path}: its text, {text_path.name}, is missing")
    lines, notes = _annotations(path)
    text = read_text(text_path)
    # Git and Windows editors add a byte-order mark or carriage returns behind brat's back.
    unmarked = text.removeprefix("\ufeff")
    mistakes = []
    for version in dict.fromkeys((text, unmarked, unmarked.replace("\r\n", "\n"))):
        standoff = Standoff(version, lines, notes)
        try:
            standoff.marks = {name: _mark(line, version) for name, line in standoff.of_kind("T")}
        except UserError as mistake:
            mistakes.append(mistake)
        else:
            return standoff
    raise mistakes[0]


def _annotations(path: Path) -> tuple[dict[str, Line], list[Line]]:
    lines: dict[str, Line] = {}
    notes = []
    for number, written in enumerate(read_lines(path), 1):
        if not written.strip() or written[0] in _PASSED_OVER:
            continue
        name, *rest = written.split(maxsplit=1)
        line = Line(path, number, "".join(rest))
        if written[0] == "#":
            notes.append(line)
            continue
        if name[0] not in _KINDS or not re.match(r"[A-Za-z]+\d", name) or not rest:
            raise line.mistake(f'"{written[:60]}" is not a brat annotation')
        if name in lines:
            raise line.mistake(f"{name} is already used in line {lines[name].number}")
        lines[name] = line
    return lines, notes


def _mark(line: Line, text: str) -> Entity:
    match = _TEXT_BOUND.fullmatch(line.content)
    if not match:
        raise line.mistake(f'expected TYPE START END and the text, not "{line.content[:60]}"')
    parts = [tuple(map(int, part.split())) for part in match[2].split(";")]
    for start, end in parts:
        if not start < end <= len(text):
            raise line.mistake(f"{start} {end} is not a span in a text of {len(text)} characters")
    found = " ".join(text[start:end] for start, end in parts)
    if match[3] is not None and found.split() != match[3].split():
        raise line.mistake(f'the text at {match[2]} is "{found[:60]}", not "{match[3][:60]}"')
    start, end = min(part[0] for part in parts), max(part[1] for part in parts)
    return Entity(start, end, text[start:end], canonical_label(match[1]))
