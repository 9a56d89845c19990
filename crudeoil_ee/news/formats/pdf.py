"""Reads the text of a PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.layouts import articles_in
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item
from crudeoil_ee.news.source import Source

_PAGE_NUMBER = re.compile(r"(?:Page )?\d+(?: of |/)\d+(?: ©.*)?|(?:Page )?\d{1,3}", re.IGNORECASE)
_STOP = re.compile(r"[a-z\d)]{3}[.!?][\"”’]?$")
_LABEL = re.compile(r"[\w-]+: |[•▪*-] ")
_WIDEST_LETTER = 0.7  # of the type's height, on average over a word in capitals
_MARGIN = 0.075  # of a page's height: where its running head and foot are
_HYPHEN = "\ufffe"  # PDFium joins a word that is broken over two lines, and leaves this in it
_BROKEN = re.compile(rf"\b(\w+){_HYPHEN}(\w+)")
_ENDING = re.compile(r"(?:\w{,3}[st]ion|ment|lion|rel|ing|ies|ed|er|ly|ity)s?")


class _Line(NamedTuple):
    text: str
    left: int
    right: float
    top: float
    bottom: float
    height: float
    is_in_margin: bool


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    pages, scans = [], []
    try:
        with closing(pdfium.PdfDocument(source.path)) as document:
            for number, page in enumerate(document, 1):
                with closing(page):
                    pages.append(list(_lines(page)))
                    source.unpacking.count(sum(len(line.text) for line in pages[-1]))
                    if not pages[-1] and next(page.get_objects(), None):
                        scans.append(number)
    except pdfium.PdfiumError as error:
        raise UserError(f"not a PDF that can be read ({error})") from error
    if scans and not any(pages):
        raise UserError("it holds pictures and no text; run it through OCR first")
    text = _joined(list(chain.from_iterable(_without_margins(pages))))
    yield from articles_in(text, source, options)
    for number in scans:
        yield source.refuse(f"page {number}", "it is a picture with no text")


def _lines(page: pdfium.PdfPage) -> Iterator[_Line]:
    characters, page_height = page.get_textpage(), page.get_height()
    last = characters.count_chars() - 1
    for line in re.finditer(r"\S(?:[^\r\n]*\S)?", characters.get_text_range()):
        left, bottom, _, top = characters.get_charbox(min(line.start(), last), loose=True)
        _, end, right, _ = characters.get_charbox(min(line.end() - 1, last), loose=True)
        is_in_margin = not _MARGIN < (top + bottom) / 2 / page_height < 1 - _MARGIN
        yield _Line(line[0], round(left), right, top, end, top - bottom, is_in_margin)


def _without_margins(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Leaves out page numbers, and what stands at the same place in several pages' margins."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"(?<![\d/])\d+(/\d+)?$", "", line.text), round(line.top)

    counts = Counter(shape(line) for page in pages for line in page if line.is_in_margin)

    def is_furniture(line: _Line) -> bool:
        is_repeated = counts[shape(line)] > max(1, len(pages) // 10)
        return line.is_in_margin and (is_repeated or bool(_PAGE_NUMBER.fullmatch(line.text)))

    return [[line for line in page if not is_furniture(line)] for page in pages]


def _joined(lines: list[_Line]) -> str:
    """A PDF has lines and no paragraphs. One ends where the type or the spacing changes, or where a
    line stops although the next word would have fitted."""
    pairs = list(pairwise(lines))
    wrapped = [(above, below) for above, below in pairs if below.text[0].islower()]
    gaps = [above.bottom - below.top for above, below in wrapped if above.top > below.top]
    usual_gap = median(gaps) if gaps else 0
    # The right edge of each column of running text, by its left edge.
    edges: dict[int, float] = {}
    for above, below in wrapped:
        edges[below.left] = max(edges.get(below.left, 0), above.right)

    def between(above: _Line, below: _Line) -> str:
        if re.fullmatch(r"\w-\w", above.text[-2:] + below.text[0]):
            return ""
        if below.text[0].islower():
            return " "
        is_apart = above.bottom - below.top > usual_gap + 0.3 * below.height
        if is_apart or abs(above.height - below.height) > 0.15 * below.height:
            return "\n\n"
        if below.left not in edges or _LABEL.match(below.text) or _STOP.search(above.text[-6:]):
            return "\n"
        word_width = _WIDEST_LETTER * below.height * (len(below.text.split()[0]) + 1)
        return " " if above.right + word_width > edges[below.left] else "\n\n"

    rest = (between(above, below) + below.text for above, below in pairs)
    return _with_whole_words(lines[0].text + "".join(rest)) if lines else ""


def _with_whole_words(text: str) -> str:
    """Browsers and word processors break a line only at a real hyphen, as in "state-owned", and
    typesetters anywhere. The document's other words show which this is."""
    if _HYPHEN not in text:
        return text
    words = set(re.findall(r"[\w-]+", _BROKEN.sub("", text).lower()))

    def is_one_word(broken: re.Match[str]) -> bool | None:
        left, right = broken[1], broken[2]
        if f"{left}-{right}".lower() in words or not (left[-1] + right[0]).islower():
            return False
        return True if (left + right).lower() in words or _ENDING.fullmatch(right) else None

    is_typeset = any(map(is_one_word, _BROKEN.finditer(text)))

    def joined(broken: re.Match[str]) -> str:
        verdict = is_one_word(broken)
        return broken[0].replace(
            _HYPHEN, "" if verdict or (verdict is None and is_typeset) else "-"
        )

    return _BROKEN.sub(joined, text).replace(_HYPHEN, "-")
