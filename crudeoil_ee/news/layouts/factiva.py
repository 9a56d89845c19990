"""Factiva's exports, with field codes such as HD and PD or without them."""

import re

from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.layouts.lines import Fields, as_text, filled

_FIELDS = {
    "HD": "title",
    "LP": "lead",
    "TD": "text",
    "PD": "date",
    "ET": "time",
    "AN": "id",
    "SN": "publication",
    "BY": "byline",
    "SE": "section",
    "LA": "language",
}
_OTHER_CODES = "CLM CR WC SC ED PG VOL NGC GC CY CT RF ART CO IN NS RE IPC IPD PUB DE"
_CODES = "|".join([*_FIELDS, *_OTHER_CODES.split()])
_DATE_CODE = re.compile(r"^[ \t]*PD(\s+)", re.MULTILINE)
_END = re.compile(r"^[ \t]*Document (\w{20,})[ \t]*$", re.MULTILINE)
_WORD_COUNT = re.compile(r"[\d,.]+ words")
_TIME = re.compile(r"\d\d?:\d\d\b.{,12}")
_COPYRIGHT = re.compile(r"©|\(c\)|copyright", re.IGNORECASE)
_HEAD_LINES = 12  # after the word count


def articles(text: str) -> list[Fields]:
    if "PD" in text and (date := _DATE_CODE.search(text)):
        # Where a wider gap follows the codes, a line of the body that begins "IN " is none.
        gap = "[ \t]" if date[1] == " " else r"\t|  "
        found = _coded(re.split(rf"(?m)^[ \t]*({_CODES})(?:{gap}|[ \t]*$)", text))
        if any(
            fields.keys() >= {"title", "date"} and fields.keys() & {"lead", "id"}
            for fields in found
        ):
            return found
    if "Document " not in text:
        return []
    *parts, rest = _END.split(text)
    found = [_uncoded(part) | {"id": id} for part, id in zip(parts[::2], parts[1::2], strict=True)]
    if not any("date" in fields for fields in found):
        return []
    # After the last article is a summary of the search, unless the file was cut short.
    return [*found, last] if "date" in (last := _uncoded(rest)) else found


def _coded(parts: list[str]) -> list[Fields]:
    found: list[Fields] = []
    for code, value in zip(parts[1::2], parts[2::2], strict=True):
        name, value = _FIELDS.get(code, code), as_text(value.splitlines())
        if not found or "id" in found[-1] or (code == "HD" and name in found[-1]):
            found.append({"text": ""})
        if code == "AN":
            value = value.removeprefix("Document ").partition("\n")[0]
        found[-1][name] = value
    return found


def _uncoded(article: str) -> Fields:
    """The headline, a word count, the date, the publication and its copyright, and the body."""
    lines = article.splitlines()
    at = next((n for n, line in enumerate(lines) if _WORD_COUNT.fullmatch(line.strip())), None)
    if at is None:
        return {"text": as_text(lines)}
    above = [line for line in filled(lines[:at]) if not re.match(r"By |Page \d+ of \d+", line)]
    fields = {"title": "\n\n".join(above[-3:])}
    head = [n for n in range(at + 1, len(lines)) if lines[n].strip()][:_HEAD_LINES]
    end = at
    for n in head:
        line = lines[n].strip()
        if "date" not in fields and is_date_line(line):
            fields["date"], end = line, n
        elif "date" in fields and "publication" not in fields:
            fields["time" if _TIME.fullmatch(line) else "publication"], end = line, n
        elif line == "English" or _COPYRIGHT.search(line[:40]):
            end = n
            if line != "English":
                break
        elif len(line.split()) > 7:
            break
    return fields | {"text": as_text(lines[end + 1 :])}
