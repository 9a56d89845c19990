"""What every corpus's reader offers, and the split of a corpus that has no official one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from crudeoil_ee.corpora.files import CorpusFile, find_files, no_files
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError

Parts = dict[str, list[Document]]


class CorpusReader:
    """`files` are patterns for the ends of its files' paths. `repairs` counts, by kind, all that
    had to be mended or dropped in the files read so far."""

    splits: tuple[str, ...] = ("train", "dev")
    files: tuple[str, ...] = ()

    def __init__(self, path: Path) -> None:
        self.path = path
        self.repairs: Counter[str] = Counter()

    def split(self, name: str) -> list[Document]:
        self._check_split(name)
        if not self._parts.get(name):
            raise UserError(f"{self.path} has no documents for the split {name!r}")
        return self._parts[name]

    def whole(self) -> list[Document]:
        """Each of its documents, once."""
        return [document for name in self.splits for document in self._parts.get(name, ())]

    def _check_split(self, name: str) -> None:
        if name not in self.splits:
            choices = ", ".join(self.splits)
            raise UserError(f"{self.path} has no split {name!r}: choose from {choices}")

    @cached_property
    def _parts(self) -> Parts:
        return self._read()

    def _read(self) -> Parts:
        raise NotImplementedError

    def _find(self, *patterns: str) -> list[CorpusFile]:
        patterns = patterns or self.files
        if not (found := find_files(self.path, patterns)):
            raise no_files(self.path, patterns)
        return found


def hashed_split(keyed: Sequence[tuple[str, Document]], *, dev_share: float = 0.1) -> Parts:
    """Train and dev, by a hash of each document's key: documents with one key stay together, and
    neither their order nor more documents move them. Given two keys, neither part is empty."""
    places = {key: int.from_bytes(sha256(key.encode()).digest()) / 2**256 for key, _ in keyed}
    size = sum(place < dev_share for place in places.values())
    dev = set(sorted(places, key=places.__getitem__)[: min(max(size, 1), len(places) - 1)])
    return {
        "train": [document for key, document in keyed if key not in dev],
        "dev": [document for key, document in keyed if key in dev],
    }
