"""Output files that appear whole or not at all, and never in the place of an input."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from crudeoil_ee.errors import UserError


def check_output(output: str | os.PathLike[str] | None, files: Iterable[str]) -> None:
    """Refuses, before any work, an output that is one of the input `files` under any name, or
    whose folder is missing. None is standard output, and the file "-" is standard input."""
    if output is not None:
        with suppress(FileNotFoundError, NotADirectoryError):
            os.stat(output)  # fails for a loop of links, or too long a name
        if not (folder := Path(output).resolve().parent).is_dir():
            shown = folder if os.path.islink(output) else Path(output).parent
            raise UserError(f"{output}: there is no folder {shown}")
    written = _identity(sys.stdout if output is None else output)
    for file in files if written else ():
        if _identity(sys.stdin if file == "-" else file) == written:
            name = "standard output" if output is None else output
            raise UserError(f"{name} is also an input; write somewhere else")


def check_suffix(output: str | Path, known: Collection[str]) -> str:
    suffix = Path(output).suffix.lower()
    if suffix not in known:
        raise UserError(f"{output}: end the name with one of {', '.join(known)}")
    return suffix


def is_device(path: str | os.PathLike[str]) -> bool:
    """Whether the path is like /dev/stdout or a named pipe: written to, and never replaced."""
    if os.fspath(path).startswith(("/dev/stdout", "/dev/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def atomic_path(path: str | os.PathLike[str], *, beside: Path | None = None) -> Iterator[Path]:
    """Gives a path at which to write a file or a folder, which becomes `path` if nothing is
    raised. It lies next to `path`, or in the folder `beside`, on the same disk."""
    if is_device(path):
        yield Path(path)
        return
    target = Path(path).resolve()
    draft = (beside or target.parent) / f".{secrets.token_hex(4)}.partial"
    try:
        yield draft
        publish(draft, target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


def publish(draft: Path, target: Path) -> None:
    """Puts a finished file or folder in place, in one step."""
    if draft.is_file():
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, draft)
        if target.is_dir() and draft.is_dir():
            target.rmdir()
    os.replace(draft, target)


def _identity(file: object) -> tuple[int, int] | None:
    try:
        found = os.stat(file.fileno() if hasattr(file, "fileno") else file)  # type: ignore[arg-type]
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
