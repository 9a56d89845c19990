"""Registers our components and the user's, where no `allennlp` command has done it."""

from collections.abc import Callable, Iterable
from contextlib import closing
from importlib import import_module

from allennlp.common.plugins import discover_plugins
from allennlp.common.util import import_module_and_submodules

from crudeoil_ee.errors import UserError


def register_components(include_package: Iterable[str] = ()) -> None:
    """As `allennlp` does: ours, then the modules in its plugin files, then the given packages."""
    import_module_and_submodules("crudeoil_ee.training")
    # The working folder is on the path for as long as the generator is open.
    with closing(discover_plugins()) as plugins:
        for name in plugins:
            _import(import_module, name, "AllenNLP's plugin file")
    import_packages(include_package)


def import_packages(include_package: Iterable[str]) -> None:
    for name in include_package:
        _import(import_module_and_submodules, name, "--include-package")


def _import(load: Callable[[str], object], name: str, named_by: str) -> None:
    if not all(map(str.isidentifier, name.split("."))):
        raise UserError(f"{named_by} names {name!r}: give a Python name, such as my_package.heads")
    try:
        load(name)
    except ImportError as error:
        raise UserError(f"{named_by} names {name}, which cannot be imported: {error}") from error
