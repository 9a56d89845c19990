"""The input of `report` and `signals`: news to extract from, or what `extract` wrote, or both."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing

from crudeoil_ee.cli.extract_options import (
    add_input_arguments,
    add_model_arguments,
    load_extractor,
    read_options,
    text_in,
)
from crudeoil_ee.cli.extract_progress import Progress
from crudeoil_ee.document import Document, check_confidence
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import extracted_documents, is_extracted
from crudeoil_ee.news.inputs import list_files, size_of
from crudeoil_ee.news.source import Source, open_source
from crudeoil_ee.outputs.printable import say
from crudeoil_ee.values import add_values


class FoundEvents:
    """The documents, with their events. The model is loaded only if some file needs it.

    Once they are read, `status` is the command's exit status.
    """

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        add_input_arguments(parser)
        add_model_arguments(parser)
        parser.epilog = "An INPUT may also be the JSON or JSON Lines that `extract` wrote."

    def __init__(self, arguments: argparse.Namespace) -> None:
        check_confidence(arguments.min_confidence)
        self._arguments = arguments
        self._options = read_options(arguments)
        self.status = 0
        self.files, self._passed_over = list_files(arguments.inputs)

    def __iter__(self) -> Iterator[Document]:
        documents = self._read()
        if (first := next(documents, None)) is None:
            raise UserError("no record could be read, so nothing was written")
        yield first
        yield from documents

    def _read(self) -> Iterator[Document]:
        news, pipes = [], {}
        with ExitStack() as open_pipes:
            for file in self.files:
                with ExitStack() as stack:
                    source = self._open(file, stack)
                    if source and is_extracted(source):
                        yield from map(self._with_options, extracted_documents(source))
                        continue
                    news.append(file)
                    if source and size_of(file) is None:  # a pipe cannot be read twice
                        pipes[file] = source
                        open_pipes.push(stack.pop_all())
            if news:
                yield from self._extract(news, pipes)
            elif self._passed_over:
                self.status = 1
                for refusal in self._passed_over:
                    say(f"refused {refusal}")

    def _open(self, file: str, stack: ExitStack) -> Source | None:
        try:
            return stack.enter_context(
                open_source(file, encoding=self._options.encoding, notify=say, warn=say)
            )
        except OSError:
            return None  # refused as news, with its cause

    def _extract(self, files: list[str], pipes: dict[str, Source]) -> Iterator[Document]:
        from crudeoil_ee.extraction.extractor import as_it_is

        extractor = load_extractor(self._arguments, expected_characters=text_in(files))
        with closing(Progress(quiet=False, with_bar=sys.stderr.isatty())) as progress:
            inputs = progress.read(
                files, self._options, self._passed_over, pipes, map_files=extractor.run_each
            )
            yield from progress.counted(extractor.map(as_it_is, inputs))
        say(progress.summary(extractor.language))
        self.status = 1 if progress.refused else 0

    def _with_options(self, document: Document) -> Document:
        document.drop_events_below(self._arguments.min_confidence)
        if self._options.published and not document.published:
            document.published = self._options.published
            add_values(document)
        return document
