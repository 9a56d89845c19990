"""The way from text to events, whichever network gives the scores."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from crudeoil_ee import __version__
from crudeoil_ee.document import MAX_CHARACTERS, Document, check_confidence
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.extraction.annotator import Annotator
from crudeoil_ee.extraction.process import WorkerDied
from crudeoil_ee.extraction.workers import (
    Item,
    Processes,
    Result,
    Work,
    available_cores,
    map_chunks,
)

# What needs NumPy is imported where it is used, so that worker processes can start before it.
if TYPE_CHECKING:
    from crudeoil_ee.extraction.articles import Article, Outcome

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Extractor:
    """Finds events in text. One extractor can serve many threads."""

    def __init__(
        self,
        annotator: Annotator,
        *,
        workers: int | None = None,
        min_confidence: float = 0.0,
        processes: Processes | None = None,
    ) -> None:
        """Without `processes`, which hold copies of the annotator, the workers are threads."""
        _check_options(workers, min_confidence)
        self.annotator = annotator
        self.processes = processes
        self.schema = annotator.schema
        self.language = annotator.language
        self.workers = workers or (available_cores() if annotator.one_core_a_call else 1)
        self.min_confidence = min_confidence

    @classmethod
    def load(
        cls,
        model: str | PathLike[str] | None = None,
        *,
        workers: int | None = None,
        min_confidence: float = 0.0,
        device: str = "cpu",
        include_package: Sequence[str] = (),
        expected_characters: int = 0,
    ) -> Self:
        """`model` is an exported folder or an AllenNLP archive; by default, the bundled model.
        Events below `min_confidence` are left out. Only archives run on a `device` such as "cuda".
        `include_package` names the packages that register an archive's components of your own.
        Worker processes start once enough text has come, or now if enough is expected.
        """
        _check_options(workers, min_confidence)
        path = None if model is None else Path(model)
        processes = None
        if path and not path.exists():
            raise UserError(f"there is no model at {path}")
        if path and path.is_file():
            # By name: the analyst's path neither needs nor imports the training package.
            with needs_extra("train", "Running an archive"):
                archives = import_module("crudeoil_ee.training.archive_annotator")
            annotator = archives.ArchiveAnnotator.load(
                path, device=device, include_package=include_package
            )
        elif device == "cpu":
            workers = workers or available_cores()
            if workers > 1:
                processes = Processes(partial(_load_folder, path and path.absolute()), workers)
                processes.expect(expected_characters)
            annotator = _load_folder(path)
        else:
            raise UserError(f"an exported model runs on the CPU; for {device}, give a model.tar.gz")
        return cls(annotator, workers=workers, min_confidence=min_confidence, processes=processes)

    @property
    def fingerprint(self) -> str:
        """Equal for two extractors only if they give the same results."""
        identity = f"{__version__} {self.min_confidence} {self.annotator.fingerprint}"
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    def __call__(
        self,
        text: str,
        *,
        published: str | date | None = None,
        id: str | None = None,
        clean: bool = True,
    ) -> Document:
        """`published`, an ISO day or time, is what "Tuesday" and "last week" are resolved from.

        The text is cleaned of markup as the command cleans it, and offsets count the characters of
        the result's `text`. With `clean=False`, that is exactly the text that was given.
        """
        from crudeoil_ee.extraction.articles import Extraction, is_long

        article = _given_text(text, published, clean)
        outcome: Any
        if is_long(article):
            [outcome] = self.map(as_it_is, [article])
        else:  # handing it to another thread would only delay it
            [outcome] = Extraction(as_it_is, self.min_confidence).work(self.annotator, [article])
        if isinstance(outcome, UserError):
            raise outcome
        outcome.result.id = id
        return outcome.result

    def pipe(self, texts: Iterable[str | Document], *, clean: bool = True) -> Iterator[Document]:
        """Streams one new document for each text, in order, cleaned as by a call. A `Document`
        gives its id, date, source and meta to its result, and is left as it is. One that has
        labels is never cleaned, so that they can be compared with the result's."""
        if isinstance(texts, str):
            raise UserError("pipe takes many texts; for one, call the extractor itself")
        return self._pipe(texts, clean)

    def _pipe(self, texts: Iterable[str | Document], clean: bool) -> Iterator[Document]:
        # These stay in this process, as they may hold anything.
        details: deque[Document] = deque()

        def articles() -> Iterator[_GivenText]:
            for number, item in enumerate(texts, 1):
                given = item if isinstance(item, Document) else Document(item)
                details.append(Document("", given.id, None, given.source, dict(given.meta)))
                has_labels = bool(given.entities or given.events or given.sentences)
                try:
                    article = _given_text(given.text, given.published, clean and not has_labels)
                except UserError as error:
                    raise UserError(f"text {number}: {error}") from None
                yield article

        # On one core, batches gain too little to hold back the results of a live stream.
        is_alone = self.workers == 1 and self.annotator.one_core_a_call
        runs: Iterable[Iterable[_GivenText]] = [articles()]
        if is_alone and not isinstance(texts, Sized):
            runs = ([article] for article in articles())
        outcomes = chain.from_iterable(self.map(as_it_is, run) for run in runs)
        for number, outcome in enumerate(outcomes, 1):
            if isinstance(outcome, UserError):
                raise UserError(f"text {number}: {outcome}") from outcome
            found, given = outcome.result, details.popleft()
            found.id, found.source, found.meta = given.id, given.source, given.meta
            yield found

    def map(
        self,
        render: Callable[[Document], Result],
        articles: Iterable["Article"],
        *,
        queue: bool = True,
    ) -> Iterator["Outcome[Result] | UserError"]:
        """For each article in order, what `render` makes of its document, or why it has none.
        `render` runs in the workers, so it must be picklable. With `queue=False` the work never
        waits for another call's, and is done in this process when no worker is free."""
        from crudeoil_ee.extraction.articles import Extraction, is_long

        # For one task, starting a thread would only cost time.
        is_one = isinstance(articles, Sequence) and len(articles) == 1 and not is_long(articles[0])
        in_workers = partial(self._in_workers, threads=1 if is_one else self.workers, queue=queue)
        return Extraction(render, self.min_confidence).stream(articles, self.annotator, in_workers)

    def run_each(
        self, function: Callable[[Item], Result], items: Iterable[Item], size: Callable[[Item], int]
    ) -> Iterator[Result | WorkerDied]:
        """Lends the workers to work that needs no model, as `workers.map_chunks` describes."""
        return self._in_workers(
            partial(_each, function), items, size, threads=self.workers, queue=True
        )

    def _in_workers(
        self,
        work: Work[Item, Result],
        items: Iterable[Item],
        size: Callable[[Item], int],
        *,
        threads: int,
        queue: bool,
    ) -> Iterator[Result | WorkerDied]:
        return map_chunks(
            work,
            items,
            size,
            annotator=self.annotator,
            threads=threads,
            processes=self.processes,
            queue=queue,
        )


def as_it_is(document: Document) -> Document:
    return document


def _each(function: Callable[[Item], Result], _: Annotator, items: list[Item]) -> list[Result]:
    return list(map(function, items))


def _check_options(workers: int | None, min_confidence: float) -> None:
    if workers is not None and workers < 1:
        raise UserError(f"workers must be at least 1, not {workers}")
    check_confidence(min_confidence)


def _load_folder(folder: Path | None) -> Annotator:
    from crudeoil_ee.extraction.model_folder import BUNDLED
    from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator

    return OnnxAnnotator(folder or BUNDLED)


def _given_text(text: str, published: str | date | None, clean: bool) -> "_GivenText":
    if not isinstance(text, str):
        raise UserError(f"a text must be a string, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise UserError(
            f"a document may have {MAX_CHARACTERS:,} characters, and this one has "
            f"{len(text):,}: split it"
        )
    if isinstance(published, date):
        published = published.isoformat()
    if published is not None:
        try:
            datetime.fromisoformat(published)
            date.fromisoformat(published[:10])
        except (TypeError, ValueError):
            raise UserError(
                f"published must be an ISO day or time, such as 2024-10-15, not {published!r}"
            ) from None
    # A subclass of str, such as a parser's, may not be picklable.
    return _GivenText(str(text), published and str(published), clean)


@dataclass(slots=True)
class _GivenText:
    """Unlike a file's record, it gives a document even if it is blank."""

    text: str
    published: str | None
    clean: bool
    is_cut: bool = False

    @property
    def characters(self) -> int:
        return len(self.text)

    def document(self) -> Document:
        from crudeoil_ee.news.cleaning import cleaned
        from crudeoil_ee.news.composition import without_cut_end

        text = self.text
        if self.clean:
            text, self.is_cut = without_cut_end(cleaned(_HALF_CHARACTER.sub("\ufffd", text)))
        return Document(text, published=self.published)
