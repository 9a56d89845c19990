"""The error that a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(ValueError):
    """Bad input or a missing step. The message says what is wrong and what to do next."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turns a failed import of an optional dependency into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = f'pip install ".[{extra}]"'
        if extra == "train":
            command += " && pip install --no-deps allennlp==2.10.1 allennlp-models==2.10.1"
        raise UserError(
            f"{purpose} needs {error.name}. In a checkout of crudeoil-ee, run: {command}"
        ) from error
