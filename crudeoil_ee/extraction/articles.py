"""The whole work on a chunk of articles, from cleaning to rendered results. It is the same on a
thread, in a worker process and on a Ray node."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from crudeoil_ee.document import Document, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.annotator import Annotator
from crudeoil_ee.extraction.context import Context
from crudeoil_ee.extraction.streaming import chunked
from crudeoil_ee.text.alignment import write_passages
from crudeoil_ee.text.language import uncovered
from crudeoil_ee.text.passage import Passage, cut_passages
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.values import add_values

Result = TypeVar("Result")

# An article that is longer is read in parts, which spread over the cores and bound the memory.
_LONG_CHARACTERS = 100_000
_PART_CHARACTERS = 30_000
# What a document costs besides its text. It also bounds the number of documents in a chunk.
_OVERHEAD_CHARACTERS = 100


class Article(Protocol):
    """A text that is not yet cleaned, such as a `news.documents.Draft`."""

    is_cut: bool

    @property
    def characters(self) -> int: ...

    def document(self) -> Document:
        """With no labels. Raises a UserError if there is no text that can be read."""


@dataclass(slots=True)
class CleanArticle:
    """A document that needs no more cleaning."""

    given: Document
    is_cut: bool = False

    @property
    def characters(self) -> int:
        return len(self.given.text)

    def document(self) -> Document:
        return self.given


@dataclass(slots=True)
class Outcome(Generic[Result]):
    """A rendered document, with the counts that a summary needs."""

    result: Result
    events: int
    skipped: int
    is_cut: bool

    @classmethod
    def of(cls, document: Document, result: Result, *, is_cut: bool) -> Self:
        return cls(result, len(document.events), len(document.skipped), is_cut)


# A part of a long article is its passages.
Task = Article | list[Passage]
Mapper = Callable[[Any, Iterable[Task], Callable[[Task], int]], Iterator[Any]]


def is_long(article: Article) -> bool:
    return article.characters > _LONG_CHARACTERS


def size_of(task: Task) -> int:
    if isinstance(task, list):
        return _PART_CHARACTERS
    return task.characters + _OVERHEAD_CHARACTERS


@dataclass(frozen=True)
class Extraction(Generic[Result]):
    """`render` turns a finished document into what the caller wants, such as a line of JSON."""

    render: Callable[[Document], Result]
    min_confidence: float

    def stream(
        self, articles: Iterable[Article], annotator: Annotator, map_chunks: Mapper
    ) -> Iterator[Outcome[Result] | UserError]:
        """Each article's outcome, or why it has none. `map_chunks` runs `self.work`."""
        # For each task on its way: the long article that it belongs to, if any, or why that cannot
        # be read; and whether the task is its article's last.
        owners: deque[tuple[_Reading | UserError | None, bool]] = deque()

        def tasks() -> Iterator[Task]:
            for article in articles:
                if not is_long(article):
                    owners.append((None, True))
                    yield article
                    continue
                try:
                    reading = _Reading(article, annotator)
                except UserError as error:
                    owners.append((error, True))
                else:
                    for part in chunked(reading.passages, _core_characters, _PART_CHARACTERS):
                        owners.append((reading, False))
                        yield part
                    owners.append((reading, True))
                yield []  # the article's end

        for result in map_chunks(self.work, tasks(), size_of):
            owner, is_last = owners.popleft()
            if not isinstance(owner, _Reading):
                yield owner or result
            elif is_last:
                yield owner.failure or self._outcome(owner)
            elif isinstance(result, UserError):
                owner.failure = result
            else:
                owner.add(result)

    def work(
        self, annotator: Annotator, tasks: list[Task]
    ) -> list[Outcome[Result] | UserError | list[Passage]]:
        """The model is called once, on the passages of all the tasks."""
        begun: list[tuple[_Reading | UserError | None, list[Passage]]] = []
        for task in tasks:
            if isinstance(task, list):
                begun.append((None, task))
                continue
            try:
                reading = _Reading(task, annotator)
            except UserError as error:
                begun.append((error, []))
            else:
                begun.append((reading, list(reading.passages)))
        annotator.annotate([passage for _, passages in begun for passage in passages])
        results: list[Outcome[Result] | UserError | list[Passage]] = []
        for owner, passages in begun:
            if isinstance(owner, _Reading):
                owner.add(passages)
                results.append(self._outcome(owner))
            else:
                results.append(owner or passages)
        return results

    def _outcome(self, reading: "_Reading") -> Outcome[Result]:
        document = reading.document
        add_values(document)
        if self.min_confidence:
            document.drop_events_below(self.min_confidence)
        return Outcome.of(document, self.render(document), is_cut=reading.is_cut)


class _Reading:
    """An article on its way through the model. `passages` gives its blank passages, once, and
    `add` takes them back in the same order."""

    def __init__(self, article: Article, annotator: Annotator) -> None:
        self.document = article.document()
        self.is_cut = article.is_cut
        self.failure: UserError | None = None
        text = self.document.text
        self._context = Context(text, annotator.schema.facts.get("commodity", ()))
        found, sentences = find_sentences(text), []
        for span, is_foreign in zip(found, uncovered(text, found, annotator.language), strict=True):
            if is_foreign:
                self.document.skipped.append(Span.of(text, *span))
            else:
                sentences.append(span)
        self.passages = (
            passage for span in sentences for passage in cut_passages(text, span, annotator.window)
        )

    def add(self, passages: list[Passage]) -> None:
        for passage in passages:
            self._context.resolve(passage)
        write_passages(self.document, passages)


def _core_characters(passage: Passage) -> int:
    return passage.offsets[passage.core[-1]][1] - passage.offsets[passage.core[0]][0]
