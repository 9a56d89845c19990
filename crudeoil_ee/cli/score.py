"""`crudeoil-ee score`."""

import argparse
import json
from pathlib import Path

from crudeoil_ee.cli.packages import add_package_argument
from crudeoil_ee.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold",
        metavar="GOLD",
        help="labelled documents: a split such as crudeoilnews:test, JSON Lines, or a brat folder",
    )
    # With nargs="?", argparse would refuse an option between the two files.
    parser.add_argument(
        "predicted",
        metavar="PREDICTED",
        help="what `extract` wrote for their text. Leave it out to run a model on them",
    ).required = False
    parser.add_argument(
        "--model",
        metavar="DIR_OR_ARCHIVE",
        help="the exported model or model.tar.gz to run (default: the bundled model)",
    )
    parser.add_argument(
        "--metric",
        choices=("strict", "ccks"),
        default="strict",
        help="ccks is the score of the CCKS-2020 task, for two FewFC files",
    )
    parser.add_argument("--summary", action="store_true", help="leave out the tables by label")
    parser.add_argument("--json", action="store_true", help="print JSON in place of tables")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.predicted and arguments.model:
        raise UserError("give either PREDICTED or --model, not both")
    if arguments.metric == "ccks":
        if not arguments.predicted:
            raise UserError("--metric ccks compares two files: give PREDICTED too")
        from crudeoil_ee.scoring.ccks import ccks_scores

        scores = ccks_scores(Path(arguments.gold), Path(arguments.predicted))
        lines = (f"{name.replace('f1', 'F1'):<18}{value:.5f}" for name, value in scores.items())
        print(json.dumps(scores) if arguments.json else "\n".join(lines))
        return 0

    from crudeoil_ee.corpora.locations import load_documents
    from crudeoil_ee.extraction.evaluation import evaluate
    from crudeoil_ee.extraction.extractor import Extractor
    from crudeoil_ee.scoring.comparison import Comparison

    gold = load_documents(arguments.gold)
    if arguments.predicted:
        comparison = Comparison(gold, load_documents(arguments.predicted))
    else:
        extractor = Extractor.load(arguments.model, include_package=arguments.include_package)
        comparison = evaluate(extractor, gold)
    if arguments.json:
        print(json.dumps(comparison.to_dict(), indent=1))
    else:
        print(comparison.markdown(per_label=not arguments.summary))
    return 0
