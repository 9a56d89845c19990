"""The table that signals, series and incidents are given as."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from crudeoil_ee.market.sightings import Sighting
from crudeoil_ee.outputs.table import data_frame

if TYPE_CHECKING:
    import pandas


class Row(dict[str, Any]):
    """Cells by column. `sightings` are the events that were merged into it, earliest first, and
    `best` is the one that it quotes. `dissent` are those that give another figure."""

    def __init__(
        self,
        cells: Mapping[str, Any],
        best: Sighting,
        sightings: Iterable[Sighting],
        dissent: Iterable[Sighting] = (),
    ) -> None:
        super().__init__(cells, source=best.document.source, id=best.id, sentence=best.sentence)
        self.best = best
        self.sightings = sorted(sightings, key=Sighting.order)
        self.dissent = sorted(dissent, key=Sighting.order)


@dataclass(frozen=True)
class Table:
    """`columns` gives each column's type, and any cell may be None. `documents` counts those that
    were read, and `undated` those of them that could not be used."""

    columns: dict[str, type]
    rows: list[Any]
    documents: int
    undated: int

    def to_pandas(self) -> "pandas.DataFrame":
        return data_frame(self.columns, ([row[name] for name in self.columns] for row in self.rows))


@dataclass(frozen=True)
class Facts(Table):
    """`left_out` counts the selected sightings that are in no row, by the reason."""

    rows: list[Row]
    left_out: Counter[str]
