"""Removes tags from a field that may be HTML, plain text, or a broken mix of both.

An HTML parser takes nearly every "<" for markup, and lets an element that is never closed hide all
that follows. So it is given only what is surely a tag, and the rest is escaped.
"""

import re
from collections import defaultdict
from html import escape
from html.entities import html5

from lxml import html

from crudeoil_ee.news.markup import BLOCKS, HEADINGS, HIDING_STYLE, UNSEEN, parse_html, text_of

_VALUE = r"""\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>"'][^\s<>]*+)"""
_FLAG = (
    r"(?i:allowfullscreen|alt|async|autoplay|checked|compact|controls|crossorigin|data-[\w-]+|defer"
    r"|disabled|download|hidden|itemscope|loop|muted|noshade|nowrap|open|selected)"
)
_MARKUP = re.compile(
    r"(?P<unseen><!--(?:-?>|(?:(?!<!--(?!>)).)*?-->)"
    r"|<(?i:!doctype |\?xml|!\[if |!\[endif)[^<>]*>)"
    r"|<(?P<end>/?)(?P<name>[A-Za-z][\w:-]*+)"
    # Words that are no attributes make it prose, as in "a<b and c>d", unless a quote is open.
    rf"""(?P<attributes>(?:(?:\s++|(?<=["']))(?:[\w:.-]++{_VALUE}|{_FLAG})){{,50}}+"""
    r"""|\s[^<>=]*+=\s*+\\?["'“”][^<>]*+)\s*+(?P<empty>/?)>""",
    re.DOTALL,
)
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)
# A parser would also find "&reg" in "supply&regulation".
_ENTITY = re.compile(r"(&(?:#\d+;?|#[xX][\da-fA-F]+;?|\w+;|(?:nbsp|amp|quot)\b(?!=)))")
# Alone, any other name may be a word in brackets, such as <source>.
_USUAL = {"p", "br", "hr", "li", "div", "span", "b", "i", "em", "strong", "html", *HEADINGS}
# The parser would stop at these, or take all that follows for their raw text.
_FRAMES = {"html", "head", "body", "frameset", "plaintext", "xmp", "textarea", "noframes"}
_FRAMES |= {"title", "noembed"}
_KNOWN = html.defs.tags | BLOCKS | UNSEEN | _FRAMES

_Tag = re.Match[str]


def without_tags(text: str) -> str:
    """Text with no tag in it is returned as it is. A ticker such as <CLc1> is no tag."""
    text = _CDATA.sub(r"\1", text)
    found = list(_MARKUP.finditer(text))
    closed = {tag["name"] for tag in found if tag["end"]}
    tags = [tag for tag in found if _is_markup(tag, closed)]
    if not any(_is_sure(tag, closed) for tag in tags):
        return text
    ends, parts, position = _ends(tags), [], 0
    for tag in tags:
        if tag.start() < position:
            continue
        parts.append(_escaped(text[position : tag.start()]))
        name = (tag["name"] or "").lower()
        if tag.start() in ends and _is_unseen(name, tag["attributes"]):
            position = ends[tag.start()]
            parts.append("<br>" * (name in BLOCKS))
            continue
        if name in _FRAMES:
            parts.append("<br>")
        elif name and name not in UNSEEN:
            # Two of XML's own elements in a row are two fields, not one word.
            is_next_field = name not in _KNOWN and not tag["end"] and tag.start() == position
            parts.append(f"{' ' * is_next_field}<{tag['end']}{name}{tag['empty']}>")
        position = tag.end()
    parts.append(_escaped(text[position:]))
    # The parser may wrap loose text in a paragraph, where its line ends would count as spaces.
    return text_of(parse_html(f"<loose>{''.join(parts)}</loose>").find("body"))


def _is_markup(tag: _Tag, closed: set[str]) -> bool:
    name, attributes = tag["name"], tag["attributes"]
    if not name or name in closed or re.search(r"=\s*[\"']", attributes):
        return True
    if name in ("BR", "P"):  # after a space and a name, they are the tickers of oil companies
        return bool(attributes or tag["empty"]) or tag.string[tag.start() - 1 : tag.start()] != " "
    return name in _KNOWN or (bool(attributes) and name.lower() in _KNOWN)


def _is_sure(tag: _Tag, closed: set[str]) -> bool:
    name = tag["name"]
    return bool(
        not name or name in closed or tag["attributes"] or tag["empty"] or name.lower() in _USUAL
    )


def _ends(tags: list[_Tag]) -> dict[int, int]:
    """Where each element that is closed ends, by where it starts."""
    ends: dict[int, int] = {}
    opened: dict[str, list[int]] = defaultdict(list)
    for tag in tags:
        name = (tag["name"] or "").lower()
        if tag["end"] and opened[name]:
            ends[opened[name].pop()] = tag.end()
        elif name and not tag["end"] and not tag["empty"]:
            is_quoted = tag.string[tag.start() - 1 : tag.start()] in ("'", '"')
            if not (name == "script" and opened[name] and is_quoted):  # one that a script writes
                opened[name].append(tag.start())
    return ends


def _is_unseen(name: str, attributes: str) -> bool:
    if name in UNSEEN - _FRAMES or HIDING_STYLE.search(attributes):
        return True
    return "hidden" in re.sub(_VALUE, "", " ".join(attributes.lower().split())).split()


def _escaped(text: str) -> str:
    parts = _ENTITY.split(text)
    return "".join(
        part if index % 2 and _is_entity(part) else escape(part, quote=False)
        for index, part in enumerate(parts)
    )


def _is_entity(written: str) -> bool:
    return written[1] == "#" or written[1:] in html5
