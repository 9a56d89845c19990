"""The way from text to events, whichever network gives the scores."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from importlib import import_module
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Protocol, Self

from crudeoil_ee import __version__
from crudeoil_ee.document import MAX_CHARACTERS, Document, Span, check_confidence
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.extraction.context import Context
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.extraction.workers import available_cores, ordered_map
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.alignment import write_passages
from crudeoil_ee.text.language import uncovered
from crudeoil_ee.text.passage import Passage, cut_passages
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import Offsets
from crudeoil_ee.values import add_values

_CHUNK_SENTENCES = 32


class Annotator(Protocol):
    """A model. `annotate` fills blank passages in place, and may be called from many threads."""

    schema: Schema
    language: str
    window: int
    fingerprint: str
    one_core_a_call: bool
    chunks_a_call: int

    def annotate(self, passages: Sequence[Passage]) -> None: ...


@dataclass(slots=True)
class _Chunk:
    """Sentences of one document. On a CPU each is read alone, so documents cannot affect each
    other even by rounding."""

    document: Document
    context: Context
    sentences: list[Offsets]
    is_last: bool

    def passages(self, window: int) -> list[Passage]:
        text = self.document.text
        return [part for span in self.sentences for part in cut_passages(text, span, window)]


class Extractor:
    """Finds events in text. One extractor can serve many threads."""

    def __init__(
        self, annotator: Annotator, *, workers: int | None = None, min_confidence: float = 0.0
    ) -> None:
        if workers is not None and workers < 1:
            raise UserError(f"workers must be at least 1, not {workers}")
        check_confidence(min_confidence)
        self._annotator = annotator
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
    ) -> Self:
        """`model` is an exported folder or an AllenNLP archive; by default, the bundled model.
        Events below `min_confidence` are left out. Only archives run on a `device` such as "cuda".
        `include_package` names the packages that register an archive's components of your own.
        """
        path = BUNDLED if model is None else Path(model)
        if not path.exists():
            raise UserError(f"there is no model at {path}")
        if path.is_file():
            # By name: the analyst's path neither needs nor imports the training package.
            with needs_extra("train", "Running an archive"):
                archives = import_module("crudeoil_ee.training.archive_annotator")
            annotator = archives.ArchiveAnnotator.load(
                path, device=device, include_package=include_package
            )
        elif device == "cpu":
            from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator

            annotator = OnnxAnnotator(path)
        else:
            raise UserError(f"an exported model runs on the CPU; for {device}, give a model.tar.gz")
        return cls(annotator, workers=workers, min_confidence=min_confidence)

    @property
    def fingerprint(self) -> str:
        """Equal for two extractors only if they give the same results."""
        identity = f"{__version__} {self.min_confidence} {self._annotator.fingerprint}"
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    def __call__(
        self, text: str, *, published: str | date | None = None, id: str | None = None
    ) -> Document:
        """`published`, an ISO day or time, is what "Tuesday" and "last week" are resolved from."""
        if isinstance(published, date):
            published = published.isoformat()
        chunks = list(self._chunks([Document(text, id, published)]))
        return next(self._run(chunks, min(self.workers, len(chunks))))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Streams one new document for each text, in order. A `Document` gives its id, date,
        source and meta to its result, and is left as it is."""
        if isinstance(texts, str):
            raise UserError("pipe takes many texts; for one, call the extractor itself")
        return self._run(self._chunks(texts), self.workers)

    def _chunks(self, texts: Iterable[str | Document]) -> Iterator[_Chunk]:
        for item in texts:
            document = _fresh_document(item)
            found = find_sentences(document.text)
            sentences = []
            for span, foreign in zip(
                found, uncovered(document.text, found, self.language), strict=True
            ):
                if foreign:
                    document.skipped.append(Span.of(document.text, *span))
                else:
                    sentences.append(span)
            context = Context(document.text)
            for start in range(0, len(sentences) or 1, _CHUNK_SENTENCES):
                end = start + _CHUNK_SENTENCES
                yield _Chunk(document, context, sentences[start:end], end >= len(sentences))

    def _read(self, chunks: list[_Chunk]) -> list[tuple[_Chunk, list[Passage]]]:
        read = [(chunk, chunk.passages(self._annotator.window)) for chunk in chunks]
        self._annotator.annotate([passage for _, passages in read for passage in passages])
        return read

    def _run(self, chunks: Iterable[_Chunk], workers: int) -> Iterator[Document]:
        rest = iter(chunks)
        tasks = iter(lambda: list(islice(rest, self._annotator.chunks_a_call)), [])
        for chunk, passages in chain.from_iterable(ordered_map(self._read, tasks, workers)):
            for passage in passages:
                chunk.context.resolve(passage)
            write_passages(chunk.document, passages)
            if chunk.is_last:
                add_values(chunk.document)
                if self.min_confidence:
                    chunk.document.drop_events_below(self.min_confidence)
                yield chunk.document


def _fresh_document(item: str | Document) -> Document:
    given = item if isinstance(item, Document) else Document(item)
    if not isinstance(given.text, str):
        raise UserError(f"a text must be a string, not {type(given.text).__name__}")
    if len(given.text) > MAX_CHARACTERS:
        raise UserError(
            f"a document may have {MAX_CHARACTERS:,} characters, and this one has "
            f"{len(given.text):,}: split it"
        )
    if given.published is not None:
        try:
            datetime.fromisoformat(given.published)
            date.fromisoformat(given.published[:10])
        except (TypeError, ValueError):
            raise UserError(
                f"published must be an ISO day or time, such as 2024-10-15, not {given.published!r}"
            ) from None
    return Document(given.text, given.id, given.published, given.source, dict(given.meta))
