"""Ends a command with one line for what the user can mend. A bug keeps its traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from allennlp.common.checks import ConfigurationError
from allennlp.common.util import SigTermReceived

from crudeoil_ee.endings import discard_standard_output, kill_on_second_ctrl_c
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.printable import printable

_MISTAKES = (UserError, ConfigurationError, OSError)
# They report a wrong key, value or option as a TypeError, ValueError or the like.
_READERS_OF_SETTINGS = (
    "allennlp.common.from_params",
    "allennlp.common.params",
    "allennlp.commands",
)


@contextmanager
def mistakes_in_one_line(command: str) -> Iterator[None]:
    kill_on_second_ctrl_c()
    try:
        yield
    except (KeyboardInterrupt, SigTermReceived):
        print(f"allennlp {command}: interrupted", file=sys.stderr)
        raise SystemExit(130) from None
    except BrokenPipeError:  # as after `| head`
        discard_standard_output()
        raise SystemExit(141) from None
    except Exception as error:
        if os.getenv("ALLENNLP_DEBUG") or not _is_mistake(error):
            raise
        raise SystemExit(printable(f"allennlp {command}: {error}")) from error


def _is_mistake(error: Exception) -> bool:
    modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
    # A constructor that takes **kwargs hands an unknown key on, until a base class refuses it.
    is_unknown_key = (
        "unexpected keyword argument" in str(error) and "allennlp.common.from_params" in modules
    )
    return (
        isinstance(error, _MISTAKES)
        or is_unknown_key
        or modules[-1].startswith(_READERS_OF_SETTINGS)
    )
