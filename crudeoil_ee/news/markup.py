"""Turns HTML and XML into paragraphs of plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from crudeoil_ee.errors import UserError

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "ul", "ol", "table", "blockquote", "pre"),
    *("article", "section", "main", "header", "footer", "aside", "nav", "figure", "figcaption"),
    *("caption", "address", "center", "form", "para", "paragraph", *HEADINGS),
    *("details", "summary", "legend"),
}
UNSEEN = {"head", "script", "style", "template", "svg", "iframe", "noscript", "select", "button"}
HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_RAW = re.compile(
    rb"(?:<!--|<(script|style|iframe|textarea)(?=[\s/>]))(?P<closed>.*?(?(1)</\1|(?<=--)>))?"
    rb'|<\w[^<>"]*+(?:"[^"]*+"[^<>"]*+)++',  # an attribute may hold any of those
    re.DOTALL | re.IGNORECASE,
)
# A browser shows what follows these, and the parser would leave it out.
_PAGE_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_LAST_TAG = re.compile(rb"</\w+>\s*\Z")
_REPAIRS_AT_MOST = 20
_PARAGRAPH = re.compile(rb"<(?:p|h\d|div|li|td|article)[\s>]", re.IGNORECASE)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BLANK_LINE = re.compile(r"\n\s*\n")

Element = Any  # lxml has no annotations


class Paragraph(NamedTuple):
    """`block` is the innermost block element around the text; `linked` counts its characters that
    are inside links."""

    text: str
    block: Element
    linked: int


def parse_html(text: str) -> Element:
    """Always a tree, although an empty one for text with nothing in it."""
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = _PAGE_END.sub(b"", _with_ends(text.encode(errors="replace")))
    root = etree.fromstring(page, parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise UserError("its tags are nested too deeply to be read")
    return html.Element("html") if root is None else root


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def paragraphs(root: Element, skip: Callable[[Element], bool] | None = None) -> Iterator[Paragraph]:
    """The text that a reader sees, without the elements that `skip` picks."""
    pieces: list[str] = []
    blocks, links, linked = [root], 0, 0
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        name, is_start = local_name(element), event == "start"
        if name in BLOCKS or element is root:
            for text in _texts("".join(pieces), blocks[-1]):
                yield Paragraph(text, blocks[-1], linked)
            pieces, linked = [], 0
            blocks.append(element) if is_start else blocks.pop()
        elif name == "a":
            links += 1 if is_start else -1
        elif name in ("td", "th"):
            pieces.append(" ")
        is_inner = is_start and element is not root
        if is_inner and (name in UNSEEN or _is_hidden(element) or (skip and skip(element))):
            walk.skip_subtree()
        elif (is_start or element is not root) and (
            piece := element.text if is_start else element.tail
        ):
            if is_start and name == "sup" and pieces and pieces[-1][-1].isdigit():
                piece = piece.translate(_RAISED)  # a footnote's mark is no digit of the figure
            pieces.append(piece)
            linked += len(piece.strip()) if links else 0


def text_of(root: Element) -> str:
    return "\n\n".join(paragraph.text for paragraph in paragraphs(root))


def _with_ends(page: bytes) -> bytes:
    """A comment or script that is never closed would hide the rest of the page. In a page that is
    only cut short, it hides nothing."""
    parts, position = list[bytes](), 0
    for raw in _RAW.finditer(page) if _LAST_TAG.search(page[-200:]) else ():
        if raw["closed"] or not (raw[1] or raw[0] == b"<!--"):
            continue
        if len(parts) == _REPAIRS_AT_MOST:
            raise UserError("too many of its comments or scripts are never closed")
        parts.append(page[position : raw.start()])
        # A script's code is taken to run up to the next paragraph.
        end = (raw[1] and _PARAGRAPH.search(page, raw.end())) or None
        tag_end = page.find(b">", raw.end()) + 1 if raw[1] else raw.end()
        position = max(position, end.start() if end else tag_end)
    return b"".join(parts) + page[position:]


def _is_hidden(element: Element) -> bool:
    return "hidden" in element.attrib or bool(HIDING_STYLE.search(element.get("style", "")))


def _texts(text: str, block: Element) -> list[str]:
    """In a paragraph's tags a line end is a space. Outside any, it is the writer's own."""
    if not text or text.isspace():
        return []
    if block.tag == "pre" or (block.tag == "body" and block.find("loose") is not None):
        parts = (part.strip().splitlines() for part in _BLANK_LINE.split(text))
        return ["\n".join(" ".join(line.split()) for line in lines) for lines in parts if lines]
    return [" ".join(text.split())]
