"""A stored sentence's labels as entities, events and links. docs/labelling.md has the form."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from crudeoil_ee.document import Argument, Document, Entity, Event, Link, Sentence, Span
from crudeoil_ee.event_types import SOURCE_ROLES
from crudeoil_ee.text.words import Offsets, span_of_words


def add_sentence(document: Document, words: Sequence[Offsets], record: dict[str, Any]) -> None:
    """`words` is where the sentence's words lie in the document. Sentences come in order."""
    span = partial(span_of_words, document.text, words)
    sentence = Span(*span(0, len(words)))
    document.sentences.append(Sentence(sentence.start, sentence.end))
    types = {(first, past): kind for first, past, kind in record["entities"]}
    document.entities += [Entity(*span(*place), kind) for place, kind in types.items()]
    ids = [f"e{len(document.events) + number + 1}" for number in range(len(record["events"]))]
    for id, labels in zip(ids, record["events"], strict=True):
        arguments = [
            Argument(*span(first, past), types[first, past], role)
            for first, past, role in labels.get("roles", ())
        ]
        status, source = labels["status"], labels.get("reported_by")
        event = Event(
            id,
            labels["type"],
            Span(*span(*labels["trigger"])),
            sentence,
            arguments,
            polarity="NEGATIVE" if status == "denied" else "POSITIVE",
            modality={"actual": "ASSERTED", "denied": None}.get(status, "OTHER"),
            intensity=labels.get("intensity", "NEUTRAL"),
            measure=labels["measure"],
            status=status,
            commodity=labels.get("commodity"),
            country=labels.get("country"),
            reported_by=_named_source(document, arguments) if source == "NAMED" else source,
            actor=labels.get("actor") or _written(arguments, "ACTOR"),
            settlement=labels.get("settlement", False),
            supply=labels.get("supply"),
        )
        document.events.append(event)
        document.links += [Link(ids[cause], id) for cause in labels.get("causes", ())]


def _written(arguments: Sequence[Argument], *roles: str) -> str | None:
    return next((" ".join(item.text.split()) for item in arguments if item.role in roles), None)


def _named_source(document: Document, arguments: Sequence[Argument]) -> str | None:
    """As this sentence names it, or else as the last one that named a source did."""
    earlier = (event.arguments for event in reversed(document.events))
    names = (_written(those, *SOURCE_ROLES) for those in (arguments, *earlier))
    return next(filter(None, names), None)
