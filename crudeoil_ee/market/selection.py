"""Turns what a user types into the values that rows are selected by."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.values.commodities import COMMODITY_NAMES, KINDS, commodity_ids
from crudeoil_ee.values.countries import country_ids
from crudeoil_ee.values.country_names import COUNTRY_NAMES

Choice = str | Iterable[str] | None


class Selection:
    """Each choice is one name or several, in any case. "" chooses the rows with an empty cell."""

    def __init__(self, choices: Mapping[str, Choice], labels: Mapping[str, Sequence[str]]) -> None:
        self._wanted = {
            column: {
                _plain(value)
                for name in ([choice] if isinstance(choice, str) else choice)
                for value in _values(column, name.strip(), labels.get(column))
            }
            for column, choice in choices.items()
            if choice is not None
        }

    def allows(self, **cells: Any) -> bool:
        return all(_plain(cells[column]) in values for column, values in self._wanted.items())


def _plain(name: str | None) -> str:
    return (name or "").casefold().replace("_", " ")


def _values(column: str, name: str, labels: Sequence[str] | None) -> Iterable[str]:
    if name and column == "commodity":
        return _commodities(name)
    if name and column == "country":
        ids = [name] if name.upper() in COUNTRY_NAMES else country_ids(name, "COUNTRY")
        if not ids:
            raise UserError(f'"{name}" is not a country; give a name or a code, such as US')
        return ids
    if labels and _plain(name) not in map(_plain, labels):
        raise UserError(f'"{name}" is not a {column}; give one of {", ".join(labels)}')
    return [name]


def _commodities(name: str) -> list[str]:
    """A commodity stands for its grades and hubs too."""
    ids = [name.upper()] if name.upper() in COMMODITY_NAMES else commodity_ids(name)
    if not ids:
        raise UserError(f'"{name}" is not a commodity; give one of {", ".join(COMMODITY_NAMES)}')
    return [kind for id in ids for kind in (id, *KINDS.get(id, ()))]
