"""What `extract` says on standard error: remarks, refusals, a progress bar and a summary."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from crudeoil_ee.errors import UserError
from crudeoil_ee.news import ReadOptions, Refusal
from crudeoil_ee.news.documents import Draft, cut_remarks
from crudeoil_ee.news.reader import MapFiles, read_drafts, without_repeats
from crudeoil_ee.news.source import Source
from crudeoil_ee.outputs.printable import say

if TYPE_CHECKING:
    from crudeoil_ee.extraction.articles import Outcome

Result = TypeVar("Result")

_BAR = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
_BAR_OF_A_PIPE = "{desc} [{elapsed}]"


class Progress:
    def __init__(self, *, quiet: bool, with_bar: bool) -> None:
        self.documents = self.events = self.refused = 0
        self.skipped_sentences = self.skipped_documents = 0
        self._quiet = quiet
        self._note_cut = cut_remarks(without_repeats(self.remark))
        # The articles that are still with the model, and how far the input was read at each.
        self._pending: deque[tuple[Draft, float | None]] = deque()
        self._refusing = Lock()  # a pipe is read on a thread of its own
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
        *,
        map_files: MapFiles,
    ) -> Iterator[Draft]:
        """The articles to extract from; refusals are reported on the way."""
        items = read_drafts(
            files,
            options,
            notify=self.remark,
            warn=self._say,
            progress=self._note_share,
            opened=opened,
            map_files=map_files,
        )
        for item in chain(passed_over, items):
            if isinstance(item, Refusal):
                self._refuse(item)
            else:
                self._pending.append((item, self._share))
                yield item

    def _note_share(self, share: float | None) -> None:
        self._share = share

    def _refuse(self, refusal: Refusal) -> None:
        with self._refusing:
            self.refused += 1
            self._say(f"refused {refusal}")

    def counted(self, outcomes: Iterable["Outcome[Result] | UserError"]) -> Iterator[Result]:
        """The results of the articles that were not refused."""
        for outcome in outcomes:
            self.count(outcome)
            if not isinstance(outcome, UserError):
                yield outcome.result

    def count(self, outcome: "Outcome[Any] | UserError") -> None:
        """Takes the outcome of each article that `read` gave, in order."""
        draft, share = self._pending.popleft()
        if isinstance(outcome, UserError):
            self._refuse(draft.refusal(outcome))
            return
        if outcome.is_cut:
            self._note_cut(draft.file)
        self.documents += 1
        self.events += outcome.events
        self.skipped_sentences += outcome.skipped
        self.skipped_documents += bool(outcome.skipped)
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
