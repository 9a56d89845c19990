"""An archive is data: loading one imports nothing that it names, and reads nothing outside it.

AllenNLP trusts an archive as it trusts a training config. `guard_archives` changes that beneath
`load_archive`, so that it holds for `allennlp predict` and `evaluate` too. It runs while AllenNLP
is still being imported, which is why this module imports AllenNLP only inside functions.
"""

import json
import os
import pickle
import sys
import tarfile
import zlib
from collections.abc import Iterator, Set
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from types import SimpleNamespace
from typing import Any

STOCK_VARIABLE = "CRUDEOIL_EE_STOCK_COMPONENTS"

# The parts of AllenNLP that only compute. Among the rest are components that open any file,
# download a model with its code, or start a program, as their settings tell them to.
_SELF_CONTAINED = (
    "allennlp.data.data_loaders.multiprocess_data_loader",
    "allennlp.data.data_loaders.simple_data_loader",
    "allennlp.data.dataset_readers.conll2003",
    "allennlp.data.dataset_readers.sequence_tagging",
    "allennlp.data.samplers",
    "allennlp.data.token_indexers.single_id_token_indexer",
    "allennlp.data.vocabulary",
    "allennlp.evaluation",
    "allennlp.models.simple_tagger",
    "allennlp.modules.attention",
    "allennlp.modules.matrix_attention",
    "allennlp.modules.seq2seq_encoders",
    "allennlp.modules.span_extractors",
    "allennlp.modules.text_field_embedders",
    "allennlp.modules.token_embedders.embedding",
    "allennlp.nn.activations",
    "allennlp.nn.regularizers",
    "allennlp_models.tagging.models.crf_tagger",
)
# Keys that name files. Either only training needs them, or the loader supplies their values.
_MODEL_FILES = {"initializer", "pretrained_file", "teachers", "vocab", "serialization_dir"}
_DATA_FILES = {"held_out", "reader", "data_path", "serialization_dir"}
_DATA_SECTIONS = (
    "dataset_reader",
    "validation_dataset_reader",
    "data_loader",
    "validation_data_loader",
    "evaluation",
)

_is_guarded = ContextVar("is_guarded", default=False)


def guard_archives() -> None:
    from allennlp.commands import evaluate
    from allennlp.common import Registrable
    from allennlp.models import archival

    resolve, load_model = Registrable.resolve_class_name.__func__, archival._load_model

    def resolve_class_name(base: Any, name: str) -> Any:
        return _registered(base, name) if _is_guarded.get() else resolve(base, name)

    def load_checked_model(config: Any, weights: str, *args: Any) -> Any:
        read_weights(Path(weights), mmap=True)
        return load_model(config, weights, *args)

    Registrable.resolve_class_name = classmethod(resolve_class_name)
    for name in ("models.archival", "commands.diff"):
        import_module(f"allennlp.{name}").extracted_archive = extracted_archive  # type: ignore[attr-defined]
    archival.Params = SimpleNamespace(from_file=_archived_params)
    archival._load_model = registered_only()(load_checked_model)
    archival._load_dataset_readers = registered_only()(archival._load_dataset_readers)
    # It builds a data loader and an evaluator from the archive's config.
    evaluate.evaluate_from_archive = registered_only()(evaluate.evaluate_from_archive)


@contextmanager
def registered_only() -> Iterator[None]:
    """Within this, a "type" is looked up and never imported."""
    token = _is_guarded.set(True)
    try:
        yield
    finally:
        _is_guarded.reset(token)


def is_loading_archive() -> bool:
    """If so, a component must read none of the files that its config or vocabulary names."""
    return _is_guarded.get()


def _registered(base: Any, name: str) -> tuple[type, str | None]:
    entries = base._registry[base]
    if name in entries:
        component, constructor = entries[name]
    else:
        # A dotted name may still stand for a class that is registered under a short one.
        module, _, attribute = name.rpartition(".")
        component = getattr(sys.modules.get(module), "__dict__", {}).get(attribute)
        constructor = None
        if not any(component is known for known, _ in entries.values()):
            raise _refusal(
                f"it asks for {name!r}, which is no registered {base.__name__}. If that is your "
                "own component, register it, and name its package with --include-package or in "
                ".allennlp_plugins"
            )
    module = component.__module__
    is_stock = module.partition(".")[0] in ("allennlp", "allennlp_models")
    if is_stock and not module.startswith(_SELF_CONTAINED) and os.getenv(STOCK_VARIABLE) != "1":
        raise _refusal(
            f"it asks for AllenNLP's {base.__name__} {name!r}, which may read files or run code "
            f"from outside the archive. If you trust the archive, set {STOCK_VARIABLE}=1"
        )
    return component, constructor


@contextmanager
def extracted_archive(
    resolved_archive_file: str, cleanup: bool = True, without: str = ""
) -> Iterator[str]:
    """AllenNLP's function of this name unpacks wherever the archive says."""
    folder, unpacked = mkdtemp(), False
    try:
        _unpack(resolved_archive_file, folder, without)
        unpacked = True
        yield folder
    finally:
        if cleanup or not unpacked:
            rmtree(folder, ignore_errors=True)


def _unpack(path: str, folder: str, without: str) -> None:
    try:
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                name = member.name.replace("\\", "/")
                is_plain = member.isfile() or member.isdir()
                if not is_plain or name.startswith("/") or ".." in name.split("/"):
                    raise _refusal(
                        f"its entry {member.name!r} is a link or would unpack outside its folder"
                    )
                if name != without:
                    archive.extract(member, folder, filter="data")
    except (tarfile.TarError, zlib.error, EOFError) as error:
        raise _refusal(f"{path} is damaged ({error})") from error


def read_config(folder: Path) -> dict[str, Any]:
    """Of an unpacked archive. As Jsonnet, it could read any file or environment variable."""
    # AllenNLP would take a file of this name for another archive, and unpack that unchecked.
    if not (folder / "vocabulary").is_dir() or not (folder / "config.json").is_file():
        raise _refusal("it must hold config.json and a vocabulary folder")
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except ValueError as error:
        raise _refusal(f"its config.json is not plain JSON ({error})") from None
    if not isinstance(config, dict) or "model" not in config:
        raise _refusal("its config.json describes no model")
    return config


def read_weights(path: Path, *, mmap: bool = False) -> dict[str, Any]:
    import torch

    try:
        # Left to its default, `weights_only` can be switched off by an environment variable.
        weights: dict[str, Any] = torch.load(path, "cpu", weights_only=True, mmap=mmap)
    except (pickle.UnpicklingError, RuntimeError, EOFError):
        raise _refusal("its weights are damaged, or hold more than tensors") from None
    return weights


def self_contained_model(model: Any) -> Any:
    """An archived model's config, without the files that it names."""
    return _without(model, _MODEL_FILES)


def _archived_params(path: str, overrides: str | dict[str, Any]) -> Any:
    """The overrides are the user's own, so they may be Jsonnet and name files."""
    from allennlp.common import Params

    config = read_config(Path(path).parent)
    config["model"] = self_contained_model(config["model"])
    config |= {key: _without(config[key], _DATA_FILES) for key in _DATA_SECTIONS if key in config}
    text = json.dumps(overrides) if isinstance(overrides, dict) else overrides
    return Params(apply_overrides(config, text))


def apply_overrides(config: Any, overrides: str) -> Any:
    from allennlp.common.checks import ConfigurationError
    from allennlp.common.params import parse_overrides, with_overrides

    try:
        return with_overrides(config, parse_overrides(overrides)) if overrides else config
    except (RuntimeError, ValueError, TypeError, AttributeError) as error:
        raise ConfigurationError(f"--overrides cannot be applied: {error}") from error


def _without(value: Any, keys: Set[str]) -> Any:
    if isinstance(value, list):
        return [_without(item, keys) for item in value]
    if not isinstance(value, dict):
        return value
    if "_pretrained" in value:
        raise _refusal('it takes a "_pretrained" module from a file outside it')
    kept = {key: _without(item, keys) for key, item in value.items() if key not in keys}
    if isinstance(kept.get("parser"), dict):
        kept["parser"].pop("folder", None)  # Stanza would load the models there
    return kept


def _refusal(cause: str) -> Exception:
    from allennlp.common.checks import ConfigurationError

    error: Exception = ConfigurationError(f"the archive is refused: {cause}")
    return error
