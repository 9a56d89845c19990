"""The input of `report` and `signals`: news to extract from, or what `extract` wrote, or both."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing

from crudeoil_ee.cli.extract_options import (
    add_input_arguments,
    add_model_arguments,
    load_extractor,
    read_options,
)
from crudeoil_ee.cli.extract_progress import Progress
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import is_extracted, read_extracted
from crudeoil_ee.news.inputs import list_files
from crudeoil_ee.news.source import STANDARD_INPUT
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.values import add_values


def say(remark: str) -> None:
    print(printable(remark), file=sys.stderr)


class FoundEvents:
    """The documents, with their events. The model is loaded only if some file needs it.

    Once they are read, `status` is the command's exit status.
    """

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        add_input_arguments(parser)
        add_model_arguments(parser)
        parser.epilog = "An INPUT may also be the JSON Lines that `extract` wrote."

    def __init__(self, arguments: argparse.Namespace) -> None:
        if not 0 <= arguments.min_confidence <= 1:
            raise UserError("--min-confidence must be from 0 to 1")
        self._arguments = arguments
        self._options = read_options(arguments)
        self.status = 0
        self.files = list_files(arguments.inputs, say)

    def __iter__(self) -> Iterator[Document]:
        news = []
        for file in self.files:
            if _has_events(file):
                yield from map(self._with_options, read_extracted(file))
            else:
                news.append(file)
        if news:
            yield from self._extract(news)

    def _extract(self, files: list[str]) -> Iterator[Document]:
        extractor = load_extractor(self._arguments)
        with closing(Progress(quiet=False, with_bar=sys.stderr.isatty())) as progress:
            yield from progress.counted(extractor.pipe(progress.read(files, self._options)))
        say(progress.summary(extractor.language))
        if progress.refused and not progress.documents and files == self.files:
            raise UserError("no record could be read, so nothing was written")
        self.status = 1 if progress.refused else 0

    def _with_options(self, document: Document) -> Document:
        document.drop_events_below(self._arguments.min_confidence)
        if self._options.published and not document.published:
            document.published = self._options.published
            add_values(document)
        return document


def _has_events(file: str) -> bool:
    if file == STANDARD_INPUT:
        return sys.stdin.buffer.peek().startswith(b'{"format":')  # type: ignore[union-attr]
    return is_extracted(file)
