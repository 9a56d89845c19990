"""Draws the signals table: what happened, with each report counted once."""

from collections.abc import Callable
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.dates import date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crudeoil_ee.market.plot_style import DOWN, QUIET, STYLE, UP, show_dates
from crudeoil_ee.market.signals.columns import SITUATIONS, UNRATED
from crudeoil_ee.market.signals.counts import Signals
from crudeoil_ee.values.families import MOVING_FAMILIES


def plot_signals(
    signals: Signals,
    path: Path,
    *,
    format: str,
    top_panel: Callable[[Axes], None] | None = None,
) -> None:
    """`top_panel` draws something to compare with, such as a price, on the same dates."""
    days = date2num([row["date"] for row in signals.rows])
    step = days[1] - days[0] if len(days) > 1 else 1
    centres = days - (step - 1) / 2
    heights = [2.0] * bool(top_panel) + [1.0] * len(MOVING_FAMILIES) + [2.2]
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10, 1.2 * sum(heights)), dpi=130, layout="constrained")
        panels = list(figure.subplots(len(heights), sharex=True, height_ratios=heights))
        if top_panel:
            top_panel(panels.pop(0))
        for axes, family in zip(panels, MOVING_FAMILIES, strict=False):
            _draw_moves(axes, signals, family, centres, step)
        panels[0].legend(loc="lower right", bbox_to_anchor=(1, 0.95), ncols=2, borderpad=0)
        _draw_situations(panels[-1], signals, centres, step)
        show_dates(panels[-1], len(days))
        figure.savefig(path, format=format)


def _counts(signals: Signals, name: str) -> np.ndarray:
    return np.array([row[name] + row.get(name + UNRATED, 0) for row in signals.rows])


def _draw_moves(
    axes: Axes, signals: Signals, family: str, centres: np.ndarray, step: float
) -> None:
    up, down = _counts(signals, f"{family}_up"), _counts(signals, f"{family}_down")
    for label, counts, colour in (("up", up, UP), ("down", -down, DOWN)):
        shown = counts != 0
        axes.bar(centres[shown], counts[shown], 0.8 * step, color=colour, label=label)
    axes.axhline(0, color=QUIET, linewidth=0.6)
    reach = 1.05 * max(1, up.max(), down.max())
    axes.set(title=f"{family.capitalize()} moves reported", ylim=(-reach, reach))
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, symmetric=True))
    axes.yaxis.set_major_formatter(lambda count, _: f"{abs(count):,.0f}")
    axes.spines.bottom.set_visible(False)
    axes.tick_params(bottom=False)


def _draw_situations(axes: Axes, signals: Signals, centres: np.ndarray, step: float) -> None:
    counts = np.array([_counts(signals, name) for name in SITUATIONS])
    edges = np.append(centres, centres[-1] + step) - step / 2
    rows = np.arange(len(SITUATIONS) + 1) - 0.5
    shown = np.ma.masked_equal(counts, 0)
    # On a linear scale, one busy period would wash out all the others.
    scale = PowerNorm(0.5, vmin=0, vmax=max(2, counts.max()))
    mesh = axes.pcolormesh(edges, rows, shown, cmap="Blues", norm=scale)
    axes.set_yticks(range(len(SITUATIONS)), [name.replace("_", " ") for name in SITUATIONS])
    axes.invert_yaxis()
    axes.set_title("Market balance, economy and geopolitics")
    bar = axes.figure.colorbar(mesh, ax=axes, pad=0.01, ticks=MaxNLocator(4, integer=True))
    bar.set_label("reports", color=QUIET)
