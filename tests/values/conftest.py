import re

import pytest

from crudeoil_ee.document import Argument, Document, Entity, Event, Span
from crudeoil_ee.values import add_values

DEFAULT_TYPES = {"ITEM": "COMMODITY", "ATTRIBUTE": "FINANCIAL_ATTRIBUTE", "DIFFERENCE": "NUMBER"}


@pytest.fixture
def labelled():
    """Makes a one-event document, with values, from "[Brent ITEM] [fell *] [2% DIFFERENCE]".

    A label may add an entity type: "[May CONTRACT_DATE:DATE]".
    """

    def build(marked, event_type="MOVEMENT_DOWN_LOSS", published=None):
        text = lead = "A first sentence. "
        arguments = []
        for plain, words, label in re.findall(r"([^[]*)(?:\[([^]]*) (\S+?)\])?", marked):
            text += plain
            place = len(text), len(text) + len(words), words
            text += words
            if label == "*":
                trigger = Span(*place)
            elif label:
                role, _, kind = label.partition(":")
                arguments.append(Argument(*place, kind or DEFAULT_TYPES[role], role))
        event = Event("e1", event_type, trigger, Span.of(text, len(lead), len(text)), arguments)
        entities = [Entity(a.start, a.end, a.text, a.type) for a in arguments]
        document = Document(text, published=published, entities=entities, events=[event])
        add_values(document)
        return document

    return build
