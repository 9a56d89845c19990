"""Turns HTML and XML into paragraphs of plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lxml import etree, html

from crudeoil_ee.errors import UserError

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = {
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "ul", "ol", "table", "blockquote", "pre"),
    *("article", "section", "main", "header", "footer", "aside", "nav", "figure", "figcaption"),
    *("caption", "address", "center", "form", "para", "paragraph", *HEADINGS),
}
_UNSEEN = {"head", "script", "style", "template", "svg", "iframe", "noscript", "select", "button"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KNOWN_TAGS = html.defs.tags | _BLOCKS | _UNSEEN
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*)([\s/][^<>]*)?>|<(?=[A-Za-z/?])")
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
    root = etree.fromstring(text.encode(errors="replace"), parser)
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
        if name in _BLOCKS or element is root:
            for text in _texts("".join(pieces), blocks[-1]):
                yield Paragraph(text, blocks[-1], linked)
            pieces, linked = [], 0
            blocks.append(element) if is_start else blocks.pop()
        elif name == "a":
            links += 1 if is_start else -1
        elif name in ("td", "th"):
            pieces.append(" ")
        is_inner = is_start and element is not root
        if is_inner and (name in _UNSEEN or _is_hidden(element) or (skip and skip(element))):
            walk.skip_subtree()
        elif (is_start or element is not root) and (
            piece := element.text if is_start else element.tail
        ):
            pieces.append(piece)
            linked += len(piece.strip()) if links else 0


def text_of(root: Element) -> str:
    return "\n\n".join(paragraph.text for paragraph in paragraphs(root))


def without_tags(text: str) -> str:
    """Text with no tag in it is returned as it is. A ticker such as <CLc1> is no tag."""
    tags = list(_TAG.finditer(text))
    closed = {tag[2] for tag in tags if tag[1]}
    if not any(_is_markup(tag, closed) for tag in tags) and "<!--" not in text:
        return text
    escaped = _TAG.sub(lambda tag: tag[0] if _is_markup(tag, closed) else f"&lt;{tag[0][1:]}", text)
    # The parser may wrap loose text in a paragraph, where its line ends would count as spaces.
    return text_of(parse_html(f"<loose>{escaped}</loose>").find("body"))


def _is_markup(tag: re.Match[str], closed: set[str]) -> bool:
    name, attributes = tag[2], (tag[3] or "").strip()
    if not name:
        return False
    if name in closed or re.search(r"=\s*[\"']", attributes):
        return True
    if name in ("BR", "P"):  # after a space and a name, they are the tickers of oil companies
        return attributes != "" or tag.string[tag.start() - 1 : tag.start()] != " "
    return name in _KNOWN_TAGS and (attributes in ("", "/") or "=" in attributes)


def _is_hidden(element: Element) -> bool:
    return "hidden" in element.attrib or bool(_HIDING_STYLE.search(element.get("style", "")))


def _texts(text: str, block: Element) -> list[str]:
    """In a paragraph's tags a line end is a space. Outside any, it is the writer's own."""
    if not text or text.isspace():
        return []
    if block.tag == "pre" or (block.tag == "body" and block.find("loose") is not None):
        parts = (part.strip().splitlines() for part in _BLANK_LINE.split(text))
        return ["\n".join(" ".join(line.split()) for line in lines) for lines in parts if lines]
    return [" ".join(text.split())]
