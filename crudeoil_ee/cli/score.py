"""`crudeoil-ee score`."""

import argparse
import json
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold",
        metavar="GOLD",
        help="labelled documents: a split such as crudeoilnews:test, JSON Lines, or a brat folder",
    )
    parser.add_argument(
        "predicted", metavar="PREDICTED", help="what `extract` wrote for their text"
    )
    parser.add_argument(
        "--metric",
        choices=("strict", "ccks"),
        default="strict",
        help="ccks is the score of the CCKS-2020 task, for two FewFC files",
    )
    parser.add_argument("--summary", action="store_true", help="leave out the tables by label")
    parser.add_argument("--json", action="store_true", help="print JSON in place of tables")


def run(arguments: argparse.Namespace) -> int:
    if arguments.metric == "ccks":
        from crudeoil_ee.scoring.ccks import ccks_scores

        scores = ccks_scores(Path(arguments.gold), Path(arguments.predicted))
        lines = (f"{name.replace('f1', 'F1'):<18}{value:.5f}" for name, value in scores.items())
        print(json.dumps(scores) if arguments.json else "\n".join(lines))
        return 0

    from crudeoil_ee.corpora.locations import load_documents
    from crudeoil_ee.scoring.comparison import Comparison

    comparison = Comparison(load_documents(arguments.gold), load_documents(arguments.predicted))
    if arguments.json:
        print(json.dumps(comparison.to_dict(), indent=1))
    else:
        print(comparison.markdown(per_label=not arguments.summary))
    return 0
