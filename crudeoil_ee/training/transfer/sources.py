"""A model's starting point: a pretrained encoder, an archive or an exported model."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.models.archival import load_archive

from crudeoil_ee.extraction.model_folder import MANIFEST
from crudeoil_ee.training.compat.archive_guard import (
    extracted_archive,
    read_config,
    registered_only,
)
from crudeoil_ee.training.transfer.exported import ExportedFiles


def is_trained(source: str) -> bool:
    """Whether it is one of our models, and not a pretrained encoder."""
    return source.endswith(".tar.gz") or Path(source, MANIFEST).is_file()


def trained_files(source: str) -> "ArchiveFiles | ExportedFiles":
    path = Path(source)
    return ExportedFiles(path) if path.is_dir() else ArchiveFiles(path)


def require_archive(path: Path) -> Path:
    if not path.is_file():
        name = path.parent.name
        command = f"allennlp train experiments/{name}.jsonnet -s {path.parent}"
        if not Path("experiments", f"{name}.jsonnet").exists():
            command = "crudeoil-ee run, which trains all that an experiment needs"
        raise ConfigurationError(f"{path} is missing. Make it with: {command}")
    return path


class ArchiveFiles:
    """What a new model takes from an archive."""

    def __init__(self, path: Path) -> None:
        self._path = require_archive(path)

    @cached_property
    def description(self) -> tuple[dict[str, Any], Vocabulary]:
        """Its config and vocabulary, without building its model."""
        with extracted_archive(str(self._path), without="weights.th") as folder:
            return read_config(Path(folder)), Vocabulary.from_files(Path(folder, "vocabulary"))

    @cached_property
    def weights(self) -> dict[str, torch.Tensor]:
        """Of the encoder and the heads that were trained last, named as in a joint model."""
        if (model := trainable_part(open_model(self._path))) is None:
            return {}
        encoder: dict[str, torch.Tensor] = model.encoder.state_dict(prefix="encoder.")
        return encoder | head_weights(model.heads)


def open_model(path: Path) -> Any:
    """The model of an archive, or of an exported model's folder."""
    if not path.is_dir():
        return load_archive(require_archive(path)).model
    files = ExportedFiles(path)
    config, vocabulary = files.description
    with registered_only():
        model = Model.from_params(Params(config["model"]), vocab=vocabulary)
    # A folder lacks only a CRF's constant mask.
    constants = {k: v for k, v in model.state_dict().items() if k.endswith("_constraint_mask")}
    model.load_state_dict(constants | files.weights)
    return model


def trainable_part(model: Any) -> Any:
    """A pipeline's last stage, if it has one that it trains. Any other model is its own."""
    return getattr(model, "trainable", model)


def head_weights(heads: Mapping[str, torch.nn.Module]) -> dict[str, torch.Tensor]:
    return {
        f"heads.{name}.{key}": tensor
        for name, head in heads.items()
        for key, tensor in head.state_dict().items()
        if not key.startswith("encoder.")
    }


def from_pretrained(load: Callable[..., Any], name: str, **options: Any) -> Any:
    """Asks the hub only for what is not on disk yet."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return load(name, local_files_only=True, **options)
    except OSError:
        try:
            return load(name, **options)
        except OSError as error:
            raise ConfigurationError(f"the encoder {name} could not be loaded: {error}") from error


def pretrained_assets(name: str) -> tuple[dict[str, Any], str]:
    """An encoder's configuration, and its tokenizer as JSON."""
    config = from_pretrained(transformers.AutoConfig.from_pretrained, name).to_dict()
    config.pop("_name_or_path", None)
    return config, from_pretrained(_tokenizer, name).backend_tokenizer.to_str()


def _tokenizer(name: str, **options: Any) -> Any:
    if not Path(name).is_dir():
        # With only config.json on disk, AutoTokenizer would build an empty tokenizer.
        transformers.utils.cached_file(name, "tokenizer.json", **options)
    return transformers.AutoTokenizer.from_pretrained(name, **options)
