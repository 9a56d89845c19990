"""A run is one experiment under one choice of settings. Its config says what it depends on."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import _jsonnet

from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings


def evaluate(path: Path, settings: Settings) -> Any:
    variables = {"crudeoil_ee": json.dumps(asdict(settings))}
    try:
        return json.loads(_jsonnet.evaluate_file(str(path), ext_vars=variables))
    except RuntimeError as error:
        raise UserError(f"{path}: {error}".rstrip()) from None


def training_locations(config: Mapping[str, Any]) -> list[str]:
    parts = config["train_data_path"]
    parts = parts if isinstance(parts, list) else [parts]
    return list(dict.fromkeys(p if isinstance(p, str) else p["location"] for p in parts))


def variant(settings: Settings) -> str:
    """Names the settings that make runs incomparable, so that their files are kept apart."""
    parts = [re.sub(r"[^\w.-]+", "-", settings.encoder).strip("-.")] if settings.encoder else []
    parts += [f"{name}{value}" for name in ("epochs", "seed") if (value := getattr(settings, name))]
    return "_".join(parts)


@dataclass(frozen=True)
class Run:
    path: Path
    settings: Settings

    @property
    def name(self) -> str:
        """Such as "fold2/combo2_arp"."""
        fold = self.settings.fold
        return f"fold{fold}/{self.path.stem}" if fold else self.path.stem

    @property
    def folder(self) -> Path:
        return Path(self.settings.runs, self.name)

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    @cached_property
    def config(self) -> dict[str, Any]:
        config: dict[str, Any] = evaluate(self.path, self.settings)
        return config

    @property
    def training_data(self) -> list[str]:
        return training_locations(self.config)

    @cached_property
    def needs(self) -> list["Run"]:
        """The runs whose archives, or whose labels for new text, this one reads."""
        vocabulary = self.config["vocabulary"]
        inputs = dict.fromkeys([vocabulary["encoder"], *vocabulary["stages"], *self.training_data])
        pattern = re.escape(self.settings.runs) + r"/(?:fold(\d+)/)?([^/]+)/[^/]+"
        return [
            Run(self._experiment(match[2]), replace(self.settings, fold=match[1] or ""))
            for name in inputs
            if name != self.settings.encoder and (match := re.fullmatch(pattern, name))
        ]

    def _experiment(self, name: str) -> Path:
        for folder in (self.path.parent, Path("experiments")):
            if (folder / f"{name}.jsonnet").is_file():
                return folder / f"{name}.jsonnet"
        raise UserError(f"{self.path} needs the experiment {name}, and there is no {name}.jsonnet")


def in_order(runs: Iterable[Run]) -> list[Run]:
    """The runs and all that they depend on, each once, and each after what it needs."""
    ordered: dict[str, Run] = {}

    def visit(run: Run, trail: tuple[str, ...]) -> None:
        if run.name in trail:
            raise UserError(f"these experiments need each other: {', '.join(trail)}")
        if run.name not in ordered:
            for needed in run.needs:
                visit(needed, (*trail, run.name))
            ordered[run.name] = run

    for run in runs:
        visit(run, ())
    return list(ordered.values())
