"""The files of labels/teach/. A line names a sentence of the news corpus by its key, and marks its
events by word position, so the files hold none of the news's text."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from crudeoil_ee.corpora.locations import load_whole
from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.document import Argument, Document, Event, Sentence, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import find_words, span_of_words


class NewsSentence(NamedTuple):
    text: str
    article: int


def key_of(text: str) -> str:
    return sentence_key(text[start:end] for start, end in find_words(text, 0, len(text)))


def sentences_by_key(news: str) -> dict[str, NewsSentence]:
    found: dict[str, NewsSentence] = {}
    for article, document in enumerate(load_whole(news)):
        for start, end in find_sentences(document.text):
            text = " ".join(document.text[start:end].split())
            found.setdefault(key_of(text), NewsSentence(text, article))
    return found


def read_keyed(
    file: Path, split: str, sentences: Mapping[str, NewsSentence]
) -> dict[str, Document]:
    """By key. The events' type is the file's name."""
    records = [r for r in map(json.loads, file.read_bytes().splitlines()) if r["split"] == split]
    if lost := sum(record["key"] not in sentences for record in records):
        raise UserError(f"the news lacks {lost} sentences of {file}")
    name = file.stem.upper()
    return {r["key"]: _document(sentences[r["key"]].text, r["events"], name) for r in records}


def _document(text: str, records: list[dict[str, Any]], name: str) -> Document:
    words, sentence = find_words(text, 0, len(text)), Span.of(text, 0, len(text))
    span = partial(span_of_words, text, words)
    events = []
    for number, record in enumerate(records, 1):
        roles = [Argument(*span(a, b), PHRASE, role) for a, b, role in record.get("roles", ())]
        events.append(Event(f"e{number}", name, Span(*span(*record["trigger"])), sentence, roles))
    return Document(text, events=events, sentences=[Sentence(0, len(text))])
