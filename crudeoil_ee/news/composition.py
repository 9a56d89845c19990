"""Puts an article's title, lead and body together, so that each is read once."""

import re
from collections.abc import Callable

_PLACEHOLDER = re.compile(
    r"\[(?:removed|deleted)\]|#?n/a|nan|null|none|undefined|-+"
    r"|(?:only available in .{,60} plans?"
    r"|(?:please )?(?:subscribe|register|sign in|log ?in)\b.{,40} to (?:continue|keep|read|view)"
    r"|this (?:article|content|story) is .{,40}\bsubscribers"
    r"|(?:please )?enable (?:javascript|js|cookies)\b).{,150}",
    re.IGNORECASE | re.DOTALL,
)
# NewsAPI ends a text that it has cut with "… [+3429 chars]", and WordPress with "[…]".
_CUT_MARK = re.compile(r"(?:…|\.\.\.)? ?\[\+?\d+ chars\]\s*\Z| ?\[(?:…|\.\.\.)\]\s*\Z")
# "$7" of "$71.20", or "5 million bar": a figure with what may be only the start of its unit.
_ENDS_AN_AMOUNT = r"to|at|by|from|and|or|in|on|for|after|as|with|the"
_OPEN_AMOUNT = re.compile(
    r"(?<!\S)(?:\S*\d\S*(?<![%;:])(?<!\D[.,])|[$€£])"
    rf"(?: (?!(?:{_ENDS_AN_AMOUNT}) )[\w/]+){{,4}} ?\Z"
)
_CUT_FIGURE = re.compile(r"(?<!\S)\S*\d[.,]?(?:…|\.\.\.)\s*\Z")
_WORD = re.compile(r"\w+")
_END = 120  # characters in which a cut is looked for
_COMPARED_WORDS = 12


def is_placeholder(text: str) -> bool:
    """Whether a service wrote this where it had no text to give."""
    return len(text) < 300 and bool(_PLACEHOLDER.fullmatch(text.strip()))


def composed(title: str, lead: str, body: str, summary: str, on_cut: Callable[[], None]) -> str:
    """The title, the lead and the body, with a blank line between them. `summary` is used only
    where the body is missing or cut short."""
    body, is_cut = without_cut_end(body)
    if is_cut:
        on_cut()
    # In a table of metals, the column "Lead" holds a price.
    lead = without_cut_end(lead)[0].strip() if any(map(str.isalpha, lead)) else ""
    if _adds_to(summary, body) if is_cut else not body and len(summary) > len(lead):
        body = _with_opening(without_cut_end(summary)[0], body)
    return _with_title(title.strip(), _with_opening(lead, body))


def without_cut_end(text: str) -> tuple[str, bool]:
    if mark := _CUT_MARK.search(text, max(len(text) - _END, 0)):
        amount = _OPEN_AMOUNT.search(text, max(mark.start() - _END, 0), mark.start())
        return text[: (amount or mark).start()].rstrip() + "…", True
    if text.rstrip().endswith(("…", "...")) and (
        figure := _CUT_FIGURE.search(text, max(len(text) - _END, 0))
    ):
        return text[: figure.start()].rstrip() + "…", True
    return text, False


def _adds_to(summary: str, body: str) -> bool:
    """One that mostly has the body's words tells of the same events."""
    words = {word for word in _words(summary).split() if len(word) > 3}
    return 2 * len(words.intersection(_words(body).split())) < len(words)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def _with_opening(opening: str, body: str) -> str:
    if not opening or not body:
        return opening or body
    opening_words, body_words = _words(opening), _words(body[: 2 * len(opening) + 1000])
    if len(opening) > len(body) and _begins_within(body_words, opening_words, body):
        return opening
    if _begins_within(opening_words, body_words, opening):
        return body
    return f"{opening.strip()}\n\n{body}"


def _begins_within(words: str, other_words: str, text: str) -> bool:
    """Whether `other_words` holds all of `words` or, if their `text` was cut, its start."""
    if text.rstrip().endswith(("…", "...")):
        words = " ".join(words.split()[:-1][:_COMPARED_WORDS]) or words
    return f" {words} " in f" {other_words} "


def _with_title(title: str, body: str) -> str:
    """A title that the body repeats would give its events twice."""
    if not title or not body:
        return title or body
    title_words = _words(title)
    if len(body) <= 2 * len(title) and f"{title_words} ".startswith(f"{_words(body)} "):
        return title
    first_line = re.match(r"\s*([^\r\n]{,1000})", body)
    if first_line and _words(first_line[1]) == title_words:
        return body
    return f"{title}\n\n{body}"
