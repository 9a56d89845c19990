"""Finds the articles in a JSON value, however a service or a script has wrapped them."""

import re
from collections.abc import Mapping
from typing import Any

from crudeoil_ee.news.column_names import meaning_of
from crudeoil_ee.news.columns import has_body, names_text, parts_named
from crudeoil_ee.news.dates import is_date_line
from crudeoil_ee.news.formats.json_stream import WRAPPERS
from crudeoil_ee.news.options import ReadOptions

_DEPTH = 4
_REFUSAL = re.compile(
    r"(?i)unauthori[sz]ed|forbidden|too many requests|invalid (api|auth)|api (key|rate)"
)
_ERROR_KEYS = ("error", "errors", "fault")


def articles_in(value: Any, options: ReadOptions, outer: Mapping[str, Any] = {}) -> list[Any]:
    """The value is mostly one article itself. `outer` is the object that holds it."""
    found = _inner_articles(value, options, _DEPTH)
    return _dated([value] if found is None else found, outer.get("date"), options)


def error_reply(fields: dict[str, Any]) -> str | None:
    """The message, if these flat fields are what a service answers in place of articles."""
    message = next((str(v) for key, v in fields.items() if key.endswith("message")), None)
    is_error = ("message" in fields and ("code" in fields or _REFUSAL.match(message or ""))) or any(
        (key.endswith("status") and value in ("error", "ERROR", "fail"))
        or (value and key.lower().partition(".")[0] in _ERROR_KEYS)
        for key, value in fields.items()
    )
    if not is_error:
        return None
    meanings = (meaning_of(key) for key in fields if key != "message")
    if any(meaning and meaning.part != "id" for meaning in meanings):
        return None
    return message or max((str(value) for value in fields.values()), key=len)


def _inner_articles(value: Any, options: ReadOptions, depth: int) -> list[Any] | None:
    """None if the value is no wrapper."""
    if not isinstance(value, dict) or not depth or has_body(value, options):
        return None
    if isinstance(value.get("columns"), list) and _all(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    is_article = _is_article(value, options)
    for key, items in value.items():
        is_wrapped = key.lower() in WRAPPERS and (_all(items, dict) or items == [])
        if is_wrapped and (not is_article or (items and names_text(items[0], options))):
            return _dated(items, value.get("date"), options)
    if rows := _rows_of_columns(value, options):
        return rows
    if is_article:
        return None
    found = [a for key, item in value.items() for a in _under(key, item, options, depth)]
    return _dated(found, value.get("date"), options) or None


def _under(key: str, item: Any, options: ReadOptions, depth: int) -> list[Any]:
    """The articles under a key, which may be their day, their topic or their id."""
    day = key if is_date_line(key) else None
    if isinstance(item, dict):
        inner = _inner_articles(item, options, depth - 1)
        if inner is None and _is_article(item, options):
            inner = [{"id": key, **item}]
        return _dated(inner or [], day, options)
    if _all(item, dict):
        inner = [a for one in item for a in _inner_articles(one, options, depth - 1) or [one]]
        is_news = isinstance(inner[0], dict) and _is_article(inner[0], options)
        return _dated(inner, day, options) if is_news else []
    if day and (isinstance(item, str) or _all(item, str)):
        return _dated([item] if isinstance(item, str) else item, day, options)
    return []


def _rows_of_columns(value: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """A table by column, as pandas writes by default."""
    members = list(value.values())
    if not (_all(members, dict) or _all(members, list)) or not names_text(value, options):
        return None
    columns = [dict(enumerate(m)) if isinstance(m, list) else m for m in members]
    if any(column.keys() != columns[0].keys() for column in columns):
        return None
    return [{k: c[row] for k, c in zip(value, columns, strict=True)} for row in columns[0]]


def _is_article(value: dict[str, Any], options: ReadOptions) -> bool:
    """Whether it has a title or text of its own, perhaps one level down: "title.rendered"."""
    names = [key for key, item in value.items() if isinstance(item, str)]
    return names_text(names, options) or names_text(_inner_names(value), options)


def _inner_names(value: dict[str, Any]) -> list[str]:
    return [
        f"{key}.{inner}"
        for key, item in value.items()
        if isinstance(item, dict)
        for inner, leaf in item.items()
        if isinstance(leaf, str)
    ]


def _dated(articles: list[Any], day: Any, options: ReadOptions) -> list[Any]:
    """Gives the day of their group to the articles that have none."""
    if not isinstance(day, str | int):
        return articles
    objects = ({"text": item} if isinstance(item, str) else item for item in articles)
    return [
        {"date": day, **item}
        if isinstance(item, dict) and "date" not in parts_named(item, options)
        else item
        for item in objects
    ]


def _all(items: Any, kind: type) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(i, kind) for i in items)
