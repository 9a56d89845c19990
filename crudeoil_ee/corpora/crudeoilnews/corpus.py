"""The CrudeOilNews corpus: its articles, what each has labels for, and its splits."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from crudeoil_ee.corpora.crudeoilnews.article import read_article
from crudeoil_ee.corpora.crudeoilnews.folds import FOLDS, article_fold
from crudeoil_ee.corpora.reader import CorpusReader
from crudeoil_ee.document import Document, Layer
from crudeoil_ee.errors import UserError

SPLITS = ("train", "augmented", "entities_only", "dev", "test")

_LAYERS: dict[str, frozenset[Layer]] = {
    "Gold-standard": frozenset({"events", "links", "cues"}),
    "Augmented": frozenset({"events", "links", "cues"}),
    "Gold-standard/Test Set_ADJ": frozenset({"all_entities", "events", "links"}),
    "Active Learning": frozenset({"all_entities", "events"}),
}
# Jaccard similarity of two sentences' words. On the fixed split, an augmented sentence has over
# 0.63 with the held-out one that it was made from, and under 0.38 with any other.
_NEAR_COPY_THRESHOLD = 0.5


class CrudeOilNews(CorpusReader):
    """`folder` holds `annotations/`, and may hold a `splits.json` in place of the packaged one.
    A file that the splits do not name is never read."""

    splits = SPLITS
    files = ("annotations/*/*.json", "annotations/*/*/*.json")

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        own = folder / "splits.json"
        splits = own if own.exists() else Path(__file__).with_name("splits.json")
        try:
            listed = json.loads(splits.read_bytes())
            self._names = {p: list(map(str, listed[p])) for p in SPLITS if p != "augmented"}
            self._parents = {str(k): str(v) for k, v in dict(listed["augmented_from"]).items()}
        except (ValueError, LookupError, TypeError) as error:
            raise UserError(f"{splits} does not list CrudeOilNews's splits: {error!r}") from error
        self._articles: dict[str, Document] = {}
        self._folds: dict[int, dict[str, list[str]]] = {}

    def split(self, name: str) -> list[Document]:
        """One of `SPLITS`, or the same within a cross-validation fold, as in "fold2/train".

        "augmented" holds only sentences made from an article in "train". One that is also a
        near-copy of a sentence in "dev" or "test" is left out, since articles share sentences.
        """
        match = re.fullmatch(rf"(?:fold([0-{FOLDS - 1}])/)?({'|'.join(SPLITS)})", name)
        if not match:
            raise UserError(
                f"CrudeOilNews has no split {name!r}: choose from {', '.join(SPLITS)}, each with "
                f"or without a fold, from fold0/train to fold{FOLDS - 1}/test"
            )
        names = dict(self._names)
        if match[1]:
            names |= self._fold(int(match[1]))
        if match[2] != "augmented":
            return self._read_articles(names[match[2]])
        parents = set(names["train"])
        augmented = self._read_articles(k for k, v in self._parents.items() if v in parents)
        return _without_near_copies(augmented, self._read_articles(names["dev"] + names["test"]))

    def whole(self) -> list[Document]:
        """Without the augmented near-copies."""
        return [document for part in self._names for document in self.split(part)]

    def _fold(self, fold: int) -> dict[str, list[str]]:
        if fold not in self._folds:
            labelled = sorted(self._names["train"] + self._names["dev"] + self._names["test"])
            self._folds[fold] = article_fold(self._read_articles(labelled), fold)
        return self._folds[fold]

    def _read_articles(self, names: Iterable[str]) -> list[Document]:
        return [self._articles.get(name) or self._read_article(name) for name in names]

    def _read_article(self, name: str) -> Document:
        path = self.path / "annotations" / name
        part = name.rpartition("/")[0]
        if part not in _LAYERS:
            raise UserError(f"the splits name {name}, which is in none of {', '.join(_LAYERS)}")
        if not path.is_file():
            raise UserError(f"{path} is missing: this copy of CrudeOilNews is not whole")
        document = Document("", name, layers=_LAYERS[part])
        if name in self._names["entities_only"]:
            document.layers = frozenset({"all_entities"})
        try:
            records = json.loads(path.read_bytes())
            read_article(document, records, self.repairs, has_headline=part != "Augmented")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UserError(f"{path} is not a CrudeOilNews article: {error!r}") from error
        self._articles[name] = document
        return document


def _without_near_copies(documents: list[Document], held_out: list[Document]) -> list[Document]:
    held_out_words = [words for document in held_out for words in _sentence_words(document)]
    return [
        document
        for document in documents
        if not any(
            len(words & other) > _NEAR_COPY_THRESHOLD * len(words | other)
            for words in _sentence_words(document)
            for other in held_out_words
        )
    ]


def _sentence_words(document: Document) -> list[set[str]]:
    texts = (document.text[sentence.start : sentence.end] for sentence in document.sentences)
    return [set(re.findall(r"\w+", text.lower())) for text in texts]
