"""Finds the whole body of a page's one article.

Trafilatura finds where the article is, but keeps only one part of a body that advertisements split,
and leaves out what stands between the headline and the body.
"""

import re
import warnings

from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.markup import HEADINGS, Element, Paragraph
from crudeoil_ee.news.pages.furniture import is_aside, is_furniture, is_link

_DISTINCTIVE = 40  # letters and digits that a paragraph needs to be told from a menu's entry
_HEADLINE_WITHIN = 15  # paragraphs above the body


def article_body(page: Element, seen: list[Paragraph], headline: Element | None) -> str:
    """`seen` holds all the paragraphs of the page."""
    extracted = _extracted(page)
    letters = _letters(extracted)
    lengths = {n: len(key) for n, p in enumerate(seen) if (key := _letters(p.text)) in letters}
    found = [n for n, length in lengths.items() if length >= _DISTINCTIVE]
    if 2 * sum(map(lengths.__getitem__, found)) <= len(letters):
        # It has come from a script's data, or for want of a long paragraph is all of the page.
        return _without_menus(extracted, seen, headline)
    body = _Body(seen, found, headline)
    first, last = body.extent()
    # Short paragraphs, such as the items of a list, may open or close it.
    while last + 1 in lengths and body.holds(last + 1):
        last += 1
    while first - 1 in lengths and body.holds(first - 1):
        first -= 1
    kept = [seen[n] for n in range(first, last + 1) if body.holds(n)]
    while len(kept) > 1 and kept[-1].block.tag in HEADINGS:  # of what follows the article
        kept.pop()
    return "\n\n".join(paragraph.text for paragraph in kept)


class _Body:
    """An article's place in its page. `found` numbers the paragraphs that trafilatura kept."""

    def __init__(self, seen: list[Paragraph], found: list[int], headline: Element | None) -> None:
        self._seen, self._headline = seen, headline
        articles = {n: _article_of(seen[n].block) for n in found}
        if (article := _article_of(headline)) is not None and article in articles.values():
            found = [n for n in found if article in (seen[n].block, *seen[n].block.iterancestors())]
        self._found = set(found)
        longest = seen[max(found, key=lambda n: len(seen[n].text))].block
        self._article = _article_of(longest)
        # A wrapper of the body is no furniture, whatever its class says.
        self._wrappers = {longest, *longest.iterancestors()}
        self._styles = {_style(seen[n].block) for n in found}

    def holds(self, number: int) -> bool:
        """Whether a paragraph within its extent is a part of it."""
        paragraph = self._seen[number]
        if paragraph.block is self._headline:
            return False
        if number in self._found:
            return True
        around = {paragraph.block, *paragraph.block.iterancestors()} - self._wrappers
        is_other = any(is_furniture(element) or element.tag == "article" for element in around)
        return not (is_other or is_link(paragraph) or is_date_line(paragraph.text))

    def extent(self) -> tuple[int, int]:
        """The numbers of its first and last paragraphs."""
        blocks = [paragraph.block for paragraph in self._seen]
        parts = [n for n, block in enumerate(blocks) if self._is_like_it(block) and self.holds(n)]
        first, last = min(*parts, *self._found, len(blocks)), max(*parts, *self._found, 0)
        if self._headline in blocks[:first]:
            distance = blocks[:first][::-1].index(self._headline)
            is_own = self._article is not None and _article_of(self._headline) is self._article
            first -= distance if is_own or distance <= _HEADLINE_WITHIN else 0
        return first, last

    def _is_like_it(self, block: Element) -> bool:
        if self._article is not None:
            return block.tag == "p" and _article_of(block) is self._article
        style = _style(block)
        return any(style[1:]) and style in self._styles


def _extracted(page: Element) -> str:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # nothing is downloaded
        import trafilatura

    return trafilatura.extract(page, fast=True, include_comments=False) or ""


def _without_menus(extracted: str, seen: list[Paragraph], headline: Element | None) -> str:
    own, others = set(), []
    for paragraph in seen:
        is_other = paragraph.block is headline or is_link(paragraph) or is_aside(paragraph.block)
        if is_other or is_date_line(paragraph.text):
            others.append(_letters(paragraph.text))
        else:
            own.add(_letters(paragraph.text))
    menus = "".join(others)
    lines = ((line, _letters(line)) for line in extracted.splitlines())
    return "\n\n".join(line for line, key in lines if key in own or key not in menus)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _article_of(element: Element | None) -> Element | None:
    if element is None or element.tag == "article":
        return element
    return next(element.iterancestors("article"), None)


def _style(block: Element) -> tuple[str | None, ...]:
    parent = block.getparent()
    return block.tag, block.get("class"), None if parent is None else parent.get("class")
