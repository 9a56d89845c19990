"""Labelled documents, written as marked-up text."""

import re

import orjson

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.values import add_values

HOSTILE = '</script><img src=x onerror="window.hacked=1"><!-- &amp; $title'

_ROLE_TYPES = {
    "ITEM": "COMMODITY",
    "ATTRIBUTE": "FINANCIAL_ATTRIBUTE",
    "DIFFERENCE": "QUANTITY",
    "FINAL_VALUE": "PRICE_UNIT",
    "REFERENCE_POINT": "DATE",
    "SUPPLIER_CONSUMER": "COUNTRY",
    "IMPOSEE": "COUNTRY",
}
_SHORT = {"UP": "MOVEMENT_UP_GAIN", "DOWN": "MOVEMENT_DOWN_LOSS"}


def sentence(marked, **properties):
    return marked, properties


def document(*sentences, published=None, id=None):
    """Each sentence is like "[Brent|ITEM] [fell|DOWN]." or `sentence(that, polarity=...)`."""
    built = Document("", id, published)
    for item in sentences:
        marked, properties = (item, {}) if isinstance(item, str) else item
        start, arguments, triggers = len(built.text), [], []
        for plain, words, label in re.findall(r"([^[]*)(?:\[([^]]*)\|(\w+)\])?", marked):
            built.text += plain + words
            place = len(built.text) - len(words), len(built.text), words
            if label in _ROLE_TYPES:
                arguments.append(Argument(*place, _ROLE_TYPES[label], label))
                built.entities.append(Entity(*place, _ROLE_TYPES[label]))
            elif label:
                triggers.append((_SHORT.get(label, label), Span(*place)))
        whole = Span.of(built.text, start, len(built.text))
        usual = {"polarity": "POSITIVE", "modality": "ASSERTED", "intensity": "NEUTRAL"}
        for kind, trigger in triggers:
            settings = usual | {"confidence": 0.99} | properties
            name = f"e{len(built.events) + 1}"
            built.events.append(Event(name, kind, trigger, whole, arguments, **settings))
        built.text += "" if marked.endswith("\n") else " "
    add_values(built)
    return built


def write_extracted(path, *documents):
    path.write_bytes(b"".join(orjson.dumps(item.to_dict()) + b"\n" for item in documents))
    return str(path)
