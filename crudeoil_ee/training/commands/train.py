"""`allennlp train`. It first trains the earlier stages that are missing, and -s is optional."""

from argparse import Namespace
from contextlib import closing, nullcontext
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from allennlp.common.file_utils import cached_path
from allennlp.training import GradientDescentTrainer

from crudeoil_ee.corpora.locations import open_location
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.printable import say
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.compat.archive_guard import apply_overrides
from crudeoil_ee.training.runner.configs import evaluate
from crudeoil_ee.training.runner.plan import Run, forget_configs, in_order
from crudeoil_ee.training.runner.run_folder import is_unstarted, locked
from crudeoil_ee.training.runner.scheduler import run_all
from crudeoil_ee.training.runner.training import train
from crudeoil_ee.training.runner.worker import train_unless_finished


def read_config(arguments: Namespace) -> Any:
    config = evaluate(Path(cached_path(arguments.param_path)), Settings.from_environment())
    return apply_overrides(config, arguments.overrides)


def run(arguments: Namespace, config: dict[str, Any]) -> None:
    forget_configs()
    target = _as_run(Path(arguments.param_path))
    _check_trainer(config.get("trainer"))
    folder = Path(arguments.serialization_dir or target.folder)
    is_among_runs = Path(target.settings.runs).resolve() in folder.resolve().parents
    with locked(folder) if is_among_runs else nullcontext():
        # In a folder that we chose, what a killed start or a dry run left is in nobody's way.
        is_default = not (arguments.serialization_dir or arguments.recover)
        force = arguments.force or (is_default and is_unstarted(folder))
        _check_folder(folder, recover=arguments.recover, force=force)
        stages = _missing_stages(target.runs_named_in(config))
        if stages:
            names = ", ".join(f"{stage.name} (in {stage.folder})" for stage in stages)
            say(f"{target.name} needs earlier stages, which will be trained first: {names}.")
            if arguments.dry_run:
                return
            _train_stages(stages, arguments.include_package)
        say(f"Training {target.name} in {folder}.")
        train(
            config,
            folder,
            recover=arguments.recover,
            force=force,
            node_rank=arguments.node_rank,
            include_package=arguments.include_package,
            dry_run=arguments.dry_run,
            file_friendly_logging=arguments.file_friendly_logging,
        )
    if not arguments.dry_run:
        say(f"Done: the archive is {folder / 'model.tar.gz'}")


def _check_trainer(trainer: Any) -> None:
    """AllenNLP's trainer ignores a key that it does not know, such as a mistyped override."""
    if isinstance(trainer, dict) and "type" not in trainer:
        known = signature(GradientDescentTrainer.from_partial_objects).parameters.keys()
        if unknown := trainer.keys() - known - signature(GradientDescentTrainer).parameters.keys():
            raise UserError(f"the trainer has no setting {', '.join(sorted(unknown))}")


def _as_run(file: Path) -> Run:
    """Under the name that `crudeoil-ee run` gives it, such as "fewfc/event_ner@bid-2"."""
    settings, file = Settings.from_environment(), file.absolute()
    home = next((folder for folder in file.parents if folder.name == "experiments"), file.parent)
    name = file.relative_to(home).with_suffix("").as_posix()
    return Run(home, f"{name}@{settings.case}" if settings.case else name, settings)


def _check_folder(folder: Path, *, recover: bool, force: bool) -> None:
    """AllenNLP would find these only after the earlier stages had been trained."""
    is_empty = not any(folder.glob("*"))
    if recover and force:
        raise UserError("give either --recover or --force, not both")
    if recover and is_empty:
        raise UserError(f"{folder} holds nothing to recover: leave out --recover")
    if not (is_empty or recover or force):
        raise UserError(
            f"{folder} is not empty. Give --recover to continue that run, --force to replace it, "
            "or -s with another folder"
        )


def _missing_stages(needed: list[Run]) -> list[Run]:
    """A finished stage is reused whatever its config, since the user may have overridden that."""
    reused: dict[str, Run] = {}

    def is_reused(stage: Run) -> bool:
        if stage.is_finished or stage.is_bare_archive:
            reused[stage.name] = stage
        return stage.name in reused

    missing = in_order(needed, skip=is_reused)
    for stage in reused.values():
        remark = ""
        if stage.is_finished and stage.path.is_file() and not stage.has_same_config:
            remark = f" Its config differs from {stage.path.name}: to train it again, delete it."
        say(f"Reusing {stage.folder}.{remark}")
    return missing


def _train_stages(stages: list[Run], include_package: list[str]) -> None:
    for stage in stages:
        open_location(stage.config["validation_data_path"])  # fails without the corpus
    job = partial(train_unless_finished, include_package=include_package)
    with closing(run_all(stages, job)) as endings:
        for stage, title, failure in endings:
            if failure:
                raise UserError(f"the stage {stage.name} did not finish: {failure}")
            say(f"{title} done")
