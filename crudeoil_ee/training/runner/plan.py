"""A run is one experiment under one choice of settings. Its config says what it depends on."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from crudeoil_ee.corpora.catalogue import corpus_in, parse_location
from crudeoil_ee.corpora.locations import brat_configurations
from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.migration.config import upgraded_config
from crudeoil_ee.training.runner.configs import evaluate, strings_in

# Many runs need the same few, and Jsonnet is slow.
_remembered = cache(evaluate)
forget_configs = _remembered.cache_clear


def training_parts(config: Mapping[str, Any]) -> list[dict[str, Any]]:
    parts = config["train_data_path"]
    parts = parts if isinstance(parts, list) else [parts]
    return [{"location": part} if isinstance(part, str) else part for part in parts]


def training_locations(config: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys(part["location"] for part in training_parts(config)))


def subfolder(settings: Settings) -> str:
    """Names the settings that make runs incomparable, so that their files are kept apart."""
    parts = [re.sub(r"[^\w.-]+", "-", settings.encoder).strip("-.")] if settings.encoder else []
    parts += [f"{name}{value}" for name in ("epochs", "seed") if (value := getattr(settings, name))]
    return "_".join(parts)


@dataclass(frozen=True)
class Run:
    """`experiment` is a file's path within `home`, without its suffix: "fewfc/base_ner". A variant
    follows an @, as in "fewfc/event_ner@bid-2", and reaches Jsonnet as the setting `case`."""

    home: Path
    experiment: str
    settings: Settings

    @classmethod
    def find(cls, experiment: str, homes: Iterable[Path], settings: Settings) -> "Run | None":
        name, _, variant = experiment.partition("@")
        for home in homes:
            if (home / f"{name}.jsonnet").is_file():
                return cls(home, experiment, replace(settings, case=variant))
        return None

    @classmethod
    def named(cls, name: str, home: Path, settings: Settings) -> "Run | None":
        """By its name in `home`, or by the path of any Jsonnet file."""
        for file in (home / name, Path(name)):
            folder, experiment = file.parent, Path(file.name)
            if home.resolve() in file.resolve().parents:
                folder, experiment = home, file.resolve().relative_to(home.resolve())
            if run := cls.find(experiment.as_posix().replace(".jsonnet", ""), [folder], settings):
                return run
        return None

    @property
    def path(self) -> Path:
        return self.home / f"{self.experiment.partition('@')[0]}.jsonnet"

    @property
    def name(self) -> str:
        """Such as "fold2/combo2_arp"."""
        fold = self.settings.fold
        return f"fold{fold}/{self.experiment}" if fold else self.experiment

    @property
    def folder(self) -> Path:
        return Path(self.settings.runs, self.name)

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    @property
    def log(self) -> Path:
        return Path(f"{self.folder}.log")

    @property
    def config(self) -> dict[str, Any]:
        if not self.path.is_file():
            raise UserError(
                f"{self.archive} is needed, but there is no {self.path} to train it from"
            )
        config: dict[str, Any] = _remembered(self.path, self.settings)
        return config

    @property
    def training_data(self) -> list[str]:
        return training_locations(self.config)

    @property
    def has_same_config(self) -> bool:
        path = self.folder / "config.json"
        return path.exists() and upgraded_config(json.loads(path.read_bytes())) == self.config

    @property
    def is_finished(self) -> bool:
        """AllenNLP also leaves an archive when it is interrupted, but then no metrics."""
        return self.archive.exists() and (self.folder / "metrics.json").exists()

    @property
    def is_bare_archive(self) -> bool:
        """Whether its archive was copied here, without the rest of a run's folder."""
        return self.archive.exists() and not (self.folder / "config.json").exists()

    @property
    def is_trained(self) -> bool:
        """By its present config, and since the archives and a user's own labels that it read."""
        if not (self.is_finished and self.has_same_config):
            return False
        places = (parse_location(location)[0] for location in self.training_data)
        own = [
            file
            for p in places
            if not corpus_in(p)
            for file in (p, *p.rglob("*"), *brat_configurations(p))
        ]
        inputs = [*own, *(needed.archive for needed in self.needs)]
        built = self.archive.stat().st_mtime
        return all(path.stat().st_mtime <= built for path in inputs if path.exists())

    @cached_property
    def needs(self) -> list["Run"]:
        """The runs whose archives this one reads."""
        return self.runs_named_in(self.config)

    def runs_named_in(self, config: Any) -> list["Run"]:
        """The runs, under the same settings, whose archives appear anywhere in the config."""
        pattern = re.escape(self.settings.runs) + r"/(?:fold(\d+)/)?(.+)/model\.tar\.gz"
        runs = []
        for text in dict.fromkeys(strings_in(config)):
            if text != self.settings.encoder and (match := re.fullmatch(pattern, text)):
                experiment, settings = match[2], replace(self.settings, fold=match[1] or "")
                found = Run.find(experiment, (self.home, Path("experiments")), settings)
                runs.append(found or Run(self.home, experiment, settings))
        return runs


def in_order(runs: Iterable[Run], *, skip: Callable[[Run], bool] = lambda run: False) -> list[Run]:
    """The runs and all that they depend on, each once, and each after what it needs. Nothing is
    included for the sake of a run that is skipped."""
    found: dict[str, Run] = {}
    queue = list(runs)
    for run in queue:
        if run.name not in found and not skip(run):
            found[run.name] = run
            queue += run.needs
    try:
        return [found[name] for name in dependency_graph(found.values()).static_order()]
    except CycleError as error:
        raise UserError(
            f"these experiments need each other: {', '.join(error.args[1][1:])}"
        ) from None


def dependency_graph(runs: Iterable[Run]) -> TopologicalSorter[str]:
    """Of the runs' names. What they need besides each other is left out."""
    needs = {run.name: [needed.name for needed in run.needs] for run in runs}
    return TopologicalSorter(
        {run: [n for n in names if n in needs] for run, names in needs.items()}
    )
