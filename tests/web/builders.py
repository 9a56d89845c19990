"""Labelled documents, written as marked-up text."""

import re

import orjson

from crudeoil_ee.document import Argument, Document, Entity, Event, Link, Span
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
    "FACILITY": "FACILITY",
    "PLACE": "LOCATION",
    "VOLUME": "PRODUCTION_UNIT",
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


def news():
    """From a model that gives no measure or status."""
    latest = document(
        "🛢️🇮🇷 Oil 📈 today\n\n",
        "[Brent|ITEM] [rose|UP] [2%|DIFFERENCE] to [$71.20 a barrel|FINAL_VALUE].",
        sentence("[Sanctions|EMBARGO] on [Iran|IMPOSEE] grew.", intensity="INTENSIFIED"),
        sentence("[Output|ATTRIBUTE] did not [climb|UP].", polarity="NEGATIVE", confidence=0.6),
        published="2024-10-16",
    )
    latest.links.append(Link("e2", "e1", 0.8))
    cue = latest.text.index("not")
    latest.events[2].cues["polarity"] = Span.of(latest.text, cue, cue + 3)
    earlier = document(
        sentence("[WTI|ITEM] could [drop|DOWN].", modality="OTHER"),
        sentence("The [unrest|CIVIL_UNREST] has calmed.", intensity="EASED"),
        "[WTI|ITEM] [slid|DOWN].",
        published="2024-10-14T23:30:00-05:00",
    )
    return [document("[Gasoline|ITEM] [sank|DOWN]."), earlier, latest]


def fact(marked, measure, commodity="CRUDE", status="actual", **fields):
    return sentence(marked, measure=measure, commodity=commodity, status=status, **fields)


def stocks(verb, amount, source="EIA", status="actual"):
    marked = f"U.S. stocks {verb} by [{amount} barrels|DIFFERENCE] [last week|REFERENCE_POINT]."
    return fact(marked, "inventory", status=status, country="US", reported_by=source)


def market_news():
    """Two weeks of stock figures, a settlement, an outage that ends and one that does not."""
    settled = (
        "Brent [settled|LEVEL] at [$71.20 a barrel|FINAL_VALUE] on [Wednesday|REFERENCE_POINT]."
    )
    shut = "A fault [shut|OUTAGE] the [90,000 bpd|VOLUME] [Kestrel Bay refinery|FACILITY]."
    articles = {
        "2024-10-03 Refinery down": [fact(shut, "refining", country="CA")],
        "2024-10-09 Stocks swell": [
            stocks("[rose|UP]", "4.8 million"),
            fact(settled, "price", "BRENT", settlement=True),
        ],
        "2024-10-11 Refinery back": [
            fact(
                "The [Kestrel Bay refinery|FACILITY] [reopened|RESTART].", "refining", country="CA"
            )
        ],
        "2024-10-16 Stocks shrink": [
            stocks("[fell|DOWN]", "5.3 million"),
            stocks("were seen to [drop|DOWN]", "1 million", "POLL", "expected"),
            fact(
                "Iraq will not [cut|DOWN] exports by [more than 20%|DIFFERENCE].",
                *("exports", "CRUDE", "denied"),
                country="IQ",
            ),
        ],
        "2024-10-17 A second look": [
            stocks("[slid|DOWN]", "5.3 million"),
            fact(
                "Guards [halted|OUTAGE] the [Wadi Nur field|FACILITY] in [Fezzan|PLACE].",
                "production",
                country="LY",
            ),
        ],
        "2024-10-18 A slip": [stocks("[sank|DOWN]", "3.5 million")],
    }
    return [
        document(f"{name[11:]}\n\n", *sentences, published=name[:10], id=f"a{number}")
        for number, (name, sentences) in enumerate(articles.items(), 1)
    ]
