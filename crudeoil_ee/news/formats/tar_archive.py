"""Opens the files in a tar archive, in the order in which they are stored."""

import tarfile
from collections.abc import Iterator
from functools import partial

from crudeoil_ee.news.inputs import member_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Refusal
from crudeoil_ee.news.source import Source


def read(source: Source, options: ReadOptions) -> Iterator[Source | Refusal]:
    with tarfile.open(fileobj=source.stream(), mode="r|") as archive:
        for entry in archive:
            name = entry.name.removeprefix("./")
            if entry.isfile():
                source.unpacking.count(entry.size if entry.issparse() else 0)
                yield from member_of(source, name, partial(archive.extractfile, entry))
            elif not entry.isdir():
                yield source.refuse(name, "it is a link or a device, which is not followed")
