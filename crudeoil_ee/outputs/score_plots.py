"""Draws experiments' scores."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from crudeoil_ee.outputs.figures import new_figure, save_figure

# For each row, its score in each fold.
Series = Sequence[Sequence[float]]


def plot_scores(
    rows: Sequence[str], panels: Mapping[str, Mapping[str, Series]], output: Path
) -> None:
    """A panel shows each series as means, with the standard deviation over folds."""
    figure = new_figure(2.5 + 3.6 * len(panels), 1.7 + 0.42 * len(rows))
    all_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, all_series) in zip(all_axes, panels.items(), strict=True):
        for index, (label, series) in enumerate(all_series.items()):
            shift = 0.2 * (index - (len(all_series) - 1) / 2)
            found = [(row + shift, folds) for row, folds in enumerate(series) if len(folds) > 1]
            means, spreads = [np.mean(f) for _, f in found], [np.std(f, ddof=1) for _, f in found]
            axes.errorbar(means, [y for y, _ in found], xerr=spreads, fmt="o", label=label)
        axes.set_title(title)
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        if len(all_series) > 1:
            axes.legend(
                frameon=False, fontsize="small", loc="upper center", bbox_to_anchor=(0.5, -0.12)
            )
    all_axes[0].set_yticks(range(len(rows)), rows, parse_math=False)
    all_axes[0].invert_yaxis()
    save_figure(figure, output)
