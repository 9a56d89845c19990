#!/usr/bin/env python
"""Draws weekly signals under the Brent prices that the model read in the same news.

    crudeoil-ee extract NEWS -o events.jsonl
    bin/draw_signals.py events.jsonl [-o docs/images/signals.png]

It also prints the figures that docs/signals.md quotes. No outside price series is used.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from matplotlib.axes import Axes

from crudeoil_ee import Document
from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.market.signals.counts import count_signals
from crudeoil_ee.market.signals.plot import plot_signals
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.values.families import commodities, family

ROOT = Path(__file__).resolve().parent.parent
WEEKS = Calendar(week_ends="sun")


def brent_prices(document: Document) -> Iterator[float]:
    """Where Brent is said to have ended up. Nothing is left out for looking wrong."""
    for event in document.events:
        if event.factual and family(event) == "price" and commodities(event) == ["BRENT"]:
            for item in event.arguments:
                value = item.value or {}
                if item.role == "FINAL_VALUE" and value.get("unit") in ("USD/bbl", "USD"):
                    yield value["amount"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", help="JSON Lines that `extract` wrote")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/images/signals.png")
    arguments = parser.parse_args()

    documents = list(read_extracted(arguments.events))
    signals = count_signals(documents, calendar=WEEKS)
    quotes: list[tuple[date, float]] = []
    by_week: dict[date, list[float]] = defaultdict(list)
    for document in documents:
        if moment := WEEKS.known_at(document.published):
            for price in brent_prices(document):
                quotes.append((moment.date(), price))
                by_week[WEEKS.period_of(moment)].append(price)
    medians = {week: statistics.median(by_week[week]) for week in sorted(by_week)}
    low, high = min(medians.values()) - 10, max(medians.values()) + 10
    outside = sum(not low <= price <= high for _, price in quotes)

    def draw_prices(axes: Axes) -> None:
        label = f"each of {len(quotes):,} quotes ({outside} off the scale)"
        axes.scatter(*zip(*quotes, strict=True), 6, "#9aa2af", linewidths=0, label=label)
        midweeks = [week - timedelta(days=3) for week in medians]
        axes.plot(midweeks, list(medians.values()), color="#1b1e24", label="weekly median")
        axes.set(title="Brent, in dollars a barrel, as extracted", ylim=(low, high))
        axes.grid(axis="y", color="#eceded")
        axes.set_axisbelow(True)
        axes.tick_params(labelbottom=True)
        axes.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, borderpad=0)

    plot_signals(
        signals, arguments.output, format=arguments.output.suffix[1:], top_panel=draw_prices
    )

    balance = {
        row["date"]: (row["price_up"] - row["price_down"]) / (row["price_up"] + row["price_down"])
        for row in signals.rows
        if row["price_up"] + row["price_down"]
    }
    changes = {
        week: medians[week] / medians[before] - 1
        for before, week in pairwise(medians)
        if week - before == timedelta(weeks=1) and week in balance
    }
    agreement = statistics.correlation([balance[week] for week in changes], list(changes.values()))
    peak = max(medians, key=medians.__getitem__)
    trough = min(medians, key=medians.__getitem__)
    between = [row for row in signals.rows if min(peak, trough) < row["date"] <= max(peak, trough)]
    falls, rises = (sum(row[name] for row in between) for name in ("price_down", "price_up"))
    for label, figure in {
        "articles": f"{signals.documents:,}",
        "reports, and repeats of them": f"{signals.reports:,} and {signals.repeats:,}",
        "highest weekly median": f"${medians[peak]:.2f}, in the week to {peak}",
        "lowest weekly median": f"${medians[trough]:.2f}, in the week to {trough}",
        "price moves reported between them": f"{falls:,} down, {rises:,} up",
        "correlation": f"{agreement:.2f}, over {len(changes)} weeks",
    }.items():
        print(f"| {label} | {figure} |")


if __name__ == "__main__":
    main()
