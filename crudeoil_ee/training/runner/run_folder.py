"""The folder that AllenNLP trains into."""

from pathlib import Path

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
