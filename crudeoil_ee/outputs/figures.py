"""Makes and saves a plot's figure."""

from pathlib import Path
from typing import Any

from crudeoil_ee.errors import needs_extra
from crudeoil_ee.outputs.atomic import atomic_path, check_suffix

PICTURES = (".png", ".svg", ".pdf")


def plot_format(output: str | Path) -> str:
    return check_suffix(output, PICTURES).removeprefix(".")


def new_figure(width: float, height: float) -> Any:
    with needs_extra("plot", "A plot"):
        from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: Any, output: Path) -> None:
    with atomic_path(output) as draft:
        figure.savefig(draft, format=plot_format(output), dpi=110)
