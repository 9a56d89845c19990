"""`crudeoil-ee signals`."""

import argparse
import re
from datetime import UTC, timedelta

from crudeoil_ee.cli.extract_progress import quantity
from crudeoil_ee.cli.found_events import FoundEvents
from crudeoil_ee.cli.market_options import (
    TableOutput,
    add_output_arguments,
    add_selection_arguments,
    zone,
)
from crudeoil_ee.errors import UserError
from crudeoil_ee.market.calendar import WEEKDAYS, Calendar
from crudeoil_ee.market.signals.counts import REPEAT_DAYS, Signals, count_signals
from crudeoil_ee.outputs.printable import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_output_arguments(parser, plot=True)
    add_selection_arguments(parser, ["commodity"])
    group = parser.add_argument_group("periods")
    group.add_argument("--period", choices=("day", "week"), help="what a row covers (default: day)")
    group.add_argument("--week-ends", choices=WEEKDAYS, help="a week's last day (default: sun)")
    group.add_argument(
        "--timezone",
        type=zone,
        default=UTC,
        metavar="ZONE",
        help="the zone in which days end, such as America/New_York (default: UTC)",
    )
    group.add_argument(
        "--cutoff",
        type=_clock,
        default="24",
        metavar="HH[:MM]",
        help="news from this time on goes to the next day's row (default: 24:00)",
    )
    group.add_argument(
        "--news-timezone",
        type=zone,
        metavar="ZONE",
        help="the zone of publication dates that give none (default: --timezone)",
    )
    group.add_argument(
        "--repeat-days",
        type=float,
        default=REPEAT_DAYS,
        metavar="N",
        help="a report seen again within this many days is a repeat; 0 counts every sighting "
        "(default: %(default)s)",
    )
    FoundEvents.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.repeat_days <= 100_000:
        raise UserError("--repeat-days must be from 0 to 100,000")
    calendar = _calendar(arguments)
    found = FoundEvents(arguments)
    output = TableOutput(arguments, found.files)
    signals = count_signals(
        found, calendar=calendar, repeat_days=arguments.repeat_days, commodity=arguments.commodity
    )
    output.write(signals)
    _summarise(signals, calendar)
    return found.status


def _calendar(arguments: argparse.Namespace) -> Calendar:
    if arguments.period == "day" and arguments.week_ends:
        raise UserError("--week-ends goes with --period week")
    return Calendar(
        zone=arguments.timezone,
        cutoff=arguments.cutoff,
        week_ends=arguments.week_ends or ("sun" if arguments.period == "week" else None),
        news_zone=arguments.news_timezone,
    )


def _summarise(signals: Signals, calendar: Calendar) -> None:
    say(
        f"{quantity(len(signals.rows), 'week' if calendar.week_ends else 'day')} from "
        f"{quantity(signals.documents - signals.undated, 'document')}: "
        f"{quantity(signals.reports, 'report')}, {quantity(signals.repeats, 'repeat')}, and "
        f"{quantity(signals.other_events, 'event')} of kinds that have no column"
    )
    if signals.without_time and calendar.cutoff < timedelta(days=1):
        say(
            f"{quantity(signals.without_time, 'document')} with a day but no time: taken as "
            "published at the day's end, after the cut-off"
        )


def _clock(written: str) -> timedelta:
    match = re.fullmatch(r"(\d\d?)(?::([0-5]\d))?", written)
    if match and (int(match[1]), int(match[2] or 0)) <= (24, 0):
        return timedelta(hours=int(match[1]), minutes=int(match[2] or 0))
    raise argparse.ArgumentTypeError(f'"{written}" is not a time from 0 to 24, such as 14:30')
