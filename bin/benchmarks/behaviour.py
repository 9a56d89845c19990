#!/usr/bin/env python
"""Prints a model's pass rates on the minimal pairs of fixtures/behaviour.tsv."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from crudeoil_ee import Event, Extractor
from crudeoil_ee.scoring.comparison import markdown_table

CASES = Path(__file__).parents[2] / "fixtures/behaviour.tsv"


def facts(event: Event) -> set[str]:
    return {
        *(f"{name}={getattr(event, name)}" for name in ("factual", "polarity", "modality")),
        f"direction={event.direction}",
        *(f"{item.role}={item.text.replace(' ', '_')}" for item in event.arguments),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help="in place of the bundled one")
    extractor = Extractor.load(parser.parse_args().model)
    outcomes = defaultdict(list)
    for line in CASES.read_text("utf-8").splitlines()[1:]:
        group, marked, wanted = line.split("\t")
        events = extractor(marked.replace("[", "").replace("]", "")).events
        found = [facts(e) for e in events if e.trigger.start <= marked.index("[") < e.trigger.end]
        missing = set(wanted.split()).difference(*found)
        outcomes[group].append(not missing)
        if missing:
            print(marked, "lacks", *sorted(missing) if found else ["an event"], file=sys.stderr)
    rows = [(group, f"{sum(passed)} of {len(passed)}") for group, passed in outcomes.items()]
    print(markdown_table(("sentences about", "passed"), rows))


if __name__ == "__main__":
    main()
