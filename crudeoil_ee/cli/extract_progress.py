"""What `extract` says on standard error: remarks, refusals, a progress bar and a summary."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from crudeoil_ee.document import Document
from crudeoil_ee.news import ReadOptions, Refusal, read_news
from crudeoil_ee.news.source import Source
from crudeoil_ee.outputs.printable import say

_BAR = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
_BAR_OF_A_PIPE = "{desc} [{elapsed}]"


class Progress:
    def __init__(self, *, quiet: bool, with_bar: bool) -> None:
        self.documents = self.events = self.refused = 0
        self.skipped_sentences = self.skipped_documents = 0
        self._quiet = quiet
        # How far the input was read at each document that is still with the model.
        self._shares: deque[float | None] = deque()
        self._share: float | None = None
        self._bar: Any = None
        if with_bar and not quiet:
            from tqdm import tqdm

            self._bar = tqdm(total=1, leave=False, bar_format=_BAR_OF_A_PIPE, miniters=0)

    def read(
        self,
        files: Sequence[str],
        options: ReadOptions,
        passed_over: Sequence[Refusal],
        opened: Mapping[str, Source] | None = None,
    ) -> Iterator[Document]:
        """The documents to extract from; refusals are reported on the way."""
        items = read_news(
            files,
            options,
            notify=self.remark,
            warn=self._say,
            progress=self._note_share,
            opened=opened,
        )
        for item in chain(passed_over, items):
            if isinstance(item, Refusal):
                self.refused += 1
                self._say(f"refused {item}")
            else:
                self._shares.append(self._share)
                yield item

    def _note_share(self, share: float | None) -> None:
        self._share = share

    def counted(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.count(document)
            yield document

    def count(self, document: Document) -> None:
        self.documents += 1
        self.events += len(document.events)
        self.skipped_sentences += len(document.skipped)
        self.skipped_documents += bool(document.skipped)
        share = self._shares.popleft()
        if self._bar is not None:
            self._bar.bar_format = _BAR_OF_A_PIPE if share is None else _BAR
            self._bar.desc = f"{self.documents:,} documents, {self.events:,} events"
            self._bar.update(max(min(share or 0, 1) - self._bar.n, 0))

    def remark(self, text: str) -> None:
        if not self._quiet:
            self._say(text)

    def _say(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        say(text)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def summary(self, language: str) -> str:
        text = (
            f"{quantity(self.documents, 'document')} read, {quantity(self.events, 'event')} found, "
            f"{quantity(self.refused, 'record')} refused"
        )
        if self.skipped_sentences:
            text += (
                f"; {quantity(self.skipped_sentences, 'sentence')} in "
                f"{quantity(self.skipped_documents, 'document')} skipped, as not in the model's "
                f"language ({language})"
            )
        return text


def quantity(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
