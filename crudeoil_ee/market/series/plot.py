"""Draws series, one to a panel."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crudeoil_ee.market.groups import grouped
from crudeoil_ee.market.plot_style import DOWN, QUIET, STYLE, UP, show_dates
from crudeoil_ee.market.series.readings import PREDICTIONS, Series
from crudeoil_ee.market.table import Facts, Row

PANELS = 6


def plot_series(facts: Facts, path: Path, *, format: str) -> None:
    """Of more series than PANELS, those with the most rows."""
    series = grouped(facts.rows, _title)
    titles = sorted(series, key=lambda title: -len(series[title]))[:PANELS]
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10, 1 + 1.8 * len(titles)), dpi=130, layout="constrained")
        panels = figure.subplots(len(titles), squeeze=False)[:, 0]
        for axes, title in zip(panels, titles, strict=True):
            _draw(axes, series[title])
            axes.set_title(title, parse_math=False)
        if len(series) > PANELS:
            figure.supxlabel(f"The {PANELS} longest of {len(series):,} series", color=QUIET, size=9)
        figure.savefig(path, format=format)


def _title(row: Row) -> str:
    parts = [row[name] for name in Series._fields if row[name] not in (None, "actual")]
    title = ", ".join(parts) + (f" ({row['unit']})" if row["unit"] else "")
    first, last = row["from"], row["to"]
    if row["status"] in PREDICTIONS:
        return f"{title} for {first} to {last}, by the day of the report"
    return (
        f"{title}, over {days} days"
        if (days := (last - first).days + 1) > 31
        else title + (", monthly" if days >= 28 else ", weekly" if days == 7 else "")
    )


def _draw(axes: Axes, rows: list[Row]) -> None:
    is_prediction = rows[0]["status"] in PREDICTIONS
    days: Any = [row.best.article.day if is_prediction else row["to"] for row in rows]
    values = [row["value"] for row in rows]
    if rows[0]["kind"].startswith("change") and not is_prediction:
        width = 0.7 * ((rows[0]["to"] - rows[0]["from"]).days + 1)
        axes.bar(days, values, width, color=UP)
        axes.axhline(0, color=QUIET, linewidth=0.6)
    else:
        style = "steps-post" if is_prediction else "default"
        axes.plot(days, values, ".-", color=UP, linewidth=1, markersize=4, drawstyle=style)
    polls = [(row["to"], row["consensus"]) for row in rows if row["consensus"] is not None]
    if polls:
        axes.plot(*zip(*polls, strict=True), "o", color=DOWN, markersize=3, label="consensus")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 0.95), borderpad=0)
    axes.yaxis.set_major_formatter("{x:,.10g}")
    show_dates(axes, len(set(days)))
