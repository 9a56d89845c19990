#!/usr/bin/env python
"""Measures series, incidents and signals, and rewrites their figures and plots in docs/.

    crudeoil-ee extract oil-reuters-uk.jsonl.xz -o events.jsonl
    bin/benchmarks/market.py events.jsonl official.csv

The official figures have the columns series, date and value. Memory is read on Linux and macOS.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pages import DOCS, publish

from crudeoil_ee import Document, count_signals, merge_incidents, merge_series
from crudeoil_ee.market.calendar import Calendar
from crudeoil_ee.market.groups import grouped
from crudeoil_ee.market.plot_style import DOWN, INK, STYLE, UP, show_dates
from crudeoil_ee.market.signals.plot import plot_signals
from crudeoil_ee.market.table import Row
from crudeoil_ee.news.extracted import read_extracted
from crudeoil_ee.outputs.formats import json_line

COMMAND = [sys.executable, "-c", "from crudeoil_ee.cli.main import main; exit(main())"]
VERDICTS = Path(__file__).parent / "results/incident-verdicts.csv"
Points = dict[date, float]


class Check(NamedTuple):
    """A row matches within `days` and `tolerance`. `spelling` is how the news would write the
    figure, `lags` days later."""

    title: str
    cells: dict[str, str | None]
    days: int
    tolerance: float
    spelling: str
    lags: range


_US = {"commodity": "CRUDE", "country": "US", "place": None}
CHECKS = {
    **{
        f"{id.lower()}_settlement": Check(
            f"{name} settlement, $ a barrel",
            {"commodity": id, "measure": "price", "kind": "settlement"},
            *(0, 0.015, "{size:.2f}", range(4)),
        )
        for id, name in (("BRENT", "Brent"), ("WTI", "WTI"))
    },
    "us_crude_stocks_change": Check(
        "EIA weekly change in US crude stocks, barrels",
        _US | {"measure": "inventory", "kind": "change", "reported_by": "EIA"},
        *(2, 100_000, r"{millions:.1f}\d* million barrel|{size:,.0f} barrel", range(4, 10)),
    ),
    "us_oil_rigs": Check(
        "US oil rigs",
        _US | {"measure": "rigs", "kind": "level"},
        *(2, 0.5, r"{size:.0f}\b", range(4)),
    ),
}
# A pattern for a row's names, and the month in which it was first reported.
KNOWN_INCIDENTS = [
    ("Syncrude", "2018-06"),
    ("Ras Lanuf|Es Sider", "2018-06"),
    ("Knarr", "2018-07"),
    ("Michael", "2018-10"),
    ("Sharara", "2018-12"),
    ("DECISION.* CA less", "2018-1[12]"),
    ("DECISION.*OPEC.* less", "2018-12"),
]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("events", help="JSON Lines that `extract` wrote")
    parser.add_argument("official", help="the official figures")
    parser.add_argument(
        "--sizes",
        type=int,
        nargs="*",
        default=[60_000, 600_000],
        help="events to time; none skips it",
    )
    parser.add_argument(
        "--sample", type=int, default=0, help="also print random incidents, to judge"
    )
    parser.add_argument("--seed", type=int, default=1, help="of that sample")
    arguments = parser.parse_args()

    documents = list(read_extracted(arguments.events))
    official: dict[str, Points] = defaultdict(dict)
    with open(arguments.official, newline="", encoding="utf-8") as file:
        for line in csv.DictReader(file):
            official[line["series"]][date.fromisoformat(line["date"])] = float(line["value"])
    rows, incidents = merge_series(documents).rows, merge_incidents(documents).rows
    ours = {name: list(points_of(rows, check, official[name])) for name, check in CHECKS.items()}

    draw_series(ours, official)
    draw_signals(documents, ours["brent_settlement"])
    publish("series.md", "| series |", scores(ours, official, documents))
    publish("incidents.md", "| first report |", known_incidents(incidents))
    publish(
        "signals.md", "| Brent's change |", correlations(documents, official["brent_settlement"])
    )
    publish("incidents.md", "| rows judged |", verdicts())
    if arguments.sizes:
        publish("series.md", "| merging |", scaling(documents, arguments.sizes))
    for row in random.Random(arguments.seed).sample(incidents, arguments.sample):
        print(*(cell for cell in row.values() if cell), sep=" | ")
        for text in dict.fromkeys(f"{s.article.day} {s.sentence}" for s in row.sightings):
            print("   ", text)


def points_of(rows: list[Row], check: Check, official: Points) -> Iterator[tuple[date, float]]:
    for row in rows:
        is_chosen = row["status"] == "actual" and check.cells.items() <= row.items()
        is_short = (row["to"] - row["from"]).days < 7
        if is_chosen and is_short and min(official) <= row["to"] <= max(official):
            yield row["to"], row["value"]


def match(point: tuple[date, float], check: Check, official: Points) -> date | None:
    days = (point[0] + timedelta(n) for n in range(-check.days, check.days + 1))
    return next(
        (d for d in days if abs(official.get(d, np.inf) - point[1]) <= check.tolerance), None
    )


def scores(
    ours: dict[str, list[tuple[date, float]]],
    official: dict[str, Points],
    documents: list[Document],
) -> Iterator[list[object]]:
    news: dict[date, list[str]] = defaultdict(list)
    for document in documents:
        news[date.fromisoformat((document.published or "")[:10])].append(document.text)
    yield ["series", "rows", "precision", "coverage"]
    for name, check in CHECKS.items():
        printed = set()
        for day, value in official[name].items():
            digits = check.spelling.format(size=abs(value), millions=abs(value) / 1e6)
            texts = (text for lag in check.lags for text in news.get(day + timedelta(lag), ()))
            if re.search(rf"(?<![\d.,])(?:{digits})", " ".join(texts)):
                printed.add(day)
        points = [point for point in ours[name] if min(news) <= point[0] <= max(news)]
        right = {match(point, check, official[name]) for point in points} - {None}
        figures = len(right) / len(points), len(right & printed) / len(printed)
        yield [check.title.split(",")[0], len(points), *(f"{x:.3f}" for x in figures)]


def known_incidents(rows: list[Row]) -> Iterator[list[object]]:
    """Every row that fits, so that a split incident shows."""
    shown = ("kind", "facility", "storm", "actor", "country", "supply")
    yield ["first report", "kind", "name", "country", "cause", "volume", "restart", "articles"]
    for pattern, month in KNOWN_INCIDENTS:
        fitting = [
            row
            for row in rows
            if re.match(month, str(row["first_report"]))
            and re.search(pattern, " ".join(row[name] or "" for name in shown))
        ]
        for row in fitting:
            name = (row["storm"] or row["facility"] or row["actor"] or "").replace(" |", ",")
            volume = row["volume"] and f"{row['volume']:,.0f} {row['volume_unit']}"
            cells = [row["first_report"], row["kind"], name, row["country"], row["cause"], volume]
            yield [cell or "" for cell in (*cells, row["restart"], row["sightings"])]
        if not fitting:
            yield [month, "not found", pattern.replace("|", ", "), *[""] * 5]


def verdicts() -> Iterator[list[object]]:
    """Counts the kept verdicts. They are of one model's log, so a new model needs new ones."""
    with VERDICTS.open(newline="", encoding="utf-8") as file:
        by_news = grouped(csv.DictReader(file), lambda line: line["news"])
    yield ["rows judged", "rows", "wrong", "duplicates"]
    for news, lines in by_news.items():
        sample = [line for line in lines if line["sampled"]]
        parts = {"a random sample": sample} | ({"the whole log": lines} if lines != sample else {})
        for title, own in parts.items():
            counts = Counter(word for line in own for word in line["verdict"].split())
            shares = (f"{counts[w]} ({counts[w] / len(own):.0%})" for w in ("wrong", "duplicate"))
            yield [f"{news}, {title}", len(own), *shares]


def correlations(documents: list[Document], brent: Points) -> Iterator[list[object]]:
    rows = count_signals(documents, commodity="CRUDE").rows
    score = {row["date"]: row["net_score"] for row in rows if row["documents"]}
    changes = [(day, brent[day] / brent[before] - 1) for before, day in pairwise(sorted(brent))]
    yield ["Brent's change", "days", "correlation", "95% interval"]
    for title, lag in (("on the same day", 0), ("on the next trading day", 1)):
        pairs = np.array(
            [
                (score[day], later)
                for (day, _), (_, later) in zip(changes, changes[lag:], strict=False)
                if day in score
            ]
        )
        r = np.corrcoef(pairs.T)[0, 1]
        low, high = np.tanh(np.arctanh(r) + np.array([-1.96, 1.96]) / np.sqrt(len(pairs) - 3))
        yield [title, len(pairs), f"{r:.2f}", f"{low:.2f} to {high:.2f}"]


def scaling(documents: list[Document], sizes: list[int]) -> Iterator[list[object]]:
    """The articles are repeated on their own days, so each fact gets more sightings."""
    costs = defaultdict(list)
    for size in sizes:
        with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
            for document in cycle(documents):
                file.write(json_line(document))
                if (size := size - len(document.events)) <= 0:
                    break
            file.flush()
            for command in ("series", "incidents", "signals"):
                costs[command].append(cost_of([*COMMAND, command, file.name]))
    yield ["merging", *(f"{size:,} events" for size in sizes)]
    yield from ([f"`{command}`", *figures] for command, figures in costs.items())


def cost_of(command: list[str]) -> str:
    """Measured from a small process, since a child's peak memory starts at its parent's."""
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True)\n"
        "usage = resource.getrusage(resource.RUSAGE_CHILDREN)\n"
        "print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"
    )
    seconds, peak = map(
        float, subprocess.check_output([sys.executable, "-c", script, *command]).split()
    )
    return f"{seconds:.1f} s, {peak * (1 if sys.platform == 'darwin' else 1024) / 1e6:,.0f} MB"


def draw_series(ours: dict[str, list[tuple[date, float]]], official: dict[str, Points]) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(10, 5.6), dpi=130, layout="constrained")
        panels = figure.subplots(2, 2, sharex=True).flatten()
        for axes, (name, check) in zip(panels, CHECKS.items(), strict=True):
            points = official[name]
            axes.plot(list(points), list(points.values()), color="#b4bac4", label="official")
            for label, colour, is_right in (("from the news", UP, True), ("differs", DOWN, False)):
                own = [p for p in ours[name] if bool(match(p, check, points)) == is_right]
                days, values = [day for day, _ in own], [value for _, value in own]
                axes.plot(days, values, "o", color=colour, markersize=2.5, label=label)
            axes.set_title(check.title)
            axes.yaxis.set_major_formatter(
                lambda y, _: f"{y / 1e6:g}m" if abs(y) >= 1e6 else f"{y:g}"
            )
            show_dates(axes, len(points))
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
        figure.savefig(DOCS / "images/series.png")


def draw_signals(documents: list[Document], brent: list[tuple[date, float]]) -> None:
    def draw_prices(axes: Axes) -> None:
        axes.plot(*zip(*brent, strict=True), ".", color=INK, markersize=3)
        axes.set_title("Brent settlements in the same news, $ a barrel")
        axes.tick_params(labelbottom=True)

    signals = count_signals(documents, calendar=Calendar(week_ends="sun"), commodity="CRUDE")
    plot_signals(signals, DOCS / "images/signals.png", format="png", top_panel=draw_prices)


if __name__ == "__main__":
    main()
