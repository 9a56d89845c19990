"""How a command ends when it is stopped from outside. Each function gives the exit status."""

import os
import signal
import sys


def interrupted(command: str) -> int:
    # Python takes a while to exit, and would answer another Ctrl-C with a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    print(f"{command}: interrupted", file=sys.stderr)
    return 130


def output_closed() -> int:
    """As by `| head`. Python flushes standard output on exit, and would report the failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 141
