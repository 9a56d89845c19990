"""Articles with one sentence an event, built from the words of its arguments."""

from crudeoil_ee.document import Argument, Document, Event, Span
from crudeoil_ee.values import add_values

_TYPES = {"UP": "MOVEMENT_UP_GAIN", "DOWN": "MOVEMENT_DOWN_LOSS", "CUT": "CAUSE_MOVEMENT_DOWN_LOSS"}
# keyword: the word before it, its role and its entity type
_ARGUMENTS = {
    "by": ("by", "DIFFERENCE", "QUANTITY"),
    "to": ("to", "FINAL_VALUE", "QUANTITY"),
    "volume": ("of", "VOLUME", "QUANTITY"),
    "facility": ("at", "FACILITY", "FACILITY"),
    "place": ("near", "PLACE", "LOCATION"),
    "owner": ("for", "SUPPLIER_CONSUMER", "ORGANIZATION"),
    "economy": ("for", "ITEM", "ECONOMIC_ITEM"),
    "contract": ("for", "CONTRACT_DATE", "DATE"),
    "when": ("as of", "REFERENCE_POINT", "DATE"),
    "since": ("from", "INITIAL_REFERENCE_POINT", "DATE"),
}


def event(type, words=None, **parts):
    """`parts` are arguments and fields. `words` open the sentence, and are the trigger."""
    usual = {"status": "actual", "measure": "production", "commodity": "CRUDE"}
    if words is None:
        words = "It will move" if parts.get("status") in ("forecast", "planned") else "It moved"
    return _TYPES.get(type, type), words, usual | parts


def article(published, *events, lead=""):
    document = Document(lead, f"{published} {events}", published, "news.csv")
    for type, words, parts in events:
        start, arguments = len(document.text), []
        document.text += words
        for key, (before, role, kind) in _ARGUMENTS.items():
            if key in parts:
                document.text += f" {before} {parts[key]}"
                end = len(document.text)
                arguments.append(Argument(end - len(parts[key]), end, parts[key], kind, role))
        document.text += ".\n\n"
        trigger = Span.of(document.text, start, start + len(words))
        sentence = Span.of(document.text, start, len(document.text) - 2)
        fields = {key: value for key, value in parts.items() if key not in _ARGUMENTS}
        name = f"e{len(document.events) + 1}"
        document.events.append(Event(name, type, trigger, sentence, arguments, **fields))
    add_values(document)
    return document


def cells(table, *columns):
    """Days are given as text."""
    rows = [[row[name] for name in columns] for row in table.rows]
    return [tuple(str(c) if hasattr(c, "isoformat") else c for c in row) for row in rows]
