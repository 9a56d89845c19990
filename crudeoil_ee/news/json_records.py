"""Reads JSON and JSON Lines."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import Columns, choose_columns, has_body, names_text
from crudeoil_ee.news.json_stream import DECODER, TOO_DEEP, WRAPPERS, JsonStream
from crudeoil_ee.news.limits import MAX_JSON_DEPTH
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Record, Refusal
from crudeoil_ee.news.source import DAMAGE, Source, bounded_lines

_SAMPLE_RECORDS = 100

_Placed = tuple[str, Any]


def read_json(source: Source, options: ReadOptions) -> Iterator[Record | Refusal]:
    encoding = options.encoding or json.detect_encoding(source.start())
    if source.is_piped_json_lines or _is_one_value_a_line(source, encoding):
        values = _lines(source, encoding, options)
    else:
        found = JsonStream(source.text(encoding), options).values()
        articles = chain.from_iterable(_unwrapped(value, options) for value in found)
        values = ((f"item {number}", value) for number, value in enumerate(articles, 1))
    return _records((_flat(item, source) for item in values), source, options)


def _is_one_value_a_line(source: Source, encoding: str) -> bool:
    """The content decides before the suffix, since .json often holds JSON Lines."""
    head = source.head.decode(encoding, "replace").lstrip()
    lines = [line.strip() for line in head.split("\n", 3)[:3] if line.strip()]
    if not lines or lines[0] == "{" or head.startswith("["):
        return False
    if source.plain_name.suffix.lower() in (".jsonl", ".ndjson"):
        return True
    return (
        len(lines) > 1
        and any(line[0] + line[-1] == "{}" for line in lines[:2])
        and all(not line.endswith((",", "[")) for line in lines[:2])
    )


def _lines(source: Source, encoding: str, options: ReadOptions) -> Iterator[_Placed | Refusal]:
    for number, line in enumerate(bounded_lines(source.text(encoding)), 1):
        place = f"line {number}"
        if line.isspace():
            continue
        try:
            articles = _unwrapped(DECODER.decode(line.lstrip("\ufeff")), options)
        except ValueError as error:
            cause = getattr(error, "msg", str(error)).removesuffix(" at")
            yield source.refuse(place, f"not valid JSON ({cause})")
        except RecursionError:
            yield source.refuse(place, TOO_DEEP)
        else:
            for item, article in enumerate(articles, 1):
                yield (f"{place}, item {item}" if len(articles) > 1 else place), article


def _unwrapped(value: Any, options: ReadOptions) -> list[Any]:
    """The articles in a value, which is mostly one article itself."""
    if not isinstance(value, dict) or has_body(value, options):
        return [value]
    if isinstance(value.get("columns"), list) and _all(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    lists = {key: item for key, item in value.items() if _all(item, dict)}
    is_article = names_text((k for k, item in value.items() if isinstance(item, str)), options)
    for key, items in value.items():
        is_wrapped = key.lower() in WRAPPERS and (key in lists or items == [])
        if is_wrapped and (not is_article or (items and names_text(items[0], options))):
            return items
    members = list(value.values())
    is_table = _all(members, dict) or _all(members, list)
    if is_table and names_text(value, options):  # by column, as pandas writes by default
        columns = [dict(enumerate(m)) if isinstance(m, list) else m for m in members]
        if all(column.keys() == columns[0].keys() for column in columns):
            return [{k: c[row] for k, c in zip(value, columns, strict=True)} for row in columns[0]]
    if _all(members, dict) and names_text(members[0], options):  # by id
        return [{"id": key, **article} for key, article in value.items()]
    if not is_article:
        found = [items for items in lists.values() if names_text(items[0], options)]
        return list(chain.from_iterable(found)) or [value]
    return [value]


def _all(items: Any, kind: type) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(i, kind) for i in items)


def _flat(item: _Placed | Refusal, source: Source) -> _Placed | Refusal:
    if isinstance(item, Refusal):
        return item
    place, value = item
    if isinstance(value, str):
        return place, {"text": value}
    if not isinstance(value, dict):
        return source.refuse(place, f"an article must be an object, not {json.dumps(value)[:40]}")
    if _too_deep(value):
        return source.refuse(place, TOO_DEEP)
    return place, dict(_leaves(value, ""))


def _too_deep(value: dict[str, Any]) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_JSON_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for item in chain.from_iterable(inside) if isinstance(item, dict | list)]
        if not level:
            return False
    return True


def _leaves(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, item in value.items():
        if isinstance(item, dict):
            yield from _leaves(item, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", item


def _records(
    items: Iterator[_Placed | Refusal], source: Source, options: ReadOptions
) -> Iterator[Record | Refusal]:
    """Columns are chosen for each set of keys, as records need not all have the same."""

    @lru_cache(maxsize=256)
    def columns_of(keys: tuple[str, ...]) -> Columns:
        columns = choose_columns(keys, options, complete=False)
        source.say(columns.describe())
        return columns

    sample: list[_Placed | Refusal] = []
    keys: dict[str, Any] = {}
    failure = None
    try:
        for item in islice(items, _SAMPLE_RECORDS):
            sample.append(item)
            if isinstance(item, Refusal):
                continue
            # One good record is enough: "text" in some and "body" in others is not ambiguous.
            if _is_readable(item[1], options):
                keys = {}
                break
            keys |= item[1]
    except (UserError, *DAMAGE) as error:  # the articles before the damage are still good
        failure = error
    if keys:  # stops at once if no record can be read, or if none has a key that the user named
        choose_columns(list(keys), options)
    for item in chain(sample, items):
        if isinstance(item, Refusal):
            yield item
            continue
        place, fields = item
        try:
            yield columns_of(tuple(fields)).record(list(fields.values()), place)
        except UserError as error:
            yield source.refuse(place, str(error))
    if failure:
        raise failure


def _is_readable(fields: dict[str, Any], options: ReadOptions) -> bool:
    try:
        choose_columns(list(fields), options)
    except UserError:
        return False
    return True
