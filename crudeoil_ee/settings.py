"""The settings that apply to every experiment. Each is an environment variable, CRUDEOIL_<NAME>."""

import os
from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True)
class Settings:
    """An empty one leaves the choice to the experiment."""

    data: str = "data"
    runs: str = "runs"
    encoder: str = ""
    fold: str = ""
    device: str = ""
    seed: str = ""
    epochs: str = ""
    case: str = ""  # the variant: what follows the @ in "teacher@2"

    @classmethod
    def from_environment(cls) -> Self:
        found = {field.name: os.environ.get(_variable(field.name)) for field in fields(cls)}
        return cls(**{name: value for name, value in found.items() if value})

    def to_environment(self) -> dict[str, str]:
        return {_variable(field.name): getattr(self, field.name) for field in fields(self)}


def _variable(name: str) -> str:
    return f"CRUDEOIL_{name.upper()}"
