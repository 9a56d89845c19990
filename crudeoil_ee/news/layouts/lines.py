"""What the layouts share."""

import re
from collections.abc import Iterable

Fields = dict[str, str]


def filled(lines: Iterable[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def as_text(lines: Iterable[str]) -> str:
    """Without the indents and the runs of blank lines that an export adds."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()
