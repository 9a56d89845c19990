"""`crudeoil-ee incidents`."""

import argparse

from crudeoil_ee.cli import market_options
from crudeoil_ee.cli.found_events import FoundEvents
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.market.incidents.log import merge_incidents

_COLUMNS = ("commodity", "country", "kind")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    market_options.add_output_arguments(parser, plot=False)
    market_options.add_as_of_arguments(parser)
    kinds = f"{', '.join(INCIDENTS)}, or a taught type"
    market_options.add_selection_arguments(parser, _COLUMNS, kind=kinds)
    FoundEvents.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return market_options.run_merge(arguments, merge_incidents, _COLUMNS, "incident")
