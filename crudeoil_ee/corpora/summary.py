"""Counts what labelled documents hold."""

from collections import Counter
from collections.abc import Sequence

from crudeoil_ee.document import PROPERTIES, Document


def sizes(documents: Sequence[Document]) -> dict[str, int]:
    events = [event for document in documents for event in document.events]
    return {
        "documents": len(documents),
        "sentences": sum(len(document.sentences) for document in documents),
        "characters": sum(len(document.text) for document in documents),
        "entities": sum(len(document.entities) for document in documents),
        "events": len(events),
        "arguments": sum(len(event.arguments) for event in events),
        "links": sum(len(document.links) for document in documents),
        "negated": sum(event.polarity == "NEGATIVE" for event in events),
        "not asserted": sum(event.modality == "OTHER" for event in events),
        "not neutral": sum(event.intensity in ("EASED", "INTENSIFIED") for event in events),
    }


def label_counts(documents: Sequence[Document]) -> dict[str, Counter[str]]:
    """By kind of label: "entity type", "event type", "role", and each property's name."""
    events = [event for document in documents for event in document.events]
    return {
        "entity type": Counter(e.type for document in documents for e in document.entities),
        "event type": Counter(event.type for event in events),
        "role": Counter(argument.role for event in events for argument in event.arguments),
        **{name: Counter(filter(None, (getattr(e, name) for e in events))) for name in PROPERTIES},
    }
