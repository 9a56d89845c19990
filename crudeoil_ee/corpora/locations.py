"""Finds labelled documents by the name that commands and configs give them.

A location is FOLDER:SPLIT for a corpus, or the path of JSON Lines, brat files, a FewFC file or a
`text,label` table.
"""

from crudeoil_ee.corpora.catalogue import CORPORA, corpus_in, parse_location
from crudeoil_ee.corpora.fewfc import FewFC, is_fewfc
from crudeoil_ee.corpora.files import matches
from crudeoil_ee.corpora.label_table import LabelTable
from crudeoil_ee.corpora.reader import CorpusReader, Parts
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.news.source import STANDARD_INPUT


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
        return reader.split(split)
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
    return reader.split(split) if split else reader.whole()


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
        return corpus.reader(path), split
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
