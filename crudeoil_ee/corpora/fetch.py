"""Puts a corpus in the data folder, from its download or from a local copy."""

import tempfile
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from os.path import commonprefix
from pathlib import Path

from crudeoil_ee.corpora.catalogue import Corpus, corpus_in
from crudeoil_ee.corpora.files import MAX_BYTES, CorpusFile, find_files, matches, no_files
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.atomic import atomic_path

# Kept if they lie at the top of the corpus.
_COMPANIONS = ("LICENSE*", "README*", "*.pdf", "splits.json")
_TIMEOUT_SECONDS = 60


def find_corpora(folder: Path) -> dict[str, Path]:
    """The corpora that a folder is, or holds up to three levels down. The nearest copy wins."""
    found: dict[str, Path] = {}
    below = (path for depth in (1, 2, 3) for path in sorted(folder.glob("[!.]*/" * depth)))
    for path in (folder, *below):
        is_inside_another = any(path.is_relative_to(other) for other in found.values())
        if path.is_dir() and not is_inside_another and (corpus := corpus_in(path)):
            found.setdefault(corpus.name, path)
    return found


def fetch(corpus: Corpus, source: Path | None = None) -> bool:
    """`source` is the corpus's folder, file or archive; with none, it is downloaded. The corpus
    appears only once all of it has been read. False if it was there already, and was left."""
    if corpus.folder.is_dir() and any(corpus.folder.iterdir()):
        try:
            _read_all(corpus, corpus.folder)
        except UserError as error:
            raise UserError(f"{error}. Move {corpus.folder} away, and fetch again") from error
        return False
    if source:
        _install(corpus, source, str(source))
    elif corpus.download:
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, f"{corpus.name}.zip")
            _download(corpus, corpus.download, archive)
            _install(corpus, archive, corpus.download)
    else:
        raise UserError(
            f"{corpus.name} has no single download. Get {corpus.supply}, "
            f"and run: {corpus.fetch_command}"
        )
    return True


def _download(corpus: Corpus, address: str, archive: Path) -> None:
    try:
        response = urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS)
        with response, archive.open("wb") as file:
            while part := response.read(1 << 16):
                file.write(part)
                if file.tell() > MAX_BYTES:
                    raise UserError(f"{address} is past the limit of {MAX_BYTES:,} bytes")
    except (OSError, HTTPException) as error:
        raise UserError(
            f"{address} could not be downloaded ({getattr(error, 'reason', error)}). "
            f"Try again, or get {corpus.supply} and run: {corpus.fetch_command} --from PATH"
        ) from error


def _install(corpus: Corpus, source: Path, origin: str) -> None:
    patterns = corpus.reader.files
    files = find_files(source, (*patterns, *_COMPANIONS))
    above = {file.name: parts for file in files if (parts := _above(file, patterns)) is not None}
    if not above:
        raise UserError(f"{no_files(origin, patterns)}: {corpus.name} needs {corpus.supply}")
    top = tuple(commonprefix(list(above.values())))  # noqa: RUF071 (of folders, not letters)
    corpus.folder.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(corpus.folder) as draft:
        for file in files:
            if file.name in above or file.name.parts[:-1] == top:
                path = draft.joinpath(*file.name.parts[len(top) :])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.stored)
        try:
            _read_all(corpus, draft)
        except UserError as error:
            cause = str(error).replace(str(draft), corpus.name).replace(draft.name, corpus.name)
            raise UserError(f"{origin} was not taken: {cause}") from error


def _above(file: CorpusFile, patterns: Sequence[str]) -> tuple[str, ...] | None:
    """The folders above the part of its path that a pattern names."""
    pattern = next((pattern for pattern in patterns if matches(file.name, pattern)), None)
    return None if pattern is None else file.name.parts[: -len(pattern.split("/"))]


def _read_all(corpus: Corpus, folder: Path) -> None:
    reader = corpus.reader(folder)
    for name in reader.splits:
        reader.split(name)
