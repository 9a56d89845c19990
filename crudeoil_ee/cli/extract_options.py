"""The options of every command that reads news and finds its events."""

import argparse
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING

from crudeoil_ee.cli.packages import add_package_argument
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.dates import read_published
from crudeoil_ee.news.formats import FORMATS
from crudeoil_ee.news.inputs import size_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.source import plain_name

if TYPE_CHECKING:
    from crudeoil_ee.extraction.extractor import Extractor

_TEXTUAL = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet")


def output_name(written: str) -> str | None:
    """The type of an option that names an output. None is standard output."""
    if not written:
        raise argparse.ArgumentTypeError("the name is empty")
    return None if written == "-" else written


def _column_names(written: str) -> list[str]:
    # They become headings, which cannot hold a byte that the terminal's encoding does not know.
    names = written.encode(errors="replace").decode().split(",")
    return [name.strip() for name in names if name.strip()]


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds `inputs`, and what `read_options` reads."""
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a file, a folder, or - for standard input: text, a table (CSV, Excel, JSON, Parquet, "
        "SQLite, XML), a web page, a feed, Word, RTF, PDF, e-mail, or a Factiva or Nexis export; "
        "also in zip, tar, gzip, xz or bzip2",
    )
    group = parser.add_argument_group("reading (what is not given is found from the files)")
    for part, meaning in (
        ("text", "body"),
        ("title", "headline"),
        ("date", "publication date"),
        ("id", "id"),
    ):
        group.add_argument(
            f"--{part}-column",
            metavar="NAME",
            help=f'the name or number of the column with the {meaning}; "" for none',
        )
    group.add_argument(
        "--keep",
        action="extend",
        type=_column_names,
        default=[],
        metavar="NAME,...",
        help="columns to carry to the output",
    )
    group.add_argument("--keep-all", action="store_true", help="carry every other column")
    group.add_argument(
        "--published", metavar="DATE", help="the date of articles that have none, as 2024-10-15"
    )
    group.add_argument(
        "--date-order", choices=("day-first", "month-first"), help="how to read 03/04/2024"
    )
    group.add_argument(
        "--from",
        dest="input_format",
        choices=FORMATS,
        help="the inputs' format; lines is text with one article a line",
    )
    group.add_argument(
        "--sheet",
        metavar="NAME",
        help="the one sheet of a workbook, or table of a database, to read",
    )
    group.add_argument(
        "--no-header",
        dest="header",
        action="store_false",
        help="the table has no column names; give the columns by number",
    )
    group.add_argument("--encoding", metavar="NAME", help="the encoding of any input that is text")


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds what `load_extractor` reads."""
    group = parser.add_argument_group("model")
    group.add_argument(
        "--model",
        metavar="DIR_OR_ARCHIVE",
        help="an exported model or a model.tar.gz (default: the bundled model)",
    )
    group.add_argument(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="leave out events whose confidence, from 0 to 1, is below this",
    )
    group.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="cores to use (default: all that this process may use)",
    )
    group.add_argument(
        "--device", default="cpu", help="where a model.tar.gz runs, such as cuda (default: cpu)"
    )
    add_package_argument(group)


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    given = {
        **vars(arguments),
        "format": arguments.input_format,
        "keep": tuple(arguments.keep),
    }
    try:
        given["published"], doubt = read_published(arguments.published, arguments.date_order)
        if doubt:
            raise UserError(doubt)
    except UserError as error:
        raise UserError(f"--published: {error}") from None
    try:
        "a".encode(arguments.encoding or "utf-8")
    except (LookupError, ValueError):
        raise UserError(f'--encoding: "{arguments.encoding}" is not an encoding') from None
    return ReadOptions(**{field.name: given[field.name] for field in fields(ReadOptions)})


def text_in(files: Iterable[str]) -> int:
    """About how many characters of news these files surely hold. The size of a page or a PDF says
    nothing of that."""
    return sum(size_of(file) or 0 for file in files if plain_name(file).suffix.lower() in _TEXTUAL)


def load_extractor(arguments: argparse.Namespace, *, expected_characters: int = 0) -> "Extractor":
    from crudeoil_ee.extraction.extractor import Extractor

    return Extractor.load(
        arguments.model,
        workers=arguments.workers,
        min_confidence=arguments.min_confidence,
        device=arguments.device,
        include_package=arguments.include_package,
        expected_characters=expected_characters,
    )
