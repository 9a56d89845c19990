"""Finds the sentences of news text: with headlines, datelines, lists and hard-wrapped lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crudeoil_ee.text.words import URL, Offsets

_CLOSERS = "\"'’”)]"
_LINE = re.compile(r"([^\r\n\f\x85\u2028\u2029]*)(?:\r\n|[\r\n\f\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"[*•·▪–-]\s")
_STOP = re.compile(
    rf"""(?P<url>{URL})
    | [.!?]["'’”)\]]{{0,3}}(?:\s*<\S{{1,20}}>)?             # a wire's code may follow: <EIA/S>
      (?=\s+["'‘“(\[]{{0,2}}(?P<next>[^\W_]+|[$€£*•]))
    # Paragraphs run together by a scraper. "RDSa.AS" is a ticker.
    | (?<=[a-z\d][a-z\d%])[.?]["”)]?(?=“?(?:[A-Z][a-z&]|[A-Z]{{3}}|A\ |U\.S\.))
    # A link's title that runs into the text. Only its capitals show where it ends.
    | Related:(?:\s[^\sa-z]\S{{0,30}}){{4,25}}?(?=\s{{1,4}}["“]?[A-Z]\S{{0,30}}\s[a-z])
    | [。！？]+[”’）」]?""",
    re.VERBOSE,
)
_INNER_STOP = re.compile(r"[a-z]{5}\. [A-Z]")
# "LONDON (Reuters) - ", "Investing.com -- "
_DATELINE = re.compile(r"[^()]{0,40}\(\w+\) [-–—]|\w+\.com [-–—]")
_LAST_WORD = re.compile(r"[A-Za-z.]*\Z")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]")
# These look like an initial or a title: "9 mb/d.", "P&L.", "590,000 t."
_UNIT = re.compile(r"(?:[/&\d][A-Za-z]|\d\s(?:[tmblg]|mt|ft))\Z")


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_TITLES = _words("mr mrs ms dr prof sen rep gov gen lt col sgt adm st mt ft vs approx est e.g i.e")
_ABBREVIATIONS = _words(
    "jan feb mar apr jun jul aug sep sept oct nov dec no nos inc corp co ltd plc bros jr sr dept "
    "etc calif okla tex fla colo wyo mass conn mich minn ill"
)
# After "U.S." or "Inc." a capital proves nothing, unless the word is one of these.
_OPENERS = _words(
    "The A An It Its He She They We I This That These Those There But And However Meanwhile In On "
    "At For If As While When With Although Despite Also Still Elsewhere Earlier Last According"
)
_DANGLING = _words(
    "the a an of to in on at for by with from and or but as that than is are was were its their "
    "after amid against between into said has have had"
)
# Wider lines count as wrapped only if a sentence visibly runs from one to the next.
_WIDEST_WRAP = 135


def find_sentences(text: str) -> list[Offsets]:
    """Every visible character of `text` lies in exactly one of the spans."""
    sentences = []
    for start, end in _paragraphs(text):
        stops = (stop.end() for stop in _STOP.finditer(text, start, end) if _ends_sentence(stop))
        for left, right in pairwise([start, *stops, end]):
            sentence = text[left:right].lstrip()
            if sentence:
                left = right - len(sentence)
                sentences.append((left, left + len(sentence.rstrip())))
    return sentences


def _ends_sentence(stop: re.Match[str]) -> bool:
    following = stop["next"]
    if following is None:
        return stop["url"] is None
    if following[0].islower():
        return False
    if not stop[0].startswith("."):
        return True
    found = _LAST_WORD.search(stop.string, max(0, stop.start() - 12), stop.start())
    word = found[0] if found else ""
    if _UNIT.search(stop.string, max(0, stop.start() - 4), stop.start()):
        return True
    if word.lower() in _TITLES:
        return False
    if word.lower() in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return following in _OPENERS
    return True


def _paragraphs(text: str) -> Iterator[Offsets]:
    """Runs of lines that belong together."""
    block: list[tuple[Offsets, str]] = []
    for match in _LINE.finditer(text):  # always ends on an empty match
        if line := match[1].strip():
            block.append((match.span(1), line))
        elif block:
            yield from _unwrap(block)
            block = []


def _unwrap(block: list[tuple[Offsets, str]]) -> Iterator[Offsets]:
    lines = [line for _, line in block]
    full = _full_line(lines)
    start = block[0][0][0]
    for number, (((_, end), line), ((next_start, _), following)) in enumerate(pairwise(block)):
        # Wrapping is by the width of the letters as often as by their number, so leave some slack:
        # but little for the first line, which may be a headline.
        slack = 0.1 if number else 0.03
        if not _continues(line, following, full, slack):
            yield start, end
            start = next_start
    yield start, block[-1][0][1]


def _full_line(lines: list[str]) -> int | None:
    """The width at which the lines may have been wrapped; None if they were not."""
    # A headline or a long address is not wrapped with the rest, and says nothing of their width.
    body = lines[1:] if len(lines) > 2 else lines
    width = max((len(line) for line in body if " " in line), default=0)
    if any(line[0].islower() and not re.match(URL, line) for line in lines[1:]):
        return width
    if any(_INNER_STOP.search(line) and not _has_stop(line) for line in lines[:-1]):
        return width
    # A list of headlines has neither full stops nor lines that open in lower case.
    return width if width <= _WIDEST_WRAP and any(map(_has_stop, lines)) else None


def _has_stop(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith((".", "!", "?")) and not line.endswith("U.S.")


def _continues(line: str, following: str, full: int | None, slack: float) -> bool:
    last, first = line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0]
    if _BULLET.match(following) or re.match(URL, first) or re.match(URL, last):
        return False
    if first[0].islower() or last.endswith(","):
        return True
    if full is None or (_DATELINE.match(following) and last not in _DANGLING):
        return False
    is_full = len(line) + 1 + len(first) > (1 - slack) * full
    is_unwrapped = len(line) > 1.1 * full + 8
    return last in _DANGLING or (is_full and not is_unwrapped)
