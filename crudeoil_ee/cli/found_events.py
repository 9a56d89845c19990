"""The input of `report` and `signals`: news to extract from, or what `extract` wrote, or both."""

import argparse
import sys
from collections.abc import Iterator
from itertools import groupby

from crudeoil_ee.cli.extract_options import (
    add_input_arguments,
    add_model_arguments,
    load_extractor,
    read_options,
)
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news import Refusal, read_news
from crudeoil_ee.news.extracted import is_extracted, read_extracted
from crudeoil_ee.news.inputs import list_files
from crudeoil_ee.news.source import STANDARD_INPUT
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.values import add_values


def say(remark: str) -> None:
    from tqdm import tqdm

    tqdm.write(printable(remark), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class FoundEvents:
    """The documents, with their events. The model is loaded only if some file needs it."""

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
        self._documents = self._refused = 0
        self.files = list_files(arguments.inputs, say)

    def __iter__(self) -> Iterator[Document]:
        from tqdm import tqdm

        with tqdm(unit=" documents", disable=None, leave=False) as bar:
            for document in self._read():
                self._documents += 1
                bar.update()
                yield document
        if self._refused and not self._documents:
            raise UserError("no record could be read, so nothing was written")

    def status(self) -> int:
        """The command's exit status."""
        if self._refused:
            say(f"{counted(self._refused, 'record')} could not be read")
        return 1 if self._refused else 0

    def _read(self) -> Iterator[Document]:
        extractor = None
        for has_events, files in groupby(self.files, _has_events):
            if has_events:
                for file in files:
                    yield from map(self._with_options, read_extracted(file))
            else:
                extractor = extractor or load_extractor(self._arguments)
                yield from extractor.pipe(self._news(list(files)))

    def _news(self, files: list[str]) -> Iterator[Document]:
        for item in read_news(files, self._options, notify=say):
            if isinstance(item, Refusal):
                self._refused += 1
                say(str(item))
            else:
                yield item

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
