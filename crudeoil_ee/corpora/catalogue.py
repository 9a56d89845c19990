"""The corpora that can be read by name: who made each, on what terms, and where it is."""

from dataclasses import dataclass
from os.path import abspath
from pathlib import Path

from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.corpora.factuality.conandoyle import ConanDoyle
from crudeoil_ee.corpora.factuality.label_table import LabelTable
from crudeoil_ee.corpora.factuality.sentivent import Sentivent
from crudeoil_ee.corpora.factuality.sfu_review import SfuReview
from crudeoil_ee.corpora.factuality.socc import Socc
from crudeoil_ee.corpora.factuality.wikipedia import WikipediaConll2010, WikipediaSzeged
from crudeoil_ee.corpora.fewfc import FewFC
from crudeoil_ee.corpora.market.reader import MarketLabels
from crudeoil_ee.corpora.reader import CorpusReader
from crudeoil_ee.corpora.unlabelled_news import UnlabelledNews
from crudeoil_ee.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """`credit` and `terms` are whole sentences. `supply` says what to get by hand, and `download`
    is the address of a zip. A folder is known by `name`, or by one of `other_names`."""

    name: str
    reader: type[CorpusReader]
    credit: str
    terms: str
    supply: str
    download: str | None = None
    other_names: tuple[str, ...] = ()
    language: str = "en"

    @property
    def folder(self) -> Path:
        """Its place in the data folder."""
        return Path(Settings.from_environment().data, self.name)

    @property
    def fetch_command(self) -> str:
        return f"crudeoil-ee data fetch {self.name}" + ("" if self.download else " --from PATH")


_NO_LICENCE = "It states no licence."
_ALL = (
    Corpus(
        name="crudeoilnews",
        reader=CrudeOilNews,
        credit="CrudeOilNews, by Lee, Soon, Siew and Sugianto, labelled by their annotators.",
        terms='Its repository is MIT, and its README adds "for academic research purposes only". '
        "The text is its publishers' copyright.",
        supply="a copy of github.com/meisin/CrudeOilNews-Corpus",
        download="https://github.com/meisin/CrudeOilNews-Corpus/archive/"
        "9fa4cfc51b00e985e53f909919a9d4907a11ca8b.zip",
    ),
    Corpus(
        name="sentivent",
        reader=Sentivent,
        credit="SENTiVENT, by Jacobs and Hoste.",
        terms="CC BY 4.0.",
        supply="the WebAnno export of huggingface.co/datasets/GillesJacobs/sentivent",
    ),
    Corpus(
        name="conandoyle-neg",
        reader=ConanDoyle,
        credit="ConanDoyle-neg, from Morante and Blanco's *SEM 2012 shared task.",
        terms=_NO_LICENCE,
        supply="the shared task's data from clips.ua.ac.be/sem2012-st-neg",
    ),
    Corpus(
        name="sfu-review",
        reader=SfuReview,
        credit="The SFU Review Corpus, labelled by Konstantinova et al.",
        terms="GPL 3.0 or later.",
        supply="the negation and speculation release from "
        "sfu.ca/~mtaboada/research/SFU_Review_Corpus.html",
    ),
    Corpus(
        name="wikipedia-conll2010",
        reader=WikipediaConll2010,
        credit="The Wikipedia sentences of the CoNLL-2010 shared task, by Farkas et al.",
        terms=_NO_LICENCE,
        supply="the folder Data/WikiWeasel of github.com/PAJEAN/uncertaintyDetection",
        other_names=("wikipedia-conll2010-processed",),
    ),
    Corpus(
        name="wikipedia-szeged",
        reader=WikipediaSzeged,
        credit="CoNLL-2010's Wikipedia sentences, labelled again at the University of Szeged.",
        terms="CC BY-SA.",
        supply="wiki.xml from rgai.inf.u-szeged.hu/node/160",
    ),
    Corpus(
        name="socc",
        reader=Socc,
        credit="The SFU Opinion and Comments Corpus, by Kolhatkar et al.",
        terms="CC BY-NC-SA 4.0.",
        supply="the negation annotations from github.com/sfu-discourse-lab/SOCC/releases",
    ),
    Corpus(
        name="10k",
        reader=LabelTable,
        credit="Sentences from 10-K filings, by Theil et al.",
        terms="Its terms are not known: ask its authors.",
        supply="a table with the columns text and label (certain or uncertain)",
    ),
    Corpus(
        name="fewfc",
        reader=FewFC,
        credit="FewFC, the data of the CCKS-2020 task, released by Zhou et al.",
        terms="CC BY-SA 4.0.",
        supply="a copy of github.com/TimeBurningFish/FewFC",
        download="https://github.com/TimeBurningFish/FewFC/archive/"
        "ec6cac90238c04b45d4512a695ee6375fc72af2f.zip",
        language="zh",
    ),
    Corpus(
        name="news",
        reader=UnlabelledNews,
        credit="Unlabelled news articles.",
        terms="The text is its publishers' copyright.",
        supply="your own articles, as .jsonl or .jsonl.xz files with the keys id, title and text",
    ),
)
CORPORA = {corpus.name: corpus for corpus in _ALL}
# It comes with the repository, so it is not among those to fetch.
_MARKET = Corpus(
    name="market",
    reader=MarketLabels,
    credit="This project's labels of market facts, which are model-labelled.",
    terms="They hold none of their articles' text, which is its publishers' copyright.",
    supply="the folder labels/market of this project",
)
_BY_FOLDER = {name: corpus for corpus in _ALL for name in (corpus.name, *corpus.other_names)}


def parse_location(location: str) -> tuple[Path, str | None]:
    """A location's path and split. A corpus's bare name stands for its place in the data folder."""
    name, colon, split = location.rpartition(":")
    if not colon or Path(location).exists():
        name, split = location, ""
    return CORPORA[name].folder if name in CORPORA else Path(name), split or None


def corpus_in(folder: Path) -> Corpus | None:
    """The corpus that a folder holds, or would hold if it were there."""
    # People call their own brat folders "news" and "annotations" too.
    if folder.is_file() or any(folder.glob("*.ann")) or any(folder.glob("annotations/*.ann")):
        return None
    if (folder / "held-out.txt").is_file():
        return _MARKET
    named = _BY_FOLDER.get(Path(abspath(folder)).name.lower())
    return named or (CORPORA["crudeoilnews"] if (folder / "annotations").is_dir() else None)


def corpus_of(location: str) -> Corpus | None:
    """A file counts as part of the corpus whose folder it lies in."""
    path, _ = parse_location(location)
    if not path.is_file():
        return corpus_in(path)
    folder = path.parent.parent if path.parent.name == "original" else path.parent
    corpus = corpus_in(folder)
    return corpus if corpus and corpus.reader in (FewFC, LabelTable) else None
