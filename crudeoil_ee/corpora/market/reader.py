"""Attaches the market labels to the user's copy of the news."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.corpora.market.labels import add_sentence
from crudeoil_ee.corpora.reader import CorpusReader, Parts
from crudeoil_ee.corpora.unlabelled_news import UnlabelledNews
from crudeoil_ee.document import Document, Layer
from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import Offsets, find_words
from crudeoil_ee.values import add_values

Record = dict[str, Any]
_LAYERS: frozenset[Layer] = frozenset({"all_entities", "events", "links"})
# Batches whose names begin so were chosen where a model was unsure, and are no fair sample.
_TRAIN_ONLY = "unsure"
_PERCENT_HELD_OUT = 5  # for each of dev and test


class _Article:
    def __init__(self, document: Document) -> None:
        self.document = document
        text = document.text
        self.sentences: dict[str, list[Offsets]] = {}
        for span in find_sentences(text):
            words = find_words(text, *span)
            self.sentences.setdefault(sentence_key(text[a:b] for a, b in words), words)

    def find(self, record: Record) -> list[Offsets] | None:
        """Another copy may break its sentences elsewhere, so failing those, any run of words."""
        if record["key"] in self.sentences:
            return self.sentences[record["key"]]
        text, size = self.document.text, record["words"]
        words = [word for sentence in self.sentences.values() for word in sentence]
        runs = (words[at : at + size] for at in range(len(words) - size + 1))
        return next(
            (r for r in runs if sentence_key(text[a:b] for a, b in r) == record["key"]), None
        )


class MarketLabels(CorpusReader):
    """The split "unlabelled" is the rest of the news, without any article that is held out."""

    splits = ("train", "dev", "test", "unlabelled")

    def whole(self) -> list[Document]:
        return [document for name in self.splits[:-1] for document in self._parts.get(name, ())]

    def _read(self) -> Parts:
        held_out = set((self.path / "held-out.txt").read_text("utf-8").split())
        articles = [article for article in _news() if held_out.isdisjoint(article.sentences)]
        holding: dict[str, list[_Article]] = defaultdict(list)
        for article in articles:
            for key in article.sentences:
                holding[key].append(article)
        parts: Parts = {name: [] for name in self.splits}
        split_of: dict[_Article, str] = {}
        # Several batches may label one article, whose facts are carried from one to another.
        records_of: dict[_Article, list[Record]] = defaultdict(list)
        for file, records in self._labelled():
            records = [record for record in records if record["key"] not in held_out]
            votes = Counter(a for record in records for a in holding.get(record["key"], ()))
            if records and "text" in records[0]:
                parts["train"].append(_written(records))
            elif not votes:
                self.repairs["sentences dropped, since the news lacks their article"] += len(
                    records
                )
            else:
                article = max(votes, key=votes.__getitem__)
                is_sample = not file.name.startswith(_TRAIN_ONLY)
                split = split_of.setdefault(article, _split(records) if is_sample else "train")
                if is_sample or split == "train":
                    records_of[article] += records
        for article, records in records_of.items():
            parts[split_of[article]].append(self._attached(article, records))
        parts["unlabelled"] = [a.document for a in articles if split_of.get(a, "train") == "train"]
        return parts

    def _labelled(self) -> Iterator[tuple[Path, list[Record]]]:
        for file in sorted(
            self.path.glob("*.jsonl"), key=lambda f: (f.name.startswith(_TRAIN_ONLY), f)
        ):
            yield from ((file, orjson.loads(line)) for line in file.read_bytes().splitlines())

    def _attached(self, article: _Article, records: Sequence[Record]) -> Document:
        source = article.document
        document = Document(source.text, source.id, source.published, layers=_LAYERS)
        found = [(words, record) for record in records if (words := article.find(record))]
        if lost := len(records) - len(found):
            self.repairs["sentences dropped, since this copy of their article lacks them"] += lost
        end = 0
        for words, record in sorted(found, key=lambda pair: pair[0][0]):
            if words[0][0] >= end:
                add_sentence(document, words, record)
                end = words[-1][1]
        document.text = source.text[:end]
        add_values(document)
        return document


def _news() -> list[_Article]:
    folder = Path(Settings.from_environment().data, "news")
    if not folder.is_dir():
        raise UserError(
            f"the market labels need their articles in {folder}. docs/data.md says where to "
            "get them; then run: crudeoil-ee data fetch news --from PATH"
        )
    return _articles(folder.resolve(), folder.stat().st_mtime_ns)


# A run names several splits, and keying every sentence takes a while.
@lru_cache(maxsize=1)
def _articles(folder: Path, changed: int) -> list[_Article]:
    return [_Article(document) for document in UnlabelledNews(folder).whole()]


def _split(records: Sequence[Record]) -> str:
    place = int.from_bytes(sha256(records[0]["key"].encode()).digest()) % 100
    return {0: "dev", 1: "test"}.get(place // _PERCENT_HELD_OUT, "train")


def _written(records: Sequence[Record]) -> Document:
    document = Document("", layers=_LAYERS)
    for record in records:
        start = len(document.text)
        document.text += record["text"] + "\n\n"
        add_sentence(document, find_words(document.text, start, len(document.text)), record)
    add_values(document)
    return document
