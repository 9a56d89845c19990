"""Evaluates an experiment's Jsonnet under the user's settings."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import _jsonnet

from crudeoil_ee.errors import UserError
from crudeoil_ee.settings import Settings

# Jsonnet cannot give an external variable a default, so the settings arrive as this import.
SETTINGS_FILE = "default_settings.libsonnet"


def evaluate(path: Path, settings: Settings) -> Any:
    """As in AllenNLP, each environment variable is also an external variable."""

    def read_import(folder: str, name: str) -> tuple[str, bytes]:
        file = Path(folder, name)
        if file.name == SETTINGS_FILE:
            return str(file), json.dumps(asdict(settings)).encode()
        return str(file), file.read_bytes()

    variables = {
        _encodable(name): _encodable(value)
        for name, value in (os.environ | settings.to_environment()).items()
    }
    try:
        text = _jsonnet.evaluate_file(str(path), ext_vars=variables, import_callback=read_import)
    except RuntimeError as error:
        cause, *trace = str(error).splitlines()
        place = f" (at {trace[0].split()[0]})" if any(map(str.strip, trace[:1])) else ""
        cause = cause.removeprefix("RUNTIME ERROR: ").removeprefix("STATIC ERROR: ")
        raise UserError(f"{path}: {cause}{place}") from None
    return json.loads(text)


def strings_in(config: Any) -> Iterator[str]:
    if isinstance(config, str):
        yield config
    elif isinstance(config, dict | list):
        for item in config.values() if isinstance(config, dict) else config:
            yield from strings_in(item)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
