"""Draws how alike corpora are, and how a corpus's property labels are spread."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from crudeoil_ee.outputs.figures import new_figure, save_figure

_COLOUR = "#2b6a9b"


def plot_similarity(
    names: Sequence[str], percentages: Sequence[Sequence[float]], output: Path
) -> None:
    """A heat map of each corpus's vocabulary overlap with each other one."""
    size = len(names)
    figure = new_figure(3.2 + 0.65 * size, 2.2 + 0.55 * size)
    axes = figure.subplots()
    cells = {(r, c): percentages[r][c] for r in range(size) for c in range(size) if r != c}
    low, high = min(cells.values()), max(cells.values())
    # The diagonal is always 100, and would leave no contrast for the rest.
    shades = [[cells.get((r, c), float("nan")) for c in range(size)] for r in range(size)]
    axes.imshow(shades, cmap="Blues", aspect="auto", vmin=low - 1, vmax=high + 1)
    for (row, column), value in cells.items():
        colour = "white" if value > low + 0.6 * (high - low) else "black"
        axes.text(column, row, f"{value:.1f}", ha="center", va="center", color=colour)
    axes.set_xticks(range(size), names, rotation=35, ha="right", parse_math=False)
    axes.set_yticks(range(size), names, parse_math=False)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title("Vocabulary overlap (%)")
    save_figure(figure, output)


def plot_classes(name: str, counts: Mapping[str, Mapping[str, int]], output: Path) -> None:
    """A bar chart for each property, of its events by label."""
    figure = new_figure(1 + 3.2 * len(counts), 3.8)
    panels = figure.subplots(1, len(counts), sharey=True, squeeze=False)[0]
    for axes, (title, labels) in zip(panels, counts.items(), strict=True):
        total = sum(labels.values())
        bars = axes.bar(list(labels), list(labels.values()), color=_COLOUR, width=0.6)
        axes.bar_label(bars, [f"{n:,}\n{n / total:.1%}" for n in labels.values()], padding=2)
        axes.set_title(title.capitalize())
        axes.margins(y=0.18)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("events")
    figure.suptitle(f"Event properties in {name}", parse_math=False)
    save_figure(figure, output)
