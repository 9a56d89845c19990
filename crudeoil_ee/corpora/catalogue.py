"""The corpora that can be read by name: who made each, and on what terms."""

from dataclasses import dataclass
from pathlib import Path

from crudeoil_ee.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """`credit` and `terms` are whole sentences."""

    name: str
    credit: str
    terms: str


_ALL = (
    Corpus(
        name="crudeoilnews",
        credit="CrudeOilNews, by Lee, Soon, Siew and Sugianto, labelled by their annotators.",
        terms='Its repository is MIT, and its README adds "for academic research purposes only". '
        "The text is its publishers' copyright.",
    ),
)
CORPORA = {corpus.name: corpus for corpus in _ALL}


def parse_location(location: str) -> tuple[Path, str | None]:
    """A location's path and split. A corpus's bare name stands for its place in the data folder."""
    name, colon, split = location.rpartition(":")
    if not colon or Path(location).exists():
        name, split = location, ""
    path = Path(Settings.from_environment().data, name) if name in CORPORA else Path(name)
    return path, split or None


def corpus_of(location: str) -> Corpus | None:
    path, _ = parse_location(location)
    return CORPORA["crudeoilnews"] if (path / "annotations").is_dir() else CORPORA.get(path.name)
