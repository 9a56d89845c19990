"""Registers our components where no `allennlp` command has done it."""

from allennlp.common.util import import_module_and_submodules


def register_components() -> None:
    import_module_and_submodules("crudeoil_ee.training")
