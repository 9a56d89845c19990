"""Where a model's starting point comes from: a pretrained encoder, or an earlier archive."""

import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

from crudeoil_ee.training.compatibility import extracted_archive


def is_archive(source: str) -> bool:
    return source.endswith(".tar.gz")


def require_archive(path: Path) -> None:
    if not path.is_file():
        raise ConfigurationError(
            f"{path} is missing. Make it with: "
            f"allennlp train experiments/{path.parent.name}.jsonnet -s {path.parent}"
        )


class ArchiveFiles:
    """An archive's contents, without building its model."""

    def __init__(self, path: Path) -> None:
        require_archive(path)
        self._path = path

    @cached_property
    def _contents(self) -> tuple[dict[str, Any], Vocabulary, dict[str, torch.Tensor]]:
        with extracted_archive(str(self._path)) as name:
            folder = Path(name)
            return (
                json.loads((folder / "config.json").read_bytes()),
                Vocabulary.from_files(folder / "vocabulary"),
                torch.load(folder / "weights.th", map_location="cpu"),
            )

    @property
    def config(self) -> dict[str, Any]:
        return self._contents[0]

    @property
    def vocabulary(self) -> Vocabulary:
        return self._contents[1]

    @property
    def weights(self) -> dict[str, torch.Tensor]:
        return self._contents[2]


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
    if Path(name).is_dir():
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    else:
        # With only config.json on disk, AutoTokenizer would build an empty tokenizer.
        from_pretrained(_tokenizer_file, name)
        tokenizer = from_pretrained(transformers.AutoTokenizer.from_pretrained, name)
    return config, tokenizer.backend_tokenizer.to_str()


def _tokenizer_file(name: str, **options: Any) -> None:
    transformers.utils.cached_file(name, "tokenizer.json", **options)
    transformers.AutoTokenizer.from_pretrained(name, **options)
