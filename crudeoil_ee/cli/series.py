"""`crudeoil-ee series`."""

import argparse

from crudeoil_ee.cli import market_options
from crudeoil_ee.cli.found_events import FoundEvents
from crudeoil_ee.market.series.facts import LABELS, merge_series

_MEANINGS = {
    **{column: ", ".join(labels) for column, labels in LABELS.items()},
    "place": 'such as Cushing; "" for a whole country',
    "owner": 'such as OPEC; "" for none',
    "reported_by": "such as EIA, API, POLL or a forecaster's name",
}
_COLUMNS = ("commodity", "country", *_MEANINGS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    market_options.add_output_arguments(parser, plot=True)
    market_options.add_as_of_arguments(parser)
    market_options.add_selection_arguments(parser, _COLUMNS, **_MEANINGS)
    FoundEvents.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return market_options.run_merge(arguments, merge_series, _COLUMNS, "figure")
