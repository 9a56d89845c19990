"""Articles under header lines, as people and their scripts write them: "Title: …" and "Date: …", a
wire's "-- " lines, or a date on a line of its own."""

import re

from crudeoil_ee.news.column_names import meaning_of
from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.layouts.lines import Fields, as_text, filled

_LABELLED = re.compile(r"[ \t]*(\w[\w ]{,25}?) ?:[ \t]*(.*)")
_OTHER_LABELS = re.compile(r"(?i)source|authors?|by|byline|publisher|category|section|tags|topic")
_RULE = re.compile(r"[ \t]*([-=_*#~—–]) ?(?:\1 ?){2,}+[ \t]*")
_DATE_WITHIN = 1000  # characters
_BARE_DATE_WITHIN = 6  # lines


def date_near_top(text: str) -> str | None:
    lines = filled(text[:_DATE_WITHIN].splitlines())
    for line in lines:
        if _part(line) == "date" and re.search(r"\d", line):
            return line.partition(":")[2].strip()
    bare = (line.removeprefix("--").strip() for line in _before_prose(lines))
    return next(filter(is_date_line, bare), None)


def articles(text: str) -> list[Fields]:
    """Empty unless there are several."""
    lines = text.split("\n")
    for starts in (_repeated_headers(lines), _after_rules(lines)):
        if len(starts) > 1:
            ends = [*starts[1:], len(lines)]
            found = [_fields(lines[start:end]) for start, end in zip(starts, ends, strict=True)]
            # What comes before the first is kept if it is more than the file's heading.
            opening = filled(lines[: starts[0]])
            is_prose = len(_before_prose(opening)) < min(len(opening), _BARE_DATE_WITHIN)
            return [_fields(lines[: starts[0]])] * is_prose + found
    return []


def _before_prose(lines: list[str]) -> list[str]:
    """A date that follows a sentence is one that the article tells of."""
    top = lines[:_BARE_DATE_WITHIN]
    sentences = (n for n, line in enumerate(top) if line.endswith(".") and line.count(" ") > 6)
    return top[: next(sentences, len(top))]


def _part(line: str) -> str | None:
    """The part of an article that a line's label names; "" for a label of something else."""
    label = _LABELLED.match(line) if ":" in line[:30] else None
    if not label:
        return None
    meaning = meaning_of(label[1])
    return meaning.part if meaning else "" if _OTHER_LABELS.fullmatch(label[1]) else None


def _repeated_headers(lines: list[str]) -> list[int]:
    """Where each header begins: labelled lines with a title, or a wire's lines with a date."""
    starts, start, parts = [], 0, set[str]()
    for number, line in enumerate([*lines, "."]):
        is_wire = line.startswith("-- ")
        part = ("wire date" if is_date_line(line[3:]) else "") if is_wire else _part(line)
        # In a list of headlines, one header follows another with no body between them.
        if parts and (part in parts & {"title", "date"} or (line.strip() and part is None)):
            starts += [start] if parts & {"title", "wire date"} else []
            parts = set()
        if part is not None:
            start = start if parts else number
            parts.add(part)
    return starts


def _after_rules(lines: list[str]) -> list[int]:
    """Where each part between rules begins, if it has a date. One without goes on from the last."""
    rules = (number for number, line in enumerate(lines) if _RULE.fullmatch(line))
    starts = sorted({0, *(rule - 1 if _is_underline(lines, rule) else rule + 1 for rule in rules)})
    ends = [*starts[1:], len(lines)]
    tops = (
        (start, lines[start : min(end, start + 40)])
        for start, end in zip(starts, ends, strict=True)
    )
    return [start for start, top in tops if len(starts) > 1 and date_near_top("\n".join(top))]


def _is_underline(lines: list[str], rule: int) -> bool:
    """Whether it stands between a headline and its date."""
    heading = lines[rule - 1].strip() if rule else ""
    below = filled(lines[rule + 1 : rule + 4])[:1]
    return heading[-1:].isalnum() and len(heading) < 150 and bool(date_near_top("".join(below)))


def _fields(lines: list[str]) -> Fields:
    fields: Fields = {}
    body: list[str] = []
    date = date_near_top("\n".join(lines[:40]))
    is_in_header = True
    for line in (line for line in lines if not _RULE.fullmatch(line)):
        part, label = _part(line), _LABELLED.match(line)
        if label and part in ("text", "summary"):
            body += ["", label[2]]
        elif not is_in_header or not line.strip():
            body.append(line)
        elif label and part is not None:
            fields.setdefault(label[1], label[2].strip())
        elif line.removeprefix("--").strip() == date:
            fields.setdefault("date", date)
        elif line.startswith("-- "):
            fields.setdefault("title", line[3:].strip())
        else:
            # A headline with no label stands above the date.
            is_in_header = date is not None and not any(date in value for value in fields.values())
            body += [line, ""] if is_in_header else [line]
    return fields | {"text": as_text(body)}
