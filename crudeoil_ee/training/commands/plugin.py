"""Joins AllenNLP's default plugins and its subcommands.

`startup` imports this together with AllenNLP, because the `allennlp` command reads its arguments
before it loads any plugin. So this module imports the rest of ours only when a command runs.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from allennlp.commands import Evaluate, Predict, Subcommand, Train
from allennlp.commands.evaluate import evaluate_from_args
from allennlp.common import plugins


def _default_plugins() -> Iterator[str]:
    for name in plugins.DEFAULT_PLUGINS:
        # Without its requirements, as we install it, allennlp-models stops importing at `rc`.
        if name == "allennlp_models" and not find_spec("word2number") and (spec := find_spec(name)):
            parts = iter_modules(spec.submodule_search_locations)
            yield from (f"{name}.{part.name}" for part in parts if part.name != "rc")
        else:
            yield name
    yield "crudeoil_ee.training"


plugins.DEFAULT_PLUGINS = tuple(_default_plugins())


class _ForOurComponents(Subcommand):
    """AllenNLP's options, and its own function unless the config or archive is ours."""

    requires_plugins = False  # `_run` loads them, so that a mistyped package is one line too

    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = super().add_subparser(parser)
        subparser.add_argument(
            "--include-package",
            dest="packages",
            metavar="PACKAGE",
            action="append",
            default=[],
            help="additional packages to include",
        )
        subparser.set_defaults(func=partial(self._run, subparser.get_default("func")))
        return subparser

    def _run(self, allennlps_own: Any, arguments: argparse.Namespace) -> None:
        from crudeoil_ee.training.commands.mistakes import mistakes_in_one_line
        from crudeoil_ee.training.commands.ownership import uses_our_components
        from crudeoil_ee.training.components import import_packages

        arguments.include_package = arguments.packages
        with mistakes_in_one_line(self.name):
            plugins.import_plugins()
            import_packages(arguments.packages)
            if uses_our_components(config := self._config(arguments)):
                self._run_ours(arguments, config)
                return
        allennlps_own(arguments)

    def _config(self, arguments: argparse.Namespace) -> Any:
        from crudeoil_ee.training.commands.ownership import archive_config

        return archive_config(arguments.archive_file)

    def _run_ours(self, arguments: argparse.Namespace, config: Any) -> None:
        raise NotImplementedError


@Subcommand.register("train", exist_ok=True)
class TrainWithStages(_ForOurComponents, Train):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser = super().add_subparser(parser)
        folder = subparser._option_string_actions["--serialization-dir"]
        folder.required = False
        folder.help = f"{folder.help} (for a crudeoil-ee config, the default is runs/NAME)"
        subparser.set_defaults(usage_error=subparser.error)
        return subparser

    def _run(self, allennlps_own: Any, arguments: argparse.Namespace) -> None:
        def with_folder_required(arguments: argparse.Namespace) -> None:
            if arguments.serialization_dir is None:
                arguments.usage_error(
                    "the following arguments are required: -s/--serialization-dir"
                )
            allennlps_own(arguments)

        super()._run(with_folder_required, arguments)

    def _config(self, arguments: argparse.Namespace) -> Any:
        from crudeoil_ee.training.commands.train import read_config

        return read_config(arguments)

    def _run_ours(self, arguments: argparse.Namespace, config: Any) -> None:
        from crudeoil_ee.training.commands.train import run

        run(arguments, config)


@Subcommand.register("predict", exist_ok=True)
class PredictOnNews(_ForOurComponents, Predict):
    def _run_ours(self, arguments: argparse.Namespace, config: Any) -> None:
        from crudeoil_ee.training.commands.predict import run

        run(arguments)


@Subcommand.register("evaluate", exist_ok=True)
class EvaluateOnCorpus(_ForOurComponents, Evaluate):
    def _run_ours(self, arguments: argparse.Namespace, config: Any) -> None:
        evaluate_from_args(arguments)
