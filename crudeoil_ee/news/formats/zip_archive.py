"""Opens the files in a zip archive."""

import zipfile
from collections.abc import Iterator
from functools import partial

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.inputs import member_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Refusal
from crudeoil_ee.news.source import Source

_ENCRYPTED = 0x1


def read(source: Source, options: ReadOptions) -> Iterator[Source | Refusal]:
    try:
        archive = zipfile.ZipFile(source.path)
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise UserError(f"not a zip archive that can be read ({error})") from error
    with archive:
        source.unpacking.count_zip(archive)
        files = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        if any(entry.flag_bits & _ENCRYPTED for entry in files):
            raise UserError("the archive has a password; unpack it first")
        for done, entry in enumerate(sorted(files, key=lambda entry: entry.filename), 1):
            source.share = done / len(files)
            try:
                yield from member_of(source, entry.filename, partial(archive.open, entry))
            except (zipfile.BadZipFile, NotImplementedError) as error:
                yield source.refuse(entry.filename, f"it cannot be unpacked ({error})")
