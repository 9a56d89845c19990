"""Adds the one thing that setup.cfg cannot declare: a .pth file at the top of site-packages."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithStartupHook(build_py):
    def run(self) -> None:
        super().run()
        install = self.get_finalized_command("install")
        folder = Path(install.install_lib if self.editable_mode else self.build_lib)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "crudeoil_ee.pth").write_text("import crudeoil_ee.startup\n")


setup(cmdclass={"build_py": BuildWithStartupHook})
