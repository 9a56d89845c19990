"""The folder that AllenNLP trains into."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from crudeoil_ee.errors import UserError

# What it writes before any weights. The teachers' targets are only a cache.
_PRELIMINARIES = (
    "config.json",
    "meta.json",
    "out*.log",
    "vocabulary",
    "metrics_epoch_*.json",
    "soft_targets.db*",
)


def is_unstarted(folder: Path) -> bool:
    """Whether training began here, and left nothing that is worth keeping."""
    return (folder / "meta.json").is_file() and all(
        any(map(path.match, _PRELIMINARIES)) for path in folder.iterdir()
    )


def has_begun(folder: Path) -> bool:
    """Whether it holds anything that a fresh start would lose."""
    return any(folder.glob("*")) and not is_unstarted(folder)


def epochs_saved(folder: Path) -> int:
    """How many whole epochs its last checkpoint holds."""
    checkpoints = folder.glob("training_state_e*_b*.th")
    return max((int(path.name.split("_")[2][1:]) for path in checkpoints), default=0)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Two commands may need the same stage. The second must not take the first's work in progress
    for an interrupted run."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.with_name(f".{folder.name}.lock")).acquire(blocking=False)
    except Timeout:
        raise UserError(f"another command is training {folder}: wait until it ends") from None
    with lock:
        yield
