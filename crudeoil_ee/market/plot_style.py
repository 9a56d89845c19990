"""The look that the plots of signals and series share."""

from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

UP, DOWN, INK, QUIET, LINE = "#3b76e0", "#e08a2e", "#1b1e24", "#626975", "#d9dbde"
STYLE = {
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": LINE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "xtick.color": QUIET,
    "ytick.color": QUIET,
    "ytick.left": False,
    "legend.frameon": False,
}


def show_dates(axes: Axes, days: int) -> None:
    locator = AutoDateLocator(minticks=min(3, days))
    axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
