"""`crudeoil-ee teach`."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from crudeoil_ee.document import Document
from crudeoil_ee.errors import needs_extra
from crudeoil_ee.outputs.printable import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "examples",
        metavar="EXAMPLES",
        type=Path,
        nargs="+",
        help="sentences marked as in '[Eni](BUYER) will [buy](!TAKEOVER) it', one a line or in a "
        "spreadsheet's column; or a brat folder, or corrected JSON Lines",
    )
    parser.add_argument(
        "-o", "--output", metavar="FOLDER", type=Path, required=True, help="the new model"
    )
    parser.add_argument(
        "--model",
        metavar="FOLDER",
        type=Path,
        help="the model to start from, which may be a taught one (default: the bundled model)",
    )
    parser.add_argument(
        "--news",
        metavar="INPUT",
        nargs="+",
        action="extend",
        help="articles, as for extract; their surest and most doubtful hits go to review.txt",
    )
    parser.add_argument(
        "--config", metavar="FILE", type=Path, help="an edited copy of a model's teach.jsonnet"
    )


def run(arguments: argparse.Namespace) -> int:
    from crudeoil_ee.extraction.model_folder import BUNDLED

    with needs_extra("train", "Teaching"):
        from crudeoil_ee.training.teaching.teach import teach

        report = teach(
            arguments.examples,
            arguments.model or BUNDLED,
            arguments.output,
            news=_articles(arguments.news) if arguments.news else None,
            config=arguments.config,
            notify=say,
        )
    print(report, end="")
    return 0


def _articles(inputs: Sequence[str]) -> Iterator[Document]:
    from crudeoil_ee.news import ReadOptions, Refusal, read_news

    for item in read_news(inputs, ReadOptions(date_column="")):
        if isinstance(item, Refusal):
            say(str(item))
        else:
            yield item
