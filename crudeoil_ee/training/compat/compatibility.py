"""What AllenNLP 2.10.1 needs to run on current PyTorch and transformers. `startup` applies it.

Nothing here edits an installed file, and no name is replaced where the library still has it.
"""

import json
import sys
import tarfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial, wraps
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from shutil import rmtree
from types import ModuleType, NoneType, SimpleNamespace, UnionType
from typing import Any

from crudeoil_ee.settings import Settings
from crudeoil_ee.training.compat.archive_guard import guard_archives
from crudeoil_ee.training.runner.run_folder import is_unstarted

# AllenNLP would import all of allennlp-models, which tries to download NLTK data. Other parts of
# it can be named with --include-package.
_PLUGINS = ("allennlp_models.tagging", "crudeoil_ee.training")


def restore_removed_names() -> None:
    """Runs before AllenNLP's own import."""
    import huggingface_hub
    import torch
    from transformers import PreTrainedTokenizerBase

    # This import replaces the `transformers` module object, and so would undo what follows.
    import_module("transformers.processing_utils")

    for name in ("HfFolder", "Repository"):
        if not hasattr(huggingface_hub, name):
            setattr(huggingface_hub, name, _unavailable(f"huggingface_hub.{name}"))

    class AdamW(torch.optim.AdamW):
        def __init__(self, params: Any, *, correct_bias: bool = True, **options: Any) -> None:
            if not correct_bias:
                raise ValueError("PyTorch's AdamW always corrects the bias: remove correct_bias")
            super().__init__(params, **options)

    sys.modules["transformers"].AdamW = AdamW  # type: ignore[attr-defined]
    if not hasattr(PreTrainedTokenizerBase, "encode_plus"):
        PreTrainedTokenizerBase.encode_plus = lambda self, *args, **kwargs: self(*args, **kwargs)

    warnings.filterwarnings("ignore", r"`torch\.cuda\.amp\.", FutureWarning)
    warnings.filterwarnings("ignore", r"`torch\.jit\.script")


def adapt_allennlp() -> None:
    """Runs once the top of the `allennlp` package is imported, and before any of its parts."""
    with _without_torchvision():
        for name in ("data.image_loader", "modules.vision"):
            import_module(f"allennlp.{name}")
    import_module("allennlp.common.plugins").DEFAULT_PLUGINS = _PLUGINS  # type: ignore[attr-defined]
    _adapt_tokenizers()
    _adapt_plateau_scheduler()
    guard_archives()
    _store_weights_uncompressed()
    _validate_when_due()
    _clear_failed_starts()
    _let_predictors_read_files()
    _read_modern_optionals()
    _give_configs_our_settings()


def _unavailable(name: str) -> type:
    def refuse(*args: object, **kwargs: object) -> None:
        raise NotImplementedError(f"{name} is not available")

    return type(name.rpartition(".")[2], (), {"__init__": refuse})


@contextmanager
def _without_torchvision() -> Iterator[None]:
    """AllenNLP's vision modules import torchvision, which we neither use nor install. The
    stand-in is withdrawn afterwards, so that no other library takes it for the real thing."""
    if find_spec("torchvision"):
        yield
        return
    from transformers.utils import is_torchvision_available

    is_torchvision_available()  # remembers its answer
    names = ("torchvision", "torchvision.ops", "torchvision.ops.boxes")
    sys.modules.update({name: ModuleType(name) for name in names})
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]


def _adapt_tokenizers() -> None:
    """Tokenizers no longer take `add_special_tokens` when they are built."""
    from allennlp.common import cached_transformers

    get_tokenizer = cached_transformers.get_tokenizer

    def adapted(model_name: str, *, add_special_tokens: bool = True, **options: Any) -> Any:
        return get_tokenizer(model_name, **options)

    cached_transformers.get_tokenizer = adapted


def _adapt_plateau_scheduler() -> None:
    """ReduceLROnPlateau no longer takes `verbose`."""
    from torch.optim.lr_scheduler import ReduceLROnPlateau

    initialise = ReduceLROnPlateau.__init__

    def adapted(self: Any, *args: Any, verbose: bool = False, **options: Any) -> None:
        initialise(self, *args, **options)

    ReduceLROnPlateau.__init__ = adapted  # type: ignore[method-assign]


def _store_weights_uncompressed() -> None:
    """Deflating weights saves a twelfth of their size, and can take longer than training them."""
    from allennlp.models import archival

    archival.tarfile = SimpleNamespace(open=partial(tarfile.open, compresslevel=0))


def _validate_when_due() -> None:
    """Only a validated epoch's weights are kept, so the last always is. And the callback decides
    for the next epoch when one ends, which an epoch that recovery skips never does."""
    from allennlp.training.callbacks import ShouldValidateCallback

    is_due = ShouldValidateCallback._should_validate

    def on_start(self: Any, trainer: Any, **_: object) -> None:
        # The trainer saves an epoch's weights by the decision for the next, even after the last.
        last = trainer._num_epochs - 1
        self._should_validate = lambda epoch: epoch >= last or is_due(self, epoch)
        first = trainer._start_after_epochs_completed
        trainer._should_validate_this_epoch = self._should_validate(first)

    ShouldValidateCallback.on_start = on_start


def _clear_failed_starts() -> None:
    """AllenNLP trains only into an empty folder, yet fills it before it checks the config."""
    from allennlp.commands import train

    train_model = train.train_model

    @wraps(train_model)
    def adapted(
        params: Any,
        serialization_dir: str,
        recover: bool = False,
        force: bool = False,
        *args: Any,
        **options: Any,
    ) -> Any:
        folder = Path(serialization_dir)
        is_fresh = not recover and (force or not any(folder.glob("*")))
        try:
            return train_model(params, serialization_dir, recover, force, *args, **options)
        except BaseException:
            if is_fresh and is_unstarted(folder):
                for path in folder.iterdir():
                    (rmtree if path.is_dir() else Path.unlink)(path)
            raise

    train.train_model = adapted


def _let_predictors_read_files() -> None:
    """`allennlp predict` hands over single lines, which would cut hard-wrapped sentences."""
    from allennlp.commands.predict import _PredictManager

    read_lines = _PredictManager._get_json_data

    def adapted(self: Any) -> Any:
        read_file = getattr(self._predictor, "read_file", None)
        return read_file(self._input_file) if read_file else read_lines(self)

    _PredictManager._get_json_data = adapted


def _read_modern_optionals() -> None:
    """AllenNLP builds an `Optional[X]` argument from a config, but not an `X | None`."""
    from allennlp.common import from_params

    remove_optional = from_params.remove_optional

    def adapted(annotation: Any) -> Any:
        if isinstance(annotation, UnionType) and annotation.__args__[1:] == (NoneType,):
            return annotation.__args__[0]
        return remove_optional(annotation)

    from_params.remove_optional = adapted


def _give_configs_our_settings() -> None:
    """Jsonnet cannot default an external variable, so configs get all settings as one."""
    from allennlp.common import params

    environment = params._environment_variables
    params._environment_variables = lambda: {
        **environment(),
        "crudeoil_ee": json.dumps(asdict(Settings.from_environment())),
    }
