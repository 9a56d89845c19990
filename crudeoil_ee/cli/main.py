"""Finds the command, runs it, and turns what went wrong into one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from crudeoil_ee import __version__
from crudeoil_ee.endings import discard_standard_output, kill_on_second_ctrl_c
from crudeoil_ee.errors import UserError

# Each is a module here with `add_arguments(parser)` and `run(arguments) -> exit status`. Only the
# chosen one is imported, and it imports what is slow inside `run`, so that --help is instant.
COMMANDS = {
    "extract": "find the events in news files",
    "report": "write an HTML page of the events",
    "signals": "write a table of event counts by day or week",
    "series": "write a table with one row a figure: prices, stocks, output and forecasts",
    "incidents": "write a table with one row an outage, attack, strike or decision",
    "serve": "extract over HTTP",
    "teach": "add event types to a model, from a few marked sentences",
    "score": "compare a model, or its predictions, with labelled documents",
    "export": "turn a trained archive into a fast model folder",
    "data": "fetch or check a corpus",
    "run": "train experiments and the stages they need, and tabulate the results",
}


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="crudeoil-ee", description="Event extraction for commodity news."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name == chosen:
            module = import_module(f"crudeoil_ee.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    _prepare_standard_streams()
    kill_on_second_ctrl_c()
    try:
        arguments = build_parser(argv[0] if argv else None).parse_args(argv)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        discard_standard_output()
        return 141
    except KeyboardInterrupt:
        print("crudeoil-ee: interrupted", file=sys.stderr)
        return 130
    except UserError as error:
        print(f"crudeoil-ee: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"crudeoil-ee: {where}{error.strerror or error}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            discard_standard_output()
        return 2


def _prepare_standard_streams() -> None:
    """Python gives None for a stream that was closed (`>&-`). Input and output are opened the
    wrong way round instead, so that only using them fails, and with an OSError."""
    for name, access, mode in (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            stream = os.fdopen(os.open(os.devnull, access), mode, errors="replace")
            setattr(sys, name, stream)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # its encoding may lack a label's characters
