"""Reads XML whose elements are named like columns of news, as in Factiva's, Nexis's and NITF."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from lxml import etree

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import choose_columns, names_text, parts_named, record_of
from crudeoil_ee.news.markup import Element, local_name, text_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item
from crudeoil_ee.news.source import Source

# Where an empty element keeps its value: <pubDate value="…"/>, NITF's <date.issue norm="…"/>.
_VALUE_ATTRIBUTES = ("value", "norm", "id-string")
_PATHS_TRIED = 20

Path = tuple[str, ...]


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    parser = etree.XMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(source.markup().lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise UserError(f"not valid XML ({error.msg})") from error
    by_path: dict[Path, list[Element]] = defaultdict(list)
    _note_paths(root, (), by_path)
    articles = [_fields(article, options) for article in _articles(by_path, options)]
    # Stops at once if no article has an element that the user named.
    names = list(dict.fromkeys(chain.from_iterable(articles)))
    source.say(choose_columns(names, options, ask=False).describe())
    for number, fields in enumerate(articles, 1):
        try:
            yield record_of(fields, f"item {number}", options)
        except UserError as error:
            yield source.refuse(f"item {number}", str(error))


def _note_paths(element: Element, above: Path, by_path: dict[Path, list[Element]]) -> None:
    path = (*above, local_name(element))
    by_path[path].append(element)
    for child in element:
        _note_paths(child, path, by_path)


def _articles(by_path: dict[Path, list[Element]], options: ReadOptions) -> list[Element]:
    """The repeated element with the most parts of an article in it."""
    worded = [path for path in by_path if names_text(path[-1:], options)]
    titles = [path for path in worded if "title" in parts_named(path[-1:], options)]
    candidates = [by_path[_holder(path, by_path)] for path in (titles or worded)[:_PATHS_TRIED]]
    candidates = candidates or [e for e in by_path.values() if names_text(e[0].attrib, options)]
    if not candidates:  # ends in the list of its elements
        choose_columns(list(dict.fromkeys(path[-1] for path in by_path)), options)

    def rank(elements: list[Element]) -> tuple[bool, int]:
        fields = _fields(elements[0], options)
        return names_text(fields, options) and len(parts_named(fields, options)) > 1, len(elements)

    return max(candidates, key=rank)


def _holder(path: Path, by_path: dict[Path, list[Element]]) -> Path:
    """The outermost path whose elements each hold just one of those at `path`."""
    elements = by_path[path]
    while len(path) > 1 and max(Counter(e.getparent() for e in elements).values()) == 1:
        path, elements = path[:-1], [element.getparent() for element in elements]
    return path


def _fields(article: Element, options: ReadOptions) -> dict[str, str]:
    fields = {name.rpartition("}")[2]: value for name, value in article.attrib.items()}
    for element in (
        _field_elements(article, options) if len(article) or not article.text else [article]
    ):
        name = local_name(element)
        value = text_of(element) if len(element) else (element.text or "").strip()
        value = value or next(filter(None, map(element.get, _VALUE_ATTRIBUTES)), "")
        if fields.get(name) and parts_named([name], options) & {"text", "lead", "summary"}:
            fields[name] += f"\n\n{value}"
        elif not fields.get(name):
            fields[name] = value
    return fields


def _field_elements(parent: Element, options: ReadOptions) -> Iterator[Element]:
    """One that is named like a part or has paragraphs, unless it holds the title or the date."""
    for element in parent:
        own = parts_named([local_name(element)], options)
        inside = parts_named(set(map(local_name, element.iterdescendants())), options)
        is_field = own or element.find("{*}p") is not None
        if len(element) and (not is_field or (inside - own) & {"title", "date"}):
            yield from _field_elements(element, options)
        else:
            yield element
