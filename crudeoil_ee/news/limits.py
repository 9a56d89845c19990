"""Sizes far above real use, past which input is refused."""

MAX_RECORD = 64_000_000  # characters in one row or JSON value, and bytes in one page or feed
MAX_JSON_DEPTH = 100
_FREELY_UNPACKED = 256_000_000
_MAX_RATIO = 250  # news packs about 4 to 1


def unpacked_too_far(packed: int, unpacked: int) -> str | None:
    """Why a file that grows so much is refused, or None."""
    if unpacked <= max(_FREELY_UNPACKED, _MAX_RATIO * packed):
        return None
    return (
        f"it unpacks to over {_FREELY_UNPACKED // 10**6} MB and over {_MAX_RATIO} times its size, "
        "which is past the limit"
    )
