"""Imported whenever Python starts, by crudeoil_ee.pth. Does nothing until AllenNLP is imported.

AllenNLP cannot be imported on current libraries without `training.compat`, and the
`allennlp` command and the workers that it spawns import it before any code of ours.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class _AllenNlpFinder:
    @classmethod
    def find_spec(
        cls, name: str, path: object = None, target: object = None
    ) -> "ModuleSpec | None":
        if name != "allennlp":
            return None
        from importlib import import_module
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_adapted(module: object) -> None:
                compatibility = import_module("crudeoil_ee.training.compat.compatibility")
                compatibility.restore_removed_names()
                execute(module)  # type: ignore[arg-type]
                compatibility.import_vision_modules()
                import_module("crudeoil_ee.training.compat.archive_guard").guard_archives()
                import_module("crudeoil_ee.training.commands.plugin")

            spec.loader.exec_module = execute_adapted  # type: ignore[method-assign]
        return spec


sys.meta_path.insert(0, _AllenNlpFinder)
