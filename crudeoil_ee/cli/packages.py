"""The option of every command that trains a model or loads an archive."""

import argparse


def add_package_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--include-package",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="import a package that registers your own AllenNLP components; may be repeated",
    )
