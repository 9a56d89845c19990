import json
import re
import shutil
from pathlib import Path

import pytest

from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.catalogue import CORPORA
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.news import read_news

FIXTURES = Path(__file__).parents[2] / "fixtures" / "corpora"


@pytest.fixture
def data(tmp_path, monkeypatch, capsys):
    """Runs `crudeoil-ee data` in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CRUDEOIL_DATA", raising=False)

    def run(*arguments):
        status = main(["data", *map(str, arguments)])
        return status, *(re.sub(" +", " ", text) for text in capsys.readouterr())

    return run


@pytest.fixture
def fetched(data):
    shutil.copytree(FIXTURES, "data")


def test_fetch_takes_all_that_a_folder_holds_and_list_shows_them(data):
    status, output, _ = data("fetch", "--from", FIXTURES)
    assert status == 0 and "CC BY-NC-SA" in output
    assert {path.name for path in Path("data").iterdir()} == CORPORA.keys() - {"crudeoilnews"}
    listing = data("list")[1]
    assert "| socc | data/socc | train, dev |" in listing
    assert "| crudeoilnews | not fetched |" in listing
    assert "already in data/socc" in data("fetch", "socc", "--from", FIXTURES)[1]


def test_one_corpus_that_fails_does_not_stop_the_next(data):
    status, _, errors = data("fetch", "crudeoilnews", "10k", "--from", FIXTURES)
    assert status == 2 and "but no crudeoilnews" in errors
    assert [path.name for path in Path("data").iterdir()] == ["10k"]


def test_check_prints_counts_labels_and_repairs(data, fetched):
    status, output, _ = data("check", "sentivent")
    assert status == 0
    assert (
        "| split | documents | sentences | characters | events | negated | not asserted |" in output
    )
    assert "| dev | 1 | 2 | 43 | 2 | 1 | 1 |" in output
    assert "| NEGATIVE | 1 | 1 | 0 |" in output
    assert "| discontinuous triggers, given the span that covers them | 2 |" in output


def test_a_dump_can_be_extracted_from_and_scored(data, fetched, capsys):
    assert data("dump", "sentivent:train", "-o", "gold.jsonl")[0] == 0
    assert data("dump", "sentivent:train")[1] == Path("gold.jsonl").read_text("utf-8")
    (document,) = load_documents("sentivent:train")
    assert [(d.id, d.text) for d in read_news(["gold.jsonl"])] == [(document.id, document.text)]
    assert main(["score", "sentivent:train", "gold.jsonl", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"]["TC"] == 1


def test_gold_and_predicted_textee_have_the_same_windows(data):
    location = f"{FIXTURES.parent}/crudeoilnews:dev"
    for name in ("gold.jsonl", "gold.textee.jsonl"):
        assert data("dump", location, "-o", name)[0] == 0
    assert main(["extract", "gold.jsonl", "-o", "found.textee.jsonl", "-q"]) == 0
    gold, found = (
        list(map(json.loads, Path(f"{name}.textee.jsonl").read_bytes().splitlines()))
        for name in ("gold", "found")
    )
    keys = ("doc_id", "wnd_id", "lang", "tokens")
    assert [[w[key] for key in keys] for w in gold] == [[w[key] for key in keys] for w in found]
    events = sum(len(document.events) for document in load_documents(location))
    assert sum(len(window["event_mentions"]) for window in gold) == events > 0


def test_a_textee_dump_has_its_corpus_language(data, fetched):
    lines = data("dump", "fewfc:dev_base", "--to", "textee")[1].splitlines()
    assert {json.loads(line)["lang"] for line in lines} == {"zh"}


def test_dump_does_not_overwrite_its_input(data, fetched):
    path = Path("data/fewfc/original/dev_base.json")
    before = path.read_bytes()
    assert "also an input" in data("dump", "fewfc:dev_base", "-o", path)[2]
    assert path.read_bytes() == before


def test_similarity_is_ranked_by_overlap_with_the_first(data):
    for name, text in {"a": "tin zinc lead", "b": "gold iron", "c": "tin zinc gold"}.items():
        Path(f"{name}.csv").write_text(f"text,label\n{text},certain\n")
    status, output, _ = data("plot", "similarity", "a.csv", "b.csv", "c.csv", "-o", "plot.svg")
    assert status == 0 and "| c.csv | 3 | 50.0 |\n| b.csv | 2 | 0.0 |" in output
    assert "<!-- 25.0 -->" in Path("plot.svg").read_text("utf-8")


def test_classes_are_drawn_for_the_properties_that_a_corpus_has(data, fetched):
    assert "| modality | OTHER | 2 |" in data("plot", "classes", "10k", "-o", "plot.svg")[1]
    drawn = Path("plot.svg").read_text("utf-8")
    assert "66.7%" in drawn and "Polarity" not in drawn


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("fetch", "name the corpus to fetch"),
        ("fetch oil", "there is no corpus 'oil'"),
        ("fetch socc --from nowhere", "no folder or file nowhere"),
        ("check crudeoilnews", "crudeoil-ee data fetch crudeoilnews"),
        ("dump socc", "needs a split"),
        ("plot classes socc -o plot.doc", "one of .png"),
        ("plot classes news -o plot.png", "no event in news"),
        ("plot similarity socc -o plot.png", "needs two corpora"),
    ],
)
def test_a_mistake_gets_a_message(data, fetched, command, message):
    status, output, errors = data(*command.split())
    assert (status, output) == (2, "") and message in errors
