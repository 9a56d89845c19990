"""Puts back what AllenNLP 2.10.1 uses, and PyTorch, transformers and the hub client have removed.

It edits no installed file, and replaces nothing of AllenNLP's.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any


def restore_removed_names() -> None:
    """Runs before AllenNLP's own import."""
    import huggingface_hub
    import torch
    from torch.optim.lr_scheduler import ReduceLROnPlateau
    from transformers import AutoTokenizer, PreTrainedTokenizerBase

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

    # Two removed arguments, which AllenNLP always passes.
    load_tokenizer = _ignoring("add_special_tokens", AutoTokenizer.from_pretrained.__func__)
    AutoTokenizer.from_pretrained = classmethod(load_tokenizer)
    ReduceLROnPlateau.__init__ = _ignoring("verbose", ReduceLROnPlateau.__init__)  # type: ignore[method-assign]

    warnings.filterwarnings("ignore", r"`torch\.cuda\.amp\.", FutureWarning)
    warnings.filterwarnings("ignore", r"`torch\.jit\.script")


def import_vision_modules() -> None:
    """Runs once the top of the `allennlp` package is imported, and before any of its parts."""
    with _without_torchvision():
        for name in ("data.image_loader", "modules.vision"):
            import_module(f"allennlp.{name}")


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


def _ignoring(argument: str, function: Callable[..., Any]) -> Any:
    @wraps(function)
    def adapted(*args: Any, **options: Any) -> Any:
        options.pop(argument, None)
        return function(*args, **options)

    return adapted
