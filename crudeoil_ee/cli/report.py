"""`crudeoil-ee report`."""

import argparse
import sys
from pathlib import Path

from crudeoil_ee.cli.extract_options import output_name
from crudeoil_ee.cli.extract_progress import quantity
from crudeoil_ee.cli.found_events import FoundEvents
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.atomic import atomic_path, check_output, is_device
from crudeoil_ee.outputs.printable import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=output_name,
        default="report.html",
        metavar="FILE",
        help="the page to write; - is standard output (default: report.html)",
    )
    parser.add_argument("--title", default="News events", help="the page's heading")
    FoundEvents.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from crudeoil_ee.web.report import Report
    from crudeoil_ee.web.report.limit import check_files

    output = arguments.output
    found = FoundEvents(arguments)
    check_output(output, found.files)
    if output and Path(output).suffix.lower() not in (".html", ".htm") and not is_device(output):
        raise UserError(f"{output}: a report is a web page, so end its name with .html")
    check_files(found.files, arguments.min_confidence)
    report = Report(
        found,
        title=arguments.title,
        min_confidence=arguments.min_confidence,
        keep=arguments.keep_all or arguments.keep,
    )
    page = report.html().encode(errors="replace")
    if output:
        with atomic_path(output) as draft:
            draft.write_bytes(page)
    else:
        sys.stdout.buffer.write(page)
    say(
        f"{output or 'report'}: {quantity(report.events, 'event')} in "
        f"{quantity(report.documents, 'document')}"
    )
    return found.status
