"""How a command ends when it is stopped from outside."""

import os
import signal
import sys
from typing import NoReturn


def kill_on_second_ctrl_c() -> None:
    """The first raises KeyboardInterrupt. Another of those would print a traceback, or break off
    the clean-up and leave Python waiting for workers. They end by themselves with their parent."""

    def interrupt(*_: object) -> NoReturn:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)


def discard_standard_output() -> None:
    """After a failure to write it. Python flushes it on exit, and would report that again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
