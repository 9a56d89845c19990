"""Tells our configs and archives from those of other AllenNLP projects."""

import json
import tarfile
import zlib
from pathlib import Path
from typing import Any

from allennlp.common.file_utils import cached_path
from allennlp.data import DatasetReader, Vocabulary
from allennlp.models import Model

from crudeoil_ee.errors import UserError

_SECTIONS = {"dataset_reader": DatasetReader, "vocabulary": Vocabulary, "model": Model}


def uses_our_components(config: Any) -> bool:
    """Whether its reader, vocabulary or model is ours, or a subclass of ours."""
    for key, base in _SECTIONS.items():
        section = config.get(key) if isinstance(config, dict) else None
        name = section.get("type") if isinstance(section, dict) else section
        if name in base.list_available():
            ancestry = getattr(base.resolve_class_name(name)[0], "__mro__", ())
            if any(parent.__module__.startswith("crudeoil_ee.") for parent in ancestry):
                return True
    return False


def archive_config(name: str) -> Any:
    """Of an archive, or a run's folder."""
    path = Path(cached_path(name))
    try:
        if path.is_dir():
            return json.loads((path / "config.json").read_bytes())
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                is_config = member.isfile() and Path(member.name) == Path("config.json")
                if is_config and (file := archive.extractfile(member)):
                    return json.load(file)
    except (ValueError, FileNotFoundError, tarfile.TarError, zlib.error, EOFError) as error:
        raise UserError(f"{name} is not an AllenNLP archive, or is damaged ({error})") from None
    raise UserError(f"{name} is not an AllenNLP archive: it has no config.json")
