"""Reads JSON and JSON Lines."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import Columns, choose_columns
from crudeoil_ee.news.extracted import is_extracted_record
from crudeoil_ee.news.formats.json_shapes import articles_in, error_reply
from crudeoil_ee.news.formats.json_stream import DECODER, TOO_DEEP, JsonStream
from crudeoil_ee.news.limits import MAX_JSON_DEPTH
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, Refusal
from crudeoil_ee.news.source import DAMAGE, Source, bounded_lines

_SAMPLE_RECORDS = 100

_Placed = tuple[str, Any]


def read(source: Source, options: ReadOptions) -> Iterator[Item]:
    encoding = options.encoding or json.detect_encoding(source.start())
    if source.is_piped_json_lines or _is_one_value_a_line(source, encoding):
        values = _lines(source, encoding, options)
    else:
        stream = JsonStream(source.text(encoding), options)
        found = (articles_in(value, options, stream.outer) for value in stream.values())
        articles = chain.from_iterable(found)
        values = ((f"item {number}", value) for number, value in enumerate(articles, 1))
    return _records((_flat(item, source) for item in values), source, options)


def _is_one_value_a_line(source: Source, encoding: str) -> bool:
    """The content decides before the suffix, since .json often holds JSON Lines."""
    head = source.head.decode(encoding, "replace").lstrip()
    lines = [line.strip() for line in head.split("\n", 3)[:3] if line.strip()]
    if not lines or lines[0] == "{" or head.startswith("["):
        return False
    if source.suffix in (".jsonl", ".ndjson"):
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
            articles = articles_in(DECODER.decode(line.lstrip("\ufeff")), options)
        except ValueError as error:
            cause = getattr(error, "msg", str(error)).removesuffix(" at")
            yield source.refuse(place, f"not valid JSON ({cause})")
        except RecursionError:
            yield source.refuse(place, TOO_DEEP)
        else:
            for item, article in enumerate(articles, 1):
                yield (f"{place}, item {item}" if len(articles) > 1 else place), article


def _flat(item: _Placed | Refusal, source: Source) -> _Placed | Refusal:
    if isinstance(item, Refusal):
        return item
    place, value = item
    if isinstance(value, str):
        return place, {"text": value}
    if not isinstance(value, dict):
        return source.refuse(place, f"an article must be an object, not {json.dumps(value)[:40]}")
    try:
        return place, fields_of(value)
    except UserError as error:
        return source.refuse(place, str(error))


def fields_of(article: dict[str, Any]) -> dict[str, Any]:
    """A nested key is named like "source.name"."""
    if _too_deep(article):
        raise UserError(TOO_DEEP)
    fields = dict(_leaves(article, ""))
    if message := error_reply(fields):
        raise UserError(f'it is no article, but a service\'s error reply: "{message[:200]}"')
    return fields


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
) -> Iterator[Item]:
    """Columns are chosen for each set of keys, as records need not all have the same."""

    @lru_cache(maxsize=256)
    def columns_of(keys: tuple[str, ...]) -> Columns:
        return choose_columns(keys, options, complete=False)

    described: Columns | None = None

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
        row = list(fields.values())
        try:
            columns = columns_of(tuple(fields)).with_unnamed_body([row], options)
        except UserError as error:
            yield source.refuse(place, str(error))
            continue
        if columns is not described:
            source.say((described := columns).describe())
        record = columns.record(row, place)
        record.is_verbatim = is_extracted_record(fields)
        yield record
    if failure:
        raise failure


def _is_readable(fields: dict[str, Any], options: ReadOptions) -> bool:
    try:
        choose_columns(list(fields), options)
    except UserError:
        return False
    return True
