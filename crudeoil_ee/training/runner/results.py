"""The small JSON file that each finished run leaves."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from crudeoil_ee.outputs.atomic import atomic_path
from crudeoil_ee.training.migration.config import upgraded_config
from crudeoil_ee.training.runner.plan import Run, in_order, subfolder

# By experiment, the result of each of its runs.
Records = dict[str, list[dict[str, Any]]]
# By subfolder of settings, and whether the runs are folds.
Groups = dict[tuple[str, bool], Records]


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, run: Run) -> Path:
        return self.folder / subfolder(run.settings) / f"{run.name}.json"

    def has(self, run: Run) -> bool:
        """A result counts only while it, and those before it, came from today's configs."""
        path = self.path(run)
        made_by = (
            upgraded_config(json.loads(path.read_bytes())["config"]) if path.exists() else None
        )
        is_current = made_by == portable_config(run)
        return is_current and all(map(self.has, run.needs))

    def pending(self, targets: Sequence[Run], *, archives: Sequence[Run]) -> list[Run]:
        """The runs with no result, and those with no archive that are in `archives` or that
        another pending run needs."""
        ordered = in_order(targets)
        wanted = {run.name for run in ordered if not self.has(run)}
        wanted |= {run.name for run in archives if not run.is_trained}
        for run in reversed(ordered):
            if run.name in wanted and not run.is_trained:
                wanted.update(needed.name for needed in run.needs if not needed.is_trained)
        return [run for run in ordered if run.name in wanted]

    def save(self, run: Run, outcome: dict[str, Any]) -> None:
        rounded = json.loads(
            json.dumps(outcome), parse_float=lambda text: float(f"{float(text):.5g}")
        )
        record = {
            "experiment": run.experiment,
            "fold": run.settings.fold or None,
            "seed": run.config["random_seed"],
            **rounded,
            "config": portable_config(run),
        }
        lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
        self.path(run).parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(self.path(run)) as draft:
            draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

    def groups(self) -> Groups:
        """Comparable results, by subfolder and whether they are folds, and then by experiment."""
        groups: Groups = {}
        for path in sorted(self.folder.rglob("*.json")):
            record = json.loads(path.read_bytes())
            in_fold = record["fold"] is not None
            own = 1 + record["experiment"].count("/") + in_fold
            folders = path.relative_to(self.folder).parts[:-own]
            group = groups.setdefault(("/".join(folders), in_fold), {})
            group.setdefault(record["experiment"], []).append(record)
        return dict(sorted(groups.items()))


def portable_config(run: Run) -> Any:
    """The config without what differs between machines: folders and the device."""
    text = json.dumps(run.config)
    for name in ("data", "runs"):
        folder = json.dumps(getattr(run.settings, name) + "/")[:-1]
        text = text.replace(folder, f'"{name}/')
    config = json.loads(text)
    config["trainer"].pop("cuda_device", None)
    return config
