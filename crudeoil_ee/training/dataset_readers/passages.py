from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from crudeoil_ee.corpora.crudeoilnews_rewrites import rewrites
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.passage import WINDOW_WORDS, Passage
from crudeoil_ee.text.pieces import plain_word


@DatasetReader.register("passages")
class PassageReader(DatasetReader):
    """Reads any labelled corpus as passages.

    A data path is a location, as for `crudeoil-ee score`, or a list of them. A list's item may
    also be an object: `location`; `share`, the part of it that the "mixture" sampler draws in each
    epoch; and `rewrites`, to read that many rounds of its rewrites in place of itself.

    # Parameters

    held_out : Locations whose sentences are left out, since stock sentences recur across articles.
    distinct : Read a sentence that repeats only once.
    with_events : Read only passages that have an event.
    window : The most words in a passage.
    """

    def __init__(
        self,
        held_out: Sequence[str] = (),
        distinct: bool = False,
        with_events: bool = False,
        window: int = WINDOW_WORDS,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._held_out, self._distinct = held_out, distinct
        self._with_events, self._window = with_events, window

    def _read(self, file_path: Any) -> Iterator[Instance]:
        parts = file_path if isinstance(file_path, list) else [str(file_path)]
        held_out = {_key(p) for name in self._held_out for p in self._passages(_load(name))}
        seen = set()
        for item in parts:
            part: Mapping[str, Any] = {"location": item} if isinstance(item, str) else item
            documents = _load(part["location"])
            passages: Iterator[Passage]
            passages = (p for p in self._passages(documents) if _key(p) not in held_out)
            if rounds := part.get("rewrites", 0):
                passages = _rewritten(documents, passages, rounds)
            for passage in passages:
                key = _key(passage)
                if key not in seen and (passage.frames or not self._with_events):
                    yield self.text_to_instance(passage, part.get("share", 1.0))
                    if self._distinct:
                        seen.add(key)

    def _passages(self, documents: Sequence[Document]) -> Iterator[Passage]:
        for document in documents:
            yield from labelled_passages(document, self._window)

    def text_to_instance(self, passage: Passage, share: float = 1.0) -> Instance:
        return Instance({"passages": MetadataField(passage), "share": MetadataField(share)})


def _load(location: str) -> list[Document]:
    try:
        return load_documents(location)
    except UserError as error:
        raise ConfigurationError(str(error)) from None


def _key(passage: Passage) -> str:
    return " ".join(map(plain_word, passage.words)).lower().removesuffix(" .")


def _rewritten(
    documents: Sequence[Document], passages: Iterator[Passage], rounds: int
) -> Iterator[Passage]:
    lemmas = {
        document.text[token.start : token.end].lower(): token.lemma.lower()
        for document in documents
        for sentence in document.sentences
        for token in sentence.tokens
        if token.lemma and token.pos.startswith("VB")
    }
    random = Random(0)
    for passage in list(passages) * rounds:
        yield from rewrites(passage, lemmas, random)
