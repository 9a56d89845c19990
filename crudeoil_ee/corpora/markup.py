"""One sentence and its events on one line: [Eni](BUYER) will [buy](!TAKEOVER) [Adria](TARGET)."""

import re
from collections import defaultdict
from collections.abc import Sequence

from crudeoil_ee.document import Argument, Document, Event, Sentence, Span
from crudeoil_ee.errors import UserError

# The entity type of an argument that is no known entity. Markup names roles, and no entity types.
PHRASE = "PHRASE"

_TOKEN = re.compile(
    r"""\\(?P<escaped>[][(\\\#])
    | \[(?P<words>(?:\\.|[^][\\])*)\]\((?P<labels>[^][()]*)\)
    | (?P<broken>\]\(|[][(]\ *!|\]\ +\(\ *[^\W\d][\w\ :,-]*\)|\]\w+\)|\)\[|\]\{
        | \[[^][()]*[^][()\s]\([A-Z_]+\)(?![^][]*\]))""",
    re.VERBOSE,
)
_LABEL = re.compile(r"(?P<bang>!?) *(?P<name>[^\W\d_][\w -]*?) *(?:: *(?P<event>\d{1,4}))?")
_FORM = "[words](!TYPE) for a trigger or [words](ROLE) for an argument"


def parse_markup(line: str) -> Document:
    """In a line with several triggers, ROLE:2 is a role in the second one's event."""
    text, marks = _strip_marks(line)
    sentence = Span.of(text, 0, len(text))
    events: list[Event] = []
    for span, label in marks:
        if label["bang"]:
            events.append(Event(f"e{len(events) + 1}", _name(label), span, sentence))
    for span, label in marks:
        if not label["bang"]:
            argument = Argument(span.start, span.end, span.text, PHRASE, _name(label))
            _event_of(label, events).arguments.append(argument)
    return Document(text, events=events, sentences=[Sentence(0, len(text))])


def _strip_marks(line: str) -> tuple[str, list[tuple[Span, re.Match[str]]]]:
    text, done, marks = "", 0, []
    for token in _TOKEN.finditer(line):
        text, done = text + line[done : token.start()], token.end()
        if token["broken"]:
            near = line[max(0, token.start() - 20) : token.end() + 20]
            raise UserError(
                f'the mark near "{near}" is broken: write {_FORM}. Put \\ before a bracket that '
                "is only text"
            )
        if token["escaped"]:
            text += token["escaped"]
            continue
        words = re.sub(r"\\(.)", r"\1", token["words"])
        if not any(map(str.isalnum, words)):
            raise UserError(f"{token[0]} marks no word")
        start = len(text) + len(words) - len(words.lstrip())
        span, text = Span(start, start + len(words.strip()), words.strip()), text + words
        for written in token["labels"].split(","):
            if not (label := _LABEL.fullmatch(written.strip())):
                raise UserError(f'"{written.strip()}" in {token[0]} is no name: write {_FORM}')
            marks.append((span, label))
    return text + line[done:], marks


def label_name(written: str) -> str:
    return re.sub(r"[\W_]+", "_", written).strip("_").upper()


def _name(label: re.Match[str]) -> str:
    return label_name(label["name"])


def _event_of(label: re.Match[str], events: Sequence[Event]) -> Event:
    role = _name(label)
    if not events:
        raise UserError(f"{role} has no trigger. A trigger's type begins with !, as in (!{role})")
    if not label["event"] and len(events) > 1:
        raise UserError(
            f"this line has {len(events)} triggers, so say whose {role} it is: {role}:1 for the "
            f"first one's, or {role}:1, {role}:2 for both"
        )
    if not 1 <= (number := int(label["event"] or 1)) <= len(events):
        raise UserError(f"{role}:{number} names no trigger: this line has {len(events)}")
    return events[number - 1]


def write_markup(sentence: Span, events: Sequence[Event]) -> str:
    """Marks cannot nest, so one that overlaps a trigger or an earlier mark is left out."""
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)

    def mark(span: Span, label: str) -> bool:
        key = span.start, span.end
        is_inside = sentence.start <= span.start and span.end <= sentence.end
        is_free = all(key == (a, b) or b <= span.start or span.end <= a for a, b in labels)
        if fits := is_inside and is_free and any(map(str.isalnum, span.text)):
            labels[key].append(label)
        return fits

    ordered = sorted(events, key=lambda event: event.trigger.start)
    marked = [event for event in ordered if mark(event.trigger, f"!{event.type}")]
    for number, event in enumerate(marked, 1):
        for argument in event.arguments:
            mark(argument, argument.role + f":{number}" * (len(marked) > 1))

    def escaped(start: int, end: int) -> str:
        part = sentence.text[start - sentence.start : end - sentence.start]
        return re.sub(r"[][\\]|\((?= *!)|^#", r"\\\g<0>", part)

    line, done = "", sentence.start
    for (start, end), names in sorted(labels.items()):
        line += f"{escaped(done, start)}[{escaped(start, end)}]({', '.join(names)})"
        done = end
    return " ".join((line + escaped(done, sentence.end)).split())
