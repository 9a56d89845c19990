"""`crudeoil-ee export`."""

import argparse
from pathlib import Path

from crudeoil_ee.cli.packages import add_package_argument
from crudeoil_ee.errors import UserError, needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, help="the model.tar.gz of a joint model")
    parser.add_argument("folder", type=Path, nargs="?", help="where to write the model")
    parser.add_argument("-o", "--output", type=Path, help="the same as FOLDER")
    parser.add_argument(
        "--dev",
        metavar="LOCATION",
        help="labelled documents to check and calibrate on (default: the archive's own dev data)",
    )
    parser.add_argument(
        "--score",
        metavar="LOCATION",
        action="append",
        default=[],
        help="more labelled documents to score in the model card; may be repeated",
    )
    parser.add_argument("--float32", action="store_true", help="do not quantise to int8")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.output or arguments.folder
    if folder is None:
        raise UserError("say where to write the model: crudeoil-ee export ARCHIVE FOLDER")
    if not arguments.archive.is_file():
        raise UserError(f"there is no archive at {arguments.archive}")
    with needs_extra("train", "Export"):
        from crudeoil_ee.training.export.export import export

    card = export(
        arguments.archive,
        folder,
        dev=arguments.dev,
        score_on=arguments.score,
        int8=not arguments.float32,
        include_package=arguments.include_package,
    )
    print(card, end="")
    return 0
