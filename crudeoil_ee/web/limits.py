"""How much the server takes on."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    """A request is small up to `small_bytes`, the size of a very long article. The two counts of
    requests include those that wait."""

    body_bytes: int = 10_000_000
    small_bytes: int = 32_000
    small_requests: int = 64
    large_requests: int = 4
    upload_seconds: float = 60
