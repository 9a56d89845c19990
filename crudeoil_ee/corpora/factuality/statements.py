"""Documents from corpora that label whole sentences as negated or uncertain."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from crudeoil_ee.document import PROPERTIES, Document, Event, Sentence, Span

STATEMENT = "STATEMENT"


class Statement(NamedTuple):
    """None is for what the corpus does not label."""

    text: str
    negated: bool | None = None
    uncertain: bool | None = None


def factuality(negated: bool | None, uncertain: bool | None) -> tuple[str | None, str | None]:
    """As an event's polarity and modality."""
    return (
        None if negated is None else PROPERTIES["polarity"][negated],
        None if uncertain is None else PROPERTIES["modality"][uncertain],
    )


def add_sentence(document: Document, text: str) -> Span:
    """Each is a paragraph, so that the raw text has the corpus's own sentence ends."""
    start = len(document.text) + 2 if document.text else 0
    document.text += f"\n\n{text}" if start else text
    document.sentences.append(Sentence(start, len(document.text)))
    return Span(start, len(document.text), text)


def statement_document(id: str, statements: Iterable[Statement], repairs: Counter[str]) -> Document:
    """One event a sentence, with the whole sentence as its trigger."""
    document = Document("", id, layers=frozenset({"events"}))
    for text, negated, uncertain in statements:
        if not text.strip():
            repairs["empty sentences, dropped"] += 1
            continue
        span = add_sentence(document, " ".join(text.split()))
        event_id = f"e{len(document.events) + 1}"
        labels = factuality(negated, uncertain)
        document.events.append(Event(event_id, STATEMENT, span, span, [], *labels))
    return document
