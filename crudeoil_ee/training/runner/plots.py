"""Draws the tables that ask for a plot."""

from collections.abc import Sequence
from pathlib import Path

from crudeoil_ee.outputs.score_plots import plot_scores
from crudeoil_ee.training.runner.results import Results
from crudeoil_ee.training.runner.tables import Table, plot_path, values


def draw_plots(tables: Sequence[Table], results: Results, folder: Path) -> None:
    """Over folds. A table's `plot` lists its panels, and a panel its columns."""
    records = results.groups().get(("", True), {})
    for table in (table for table in tables if "plot" in table):
        panels = {
            title: {
                table["columns"][column]: [
                    list(values(row["cells"][column], records).values()) for row in table["rows"]
                ]
                for column in columns
            }
            for title, columns in table["plot"]
        }
        path = folder / plot_path(table)
        path.parent.mkdir(exist_ok=True)
        plot_scores([row["title"] for row in table["rows"]], panels, path)
