"""The exports of Nexis, where "1 of 20 DOCUMENTS" begins an article, and of Nexis Uni, where
"End of Document" ends one."""

import re

from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.layouts.lines import Fields, as_text

_START = re.compile(r"^[ \t]*(?:\d+ of \d+ DOCUMENTS?|Document \d+ of \d+)[ \t]*$", re.MULTILINE)
_END = re.compile(r"^[ \t]*End of Document[ \t]*$", re.MULTILINE)
_LABEL = re.compile(r"\s*(byline|section|length|dateline|highlight|source):\s*(.*)", re.I | re.S)
_TRAILER = re.compile(
    r"^[ \t]*(?:(?:LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|GRAPHIC|URL):"
    r"|(?:Classification|Graphic)[ \t]*$)",
    re.MULTILINE,
)
_BODY = re.compile(r"^[ \t]*Body[ \t]*$", re.MULTILINE)
_LOAD_DATE = re.compile(r"^[ \t]*Load-Date:(.*)", re.MULTILINE | re.IGNORECASE)
_EDITION = re.compile(r".{,60}\b(?:Edition|EDITION|Final)\b.{,30}")
_HEAD_PARAGRAPHS = 12
_TITLE_LINES = 3


def articles(text: str) -> list[Fields]:
    if "End of Document" in text and _BODY.search(text):
        parts = [part for part in _END.split(text) if _BODY.search(part)]
        return [_with_load_date(_uni(part), part) for part in parts]
    if "DOCUMENT" in text or "Document 1 of" in text:
        return [_with_load_date(_classic(part), part) for part in _START.split(text)[1:]]
    return []


def _with_load_date(fields: Fields, article: str) -> Fields:
    """A monthly has no day of its own, and was out by the day that Nexis loaded it."""
    loaded = _LOAD_DATE.search(article)
    return {"date": loaded[1].strip(), **fields} if loaded else fields


def _date(line: str) -> str | None:
    """A newspaper may add its edition: "May 14, 2024 Tuesday, Late Edition"."""
    start = re.match(r".*?day\b", line)
    return next((d for d in (line, start and start[0]) if d and is_date_line(d)), None)


def _body(text: str) -> str:
    return as_text(_TRAILER.split(text, maxsplit=1)[0].splitlines())


def _labelled(paragraphs: list[str]) -> Fields:
    labels = filter(None, map(_LABEL.match, paragraphs))
    return {label[1].lower().replace("highlight", "lead"): label[2] for label in labels}


def _uni(article: str) -> Fields:
    """The headline, the publication, the date, a copyright, labelled lines, and the body."""
    head, body = _BODY.split(article, maxsplit=1)
    lines = [line.strip() for line in head.splitlines()]
    numbers = [n for n, line in enumerate(lines) if line]
    # From the end, as the first article comes after a list of them all.
    at = next((n for n in reversed(numbers) if _date(lines[n])), None)
    fields = {"text": _body(body)}
    if at is None:  # such as "May 2024", which is the last line before the labelled ones
        own = [n for n in numbers if not (_LABEL.match(lines[n]) or "Copyright" in lines[n])]
        at = own[-1] if own else 0
    else:
        fields["date"] = _date(lines[at]) or ""
    above = [n for n in numbers if n < at]
    if len(above) > 1:
        fields["publication"] = lines[above.pop()]
    title = above[-1:]
    # A long headline goes on over the lines of one paragraph.
    while title and len(title) < _TITLE_LINES and title[0] - 1 in above:
        if re.match(r"\d+\. ", lines[title[0] - 1]) or len(lines[title[0] - 1]) < 40:
            break
        title.insert(0, title[0] - 1)
    return fields | _labelled(lines[at:]) | {"title": " ".join(lines[n] for n in title)}


def _classic(article: str) -> Fields:
    """The publication, the date, the headline, labelled paragraphs, and the body."""
    parts = as_text(article.splitlines()).split("\n\n")
    head = parts[:_HEAD_PARAGRAPHS]
    dates = ((n, _date(part.partition("\n")[0])) for n, part in enumerate(head[:4]))
    at, date = next(((n, date) for n, date in dates if date), (1, None))
    labelled = [n for n, part in enumerate(head) if _LABEL.match(part)]
    start, end = (labelled[0], labelled[0]) if labelled else (at + 2, at + 2)
    while end in labelled:
        end += 1
    titles = parts[at + 1 : start]
    if len(titles) > 1 and _EDITION.fullmatch(titles[0]):
        del titles[0]
    return {
        **({"date": date} if date else {}),
        "title": "\n\n".join(" ".join(title.split()) for title in titles),
        "text": _body("\n\n".join(parts[end:])),
        "publication": " ".join(parts[:at]),
        **_labelled(parts[start:end]),
    }
