"""AllenNLP's `train_model`, as both `allennlp train` and the runner call it for our configs."""

import tarfile
from functools import partial
from pathlib import Path
from shutil import rmtree
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.models import archival

from crudeoil_ee.training.runner.run_folder import is_unstarted

# Deflating weights saves a twelfth of their size, and can take longer than training them.
# AllenNLP has no option for it.
_UNCOMPRESSED = SimpleNamespace(open=partial(tarfile.open, compresslevel=0))


def train(
    config: dict[str, Any], folder: Path, *, recover: bool, force: bool, **options: Any
) -> Any:
    is_fresh = not recover and (force or not any(folder.glob("*")))
    try:
        with patch.object(archival, "tarfile", _UNCOMPRESSED):
            return train_model(Params(config), folder, recover, force, **options)
    except BaseException:
        # AllenNLP trains only into an empty folder, yet fills it before it checks the config.
        if is_fresh and is_unstarted(folder):
            for path in folder.iterdir():
                (rmtree if path.is_dir() else Path.unlink)(path)
        raise
