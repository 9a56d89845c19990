"""Finds labelled documents by the name that commands and configs give them.

A location is FOLDER:SPLIT for a corpus, or the path of JSON Lines, brat files, a FewFC file or a
`text,label` table.
"""

from collections.abc import Sequence
from pathlib import Path

from crudeoil_ee.corpora.brat.configuration import (
    EVENT_PARTS,
    find_configuration,
    read_configuration,
)
from crudeoil_ee.corpora.catalogue import CORPORA, corpus_in, parse_location
from crudeoil_ee.corpora.factuality.label_table import LabelTable
from crudeoil_ee.corpora.fewfc import FewFC, is_fewfc
from crudeoil_ee.corpora.files import matches
from crudeoil_ee.corpora.reader import CorpusReader, Parts
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.news.source import STANDARD_INPUT
from crudeoil_ee.schema import Schema

_open_corpora: dict[Path, CorpusReader] | None = None


class _JsonLines(CorpusReader):
    splits = ("all",)

    def _read(self) -> Parts:
        return {"all": list(read_extracted(self.path))}


class _Brat(CorpusReader):
    splits = ("all",)

    def _read(self) -> Parts:
        from crudeoil_ee.corpora.brat import read_brat

        return {"all": list(read_brat(self.path))}


def load_documents(location: str) -> list[Document]:
    reader, split = open_location(location)
    if split:
        return _splits(reader, split)
    # Never all of a corpus by accident: that would train on its test part.
    if corpus_in(reader.path):
        raise UserError(
            f"{location} needs a split, as in {location}:{reader.splits[0]}. "
            f"It has {', '.join(reader.splits)}"
        )
    return reader.whole()


def load_whole(location: str) -> list[Document]:
    """As `load_documents`, but a corpus with no split stands for all of it."""
    reader, split = open_location(location)
    return _splits(reader, split) if split else reader.whole()


def _splits(reader: CorpusReader, names: str) -> list[Document]:
    return [document for name in names.split("+") for document in reader.split(name)]


def own_schema(location: str, documents: Sequence[Document]) -> Schema | None:
    """For a user's own labels, all that their labellers looked for: what annotation.conf offers,
    and what they used. A published corpus has None: it marks every type that it knows."""
    path, _ = parse_location(location)
    if corpus_in(path):
        return None
    events = [event for document in documents for event in document.events]
    arguments = [(event.type, a.role, a.type) for event in events for a in event.arguments]
    entity_types = {entity.type for document in documents for entity in document.entities}
    event_types = {event.type for event in events}
    for file in brat_configurations(path):
        offered = read_configuration(file)
        entity_types |= offered.entities - EVENT_PARTS.keys()
        event_types |= offered.events.keys()
        arguments += [
            (event_type, role, filler)
            for event_type, roles in offered.events.items()
            for role, fillers in roles.items()
            for filler in fillers & entity_types
        ]
    return Schema.observed(entity_types, event_types, set(arguments))


def brat_configurations(path: Path) -> set[Path]:
    """Each annotation.conf that governs the brat files at a path."""
    files = [path] if path.suffix == ".ann" else path.rglob("*.ann")
    return set(filter(None, map(find_configuration, {file.parent for file in files})))


def keep_corpora_open() -> None:
    """From now on this process reads each published corpus once, however often it is named."""
    global _open_corpora
    _open_corpora = {}


def open_location(location: str) -> tuple[CorpusReader, str | None]:
    """The location's reader, and the split that it names."""
    path, split = parse_location(location)
    if corpus := corpus_in(path):
        if not path.is_dir() or not any(path.iterdir()):
            supply = "" if corpus.download else f", where PATH holds {corpus.supply}"
            elsewhere = "" if path == corpus.folder else f" (it goes to {corpus.folder})"
            raise UserError(
                f"{path} is missing. Get it with: {corpus.fetch_command}{supply}{elsewhere}"
            )
        readers = {} if _open_corpora is None else _open_corpora
        return readers.get(path) or readers.setdefault(path, corpus.reader(path)), split
    if not path.exists() and location != STANDARD_INPUT:
        raise UserError(f"{path} is no file, folder or corpus. The corpora: {', '.join(CORPORA)}")
    if path.is_dir() and not any(path.rglob("*.ann")):
        raise UserError(
            f"{path} holds no brat files, and is not named as a corpus: {', '.join(CORPORA)}"
        )
    if path.is_dir() or path.suffix == ".ann":
        return _Brat(path), split
    if any(matches(path, pattern) for pattern in LabelTable.files):
        return LabelTable(path), split
    return (FewFC if path.is_file() and is_fewfc(path) else _JsonLines)(path), split
