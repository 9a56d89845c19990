"""What `signals`, `series` and `incidents` share: their options, and writing their table."""

import argparse
import sys
from collections.abc import Callable, Iterable
from datetime import UTC
from importlib import import_module
from typing import Any
from zoneinfo import ZoneInfo

from crudeoil_ee.cli.extract_options import output_name
from crudeoil_ee.cli.extract_progress import quantity
from crudeoil_ee.cli.found_events import FoundEvents
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.market.files import WRITERS, write_csv
from crudeoil_ee.market.table import Facts, Table
from crudeoil_ee.news.dates import read_date
from crudeoil_ee.outputs.atomic import atomic_path, check_output, check_suffix
from crudeoil_ee.outputs.figures import PICTURES, plot_format
from crudeoil_ee.outputs.printable import say

_CHOICES = {
    "commodity": "such as oil or BRENT; a commodity includes its grades and hubs",
    "country": "a name or an ISO code",
}


def add_output_arguments(parser: argparse.ArgumentParser, *, plot: bool) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=output_name,
        metavar="FILE",
        help=f"the table to write: {', '.join(WRITERS)} (default: CSV on standard output)",
    )
    parser.set_defaults(plot=None)
    if plot:
        parser.add_argument(
            "--plot", metavar="FILE", help=f"also draw the table: {', '.join(PICTURES)}"
        )


def add_selection_arguments(
    parser: argparse.ArgumentParser, columns: Iterable[str], **meanings: str
) -> None:
    group = parser.add_argument_group("selection (several values are separated by commas)")
    for column in columns:
        group.add_argument(
            f"--{column.replace('_', '-')}",
            action="extend",
            type=lambda written: written.split(","),
            metavar="NAME",
            help=(_CHOICES | meanings)[column],
        )


def add_as_of_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as-of",
        metavar="DATE",
        help="use only the news known at this time, or at this day's end, as 2024-10-15T14:30",
    )
    parser.add_argument(
        "--timezone",
        type=zone,
        default=UTC,
        metavar="ZONE",
        help="the zone of --as-of and of publication dates, where they give none (default: UTC)",
    )


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(
            f'"{name}" is not a time zone; give one such as Europe/London or America/New_York'
        ) from None


class TableOutput:
    """Checks the outputs before any work is done. The command's name is the table's."""

    def __init__(self, arguments: argparse.Namespace, inputs: list[str]) -> None:
        self._name, self._output, self._plot = arguments.command, arguments.output, arguments.plot
        check_output(self._output, inputs)
        self._write = WRITERS[check_suffix(self._output, WRITERS)] if self._output else None
        if self._plot:
            check_output(self._plot, inputs)
            self._picture = plot_format(self._plot)
            with needs_extra("plot", "--plot"):
                module = import_module(f"crudeoil_ee.market.{self._name}.plot")
            self._draw = getattr(module, f"plot_{self._name}")

    def write(self, table: Table) -> None:
        if table.undated and table.undated == table.documents:
            raise UserError(
                f"none of the {quantity(table.documents, 'document')} has a date, so there is no "
                "row to write: give --date-column or --published"
            )
        if self._plot and not table.rows:
            raise UserError("there is no row to draw, so nothing was written")
        if self._write:
            with atomic_path(self._output) as draft:
                self._write(table, draft, self._name)
        else:
            write_csv(table, sys.stdout)
        if self._plot:
            with atomic_path(self._plot) as draft:
                self._draw(table, draft, format=self._picture)
        if table.undated:
            say(f"{quantity(table.undated, 'undated document')} left out")


def run_merge(
    arguments: argparse.Namespace, merge: Callable[..., Facts], columns: Iterable[str], noun: str
) -> int:
    """Runs `series` or `incidents`. `noun` is what a row is."""
    try:
        as_of = read_date(arguments.as_of, arguments.date_order)
    except UserError as error:
        raise UserError(f"--as-of: {error}") from None
    if as_of is None and arguments.as_of is not None:
        raise UserError("--as-of: give a day or a time, as 2024-10-15T14:30")
    found = FoundEvents(arguments)
    output = TableOutput(arguments, found.files)
    choices: dict[str, Any] = {column: getattr(arguments, column) for column in columns}
    facts = merge(found, as_of=as_of, zone=arguments.timezone, keep_documents=False, **choices)
    output.write(facts)
    used = quantity(facts.documents - facts.undated, "document")
    say(f"{quantity(len(facts.rows), noun)} from {used}")
    if facts.left_out:
        reasons = (f"{reason} ({count:,})" for reason, count in facts.left_out.most_common())
        say(f"sightings left out: {'; '.join(reasons)}")
    return found.status
