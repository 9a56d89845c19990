from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from crudeoil_ee.corpora.crudeoilnews.augmentation import augment
from crudeoil_ee.corpora.locations import load_documents, own_schema
from crudeoil_ee.document import Document, unmarked_labels
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.context import Context
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.passage import WINDOW_WORDS, Passage, cut_passages
from crudeoil_ee.text.pieces import plain_word
from crudeoil_ee.training.dataset_readers.fields import FIELDS, PassageField


@dataclass
class Part:
    """An item of a data path.

    # Parameters

    location : As for `crudeoil-ee score`.
    share : The part of it that the "mixture" sampler draws in each epoch. It may be over 1.
    draw : In place of `share`, how many passages it draws.
    rewrites : Read this many rounds of sentences augmented from it by rule, in place of itself.
    types : Read only passages with an event of one of these types.
    examples : And only as many as give each of those types this many events.
    without : Read no passage with an event of one of these types.
    """

    location: str
    share: float = 1.0
    draw: int | None = None
    rewrites: int = 0
    types: Sequence[str] = ()
    examples: int | None = None
    without: Sequence[str] = ()

    def select(self, passages: Iterable[Passage]) -> list[Passage]:
        chosen = [
            passage
            for passage in passages
            if passage.event_types.isdisjoint(self.without)
            and not (self.types and passage.event_types.isdisjoint(self.types))
        ]
        if self.examples is None:
            return chosen
        few, seen = [], Counter[str]()
        for passage in Random(0).sample(chosen, len(chosen)):
            added = Counter(event.trigger.label for event in passage.events)
            if all(seen[label] + added[label] <= self.examples for label in self.types):
                few.append(passage)
                seen += added
        return few


@DatasetReader.register("passages")
class PassageReader(DatasetReader):
    """Reads any labelled corpus as passages. A data path is a location, or a list of locations
    and of objects with the keys of `Part`.

    # Parameters

    held_out : Locations whose sentences are left out, since stock sentences recur across articles.
    distinct : Read a sentence that repeats only once.
    with_events : Read only passages that have an event.
    merge_events : Make one event of those that share a trigger and a type.
    window : The most words in a passage.
    """

    def __init__(
        self,
        held_out: Sequence[str] = (),
        distinct: bool = False,
        with_events: bool = False,
        merge_events: bool = True,
        window: int = WINDOW_WORDS,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._held_out, self._distinct = held_out, distinct
        self._with_events, self._merge_events, self._window = with_events, merge_events, window

    def _read(self, file_path: Any) -> Iterator[Instance]:
        items = file_path if isinstance(file_path, list) else [str(file_path)]
        try:
            parts = [Part(item) if isinstance(item, str) else Part(**item) for item in items]
        except TypeError as error:
            raise ConfigurationError(f"a part of the data is wrong: {error}") from None
        try:
            yield from self._instances(parts)
        except UserError as error:
            raise ConfigurationError(str(error)) from None

    def _instances(self, parts: Sequence[Part]) -> Iterator[Instance]:
        held_out = {
            _key(p) for name in self._held_out for p in self._passages(load_documents(name))
        }
        seen = set()
        for part in parts:
            documents = load_documents(part.location)
            schema = own_schema(part.location, documents)
            marked = frozenset(schema.entity_types + schema.event_types) if schema else None
            passages = part.select(p for p in self._passages(documents) if _key(p) not in held_out)
            if part.types and not passages:
                raise UserError(f"{part.location} has no event of type {' or '.join(part.types)}")
            if part.rewrites:
                passages = list(_augmented(documents, passages, part.rewrites))
            kept, unmarked = [], unmarked_labels(documents)
            for passage in passages:
                key, passage.marked, passage.unmarked = _key(passage), marked, unmarked
                if key not in seen and (passage.events or not self._with_events):
                    kept.append(passage)
                    if self._distinct:
                        seen.add(key)
            for passage in kept:
                share = part.draw / len(kept) if part.draw else part.share
                yield self.text_to_instance(passage, share, schema)

    def _passages(self, documents: Sequence[Document]) -> Iterator[Passage]:
        for document in documents:
            context = Context(document.text)
            for passage in labelled_passages(
                document, self._window, merge_events=self._merge_events
            ):
                context.teach(passage)
                yield passage

    def text_to_instance(
        self, passage: Passage | str, share: float = 1.0, schema: Schema | None = None
    ) -> Instance:
        """`passage` may be the text of one sentence, with no labels."""
        if isinstance(passage, str):
            passages = cut_passages(passage, (0, len(passage)), self._window)
            if len(passages) != 1:
                raise UserError(
                    f"give one sentence of 1 to {self._window} words, or use a predictor"
                )
            passage = replace(passages[0], layers=frozenset())
        metadata = {"passages": passage, "share": share, "schema": schema}
        return Instance(
            {name: PassageField(name, passage) for name in FIELDS}
            | {name: MetadataField(value) for name, value in metadata.items()}
        )


def _key(passage: Passage) -> str:
    return " ".join(map(plain_word, passage.words)).lower().removesuffix(" .")


def _augmented(
    documents: Sequence[Document], passages: list[Passage], rounds: int
) -> Iterator[Passage]:
    lemmas = {
        document.text[token.start : token.end].lower(): token.lemma.lower()
        for document in documents
        for sentence in document.sentences
        for token in sentence.tokens
        if token.lemma and token.pos.startswith("VB")
    }
    random = Random(0)
    for passage in passages * rounds:
        yield from augment(passage, lemmas, random)
