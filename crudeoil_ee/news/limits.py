"""Sizes far above real use, past which input is refused."""

from zipfile import ZipFile

from crudeoil_ee.errors import UserError

MAX_RECORD = 64_000_000  # characters in one row or JSON value, and bytes in a file that is held
MAX_JSON_DEPTH = 100
MAX_NESTING = 3  # archives and messages around a file
_FREELY_UNPACKED = 256_000_000
_MAX_RATIO = 250  # news compresses about 4 to 1


class UnpacksTooFar(UserError):
    """Ends the whole input file, however deep in it this arises."""


class Unpacking:
    """How far one input file has grown, with all the files inside it."""

    def __init__(self) -> None:
        self._stored = self._unpacked = 0

    def count_stored(self, size: int) -> None:
        self._stored += size

    def count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > max(_FREELY_UNPACKED, _MAX_RATIO * self._stored):
            raise UnpacksTooFar(
                f"it unpacks to over {_FREELY_UNPACKED // 10**6} MB and over {_MAX_RATIO} times "
                "its size, which is past the limit"
            )

    def count_zip(self, archive: ZipFile) -> None:
        self.count(sum(member.file_size for member in archive.infolist()))
