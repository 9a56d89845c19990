"""`crudeoil-ee teach` on the bundled model."""

import csv
import gzip
import json
import os
import re
import shutil
from base64 import b64decode
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from allennlp.common.checks import ConfigurationError
from fastapi.testclient import TestClient

from crudeoil_ee import Extractor
from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.examples import read_examples
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.training.teaching import components
from crudeoil_ee.training.teaching.shipped import shipped_sentences
from crudeoil_ee.training.transfer.exported import ExportedFiles
from crudeoil_ee.web.app import create_app

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "labels/teach"
DEAL = "Marathon Petroleum acquired Tolland Energy for $3 billion, and oil prices fell 2%."
OTHERS = "India bought more Saudi crude in June. Exxon made a gas discovery off Cyprus."


@pytest.fixture(scope="module", autouse=True)
def fewer_sentences():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(components, "shipped_sentences", lambda: shipped_sentences()[::4])
        yield


def run(*arguments):
    with redirect_stdout(printed := StringIO()):
        assert main(list(map(str, arguments))) == 0
    return printed.getvalue()


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teach")
    rows = [("date", "text"), ("2024-05-06", DEAL), ("2024-05-07", f"{OTHERS} {DEAL}")]
    with (folder / "news.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    model = folder / "model"
    report = run("teach", EXAMPLES / "takeover.txt", "-o", model, "--news", folder / "news.csv")
    return model, folder / "news.csv", report


def own_events(model, text, types=("TAKEOVER", "DISCOVERY")):
    return [
        (event.type, event.trigger.text, {a.role: a.text for a in event.arguments})
        for event in Extractor.load(model)(text).events
        if event.type in types
    ]


def test_it_finds_the_new_type_and_not_its_look_alike(taught):
    roles = {"BUYER": "Marathon Petroleum", "TARGET": "Tolland Energy", "PRICE": "$3 billion"}
    assert own_events(taught[0], f"{OTHERS} {DEAL}") == [("TAKEOVER", "acquired", roles)]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Tolland Energy was acquired by Repsol.", {"TARGET": "Tolland Energy", "BUYER": "Repsol"}),
        (
            "LONDON (Reuters) - Repsol is acquiring Tolland Energy, analyst Jo Marsh of Citi said.",
            {"BUYER": "Repsol", "TARGET": "Tolland Energy"},
        ),
    ],
)
def test_roles_follow_the_grammar_and_leave_out_bystanders(taught, text, roles):
    assert [event[2] for event in own_events(taught[0], text)] == [roles]


def test_the_network_is_the_starting_one(taught):
    for name in ("tagger.onnx", "events.onnx"):
        assert (taught[0] / name).read_bytes() == (BUNDLED / name).read_bytes()
    assert (taught[0] / "taught.npz").stat().st_size < 400_000


def test_a_similar_word_is_offered_and_one_correction_teaches_it(tmp_path):
    lines = (EXAMPLES / "takeover.txt").read_text().splitlines()
    (tmp_path / "few.txt").write_text("\n".join(line for line in lines if "urchase" not in line))
    text = "Repsol agreed to purchase rival Tolland Energy for $3 billion."
    (tmp_path / "news.txt").write_text(text)
    model, review = tmp_path / "model", tmp_path / "model/review.txt"
    report = run("teach", tmp_path / "few.txt", "-o", model, "--news", tmp_path / "news.txt")
    assert re.search("should trigger too: .*purchase", report) and not own_events(model, text)
    assert review.read_text().endswith(f"unless you mark them: purchase\n{text}\n")
    review.write_text(review.read_text().replace("to purchase", "to [purchase](!TAKEOVER)"))
    run("teach", review, "--model", model, "-o", model)
    assert own_events(model, "Eni purchased a 30% stake in Calder Gas.")[0][1] == "purchased"


def test_its_status_is_read_and_its_country_is_never_guessed(taught):
    text = "U.S. output fell. Exxon has no plans to acquire Tolland Energy."
    [event] = [e for e in Extractor.load(taught[0])(text).events if e.type == "TAKEOVER"]
    assert (event.polarity, event.factual, event.country) == ("NEGATIVE", False, None)


def test_a_trigger_of_two_words_needs_both(tmp_path):
    # One example, set against one look-alike, leaves the sense a close call.
    (tmp_path / "more.txt").write_text(
        "[Santos](BUYER) is to [take over](!TAKEOVER) [Calder Gas](TARGET).\n"
        "[Equinor](BUYER) said it would [take over](!TAKEOVER) [Maren Oil](TARGET) in May.\n"
    )
    run("teach", EXAMPLES / "takeover.txt", tmp_path / "more.txt", "-o", tmp_path / "model")
    text = "Repsol will take over Tolland Energy. Repsol will take Tolland Energy to court."
    assert [trigger for _, trigger, _ in own_events(tmp_path / "model", text)] == ["take over"]


def test_the_old_events_and_their_links_do_not_move(taught):
    text = f"{DEAL} After Eni acquired Adria Gas, prices rose because Libya cut its output."

    def old(model):
        document = Extractor.load(model)(text)
        starts = {event.id: event.trigger.start for event in document.events}
        events = [replace(event, id="") for event in document.events if event.type != "TAKEOVER"]
        return (
            document.entities,
            events,
            [(starts[k.cause], starts[k.effect]) for k in document.links],
        )

    assert old(taught[0]) == old(None) and all(old(None))
    assert len(own_events(taught[0], text)) == 2


def test_the_report_and_the_review(taught):
    model, _, report = taught
    assert re.search(r"triggers: F1 0\.\d\d\. It found \d+ of 14", report)
    assert "takeover.txt, line" in report and "0 changed or went, and 0 came" in report
    assert "it finds 1 TAKEOVER" in report and report in (model / "README.md").read_text("utf-8")
    surest = read_examples([model / "review.txt"])[0]
    assert (surest.document.text, surest.events[0].trigger.text) == (DEAL, "acquired")


def test_it_goes_on_from_its_own_output(taught, tmp_path, capsys):
    model = Path(shutil.copytree(taught[0], tmp_path / "model"))
    (model / "review.txt").write_text("# types: TAKEOVER\nIndia acquired a taste for Urals.\n")
    again = ["teach", str(EXAMPLES / "discovery.txt"), "--model", str(model), "-o", str(model)]
    assert main(again) == 2 and "has been edited" in capsys.readouterr().err
    assert main(["teach", str(model / "review.txt"), "-o", str(model)]) == 2
    assert "also give --model" in capsys.readouterr().err
    run(*again[:2], model / "review.txt", *again[2:])
    assert [event[0] for event in own_events(model, f"{OTHERS} {DEAL}")] == [
        "DISCOVERY",
        "TAKEOVER",
    ]
    assert len(read_examples([model / "examples.txt"])) == 41
    assert "a taste for Urals" in (model / "corrections-1.txt").read_text()


def test_the_new_type_is_in_every_output(taught, tmp_path):
    model, news, _ = taught

    def rows(command):
        run(command, news, "--model", model, "-o", tmp_path / f"{command}.csv")
        with (tmp_path / f"{command}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    for command in ("extract", "incidents"):
        row = next(row for row in rows(command) if "TAKEOVER" in row.values())
        assert (row["buyer"], row["target"]) == ("Marathon Petroleum", "Tolland Energy")
    assert [row["own_takeover_seen"] for row in rows("signals")] == ["1", "1"]
    run("report", news, "--model", model, "-o", tmp_path / "report.html")
    packed = re.findall(
        r'gzip" id="([\w-]+)">(.*?)<', (tmp_path / "report.html").read_text("utf-8")
    )
    pieces = {name: gzip.decompress(b64decode(data)) for name, data in packed}
    assert b'["Buyer","Marathon Petroleum"]' in pieces["incidents-data"]
    answer = TestClient(create_app(Extractor.load(model))).post("/extract", json={"text": DEAL})
    assert '"role":"BUYER"' in answer.text


def test_the_jsonnet_runs_as_it_lies_and_may_be_edited(taught, tmp_path, allennlp, capsys):
    config = taught[0] / "teach.jsonnet"
    allennlp("train", config, "-s", tmp_path / "run")
    counts = json.loads((tmp_path / "run/metrics.json").read_text())["types"]["TAKEOVER"]["counts"]
    assert f"It found {counts['triggers_right']} of 14" in taught[2]
    (edited := tmp_path / "mine.jsonnet").write_text(config.read_text().replace("0.5", "5"))
    arguments = [EXAMPLES / "takeover.txt", "-o", tmp_path / "model", "--config", edited]
    assert main(["teach", *map(str, arguments)]) == 2
    assert "mine.jsonnet: threshold must be" in capsys.readouterr().err
    assert sorted(os.listdir(tmp_path)) == ["mine.jsonnet", "run"]


def test_other_files_are_never_replaced(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["teach", str(EXAMPLES / "takeover.txt"), "-o", str(tmp_path)]) == 2
    assert "another folder" in capsys.readouterr().err and os.listdir(tmp_path) == ["notes.txt"]


def test_a_taught_folder_is_checked_and_is_no_start_for_an_archive(taught, tmp_path):
    with pytest.raises(ConfigurationError, match="would lose"):
        ExportedFiles(taught[0])
    model = Path(shutil.copytree(taught[0], tmp_path / "model"))
    manifest = json.loads((model / "model.json").read_text())
    manifest["taught"]["TAKEOVER"]["roles"].pop()
    (model / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(UserError, match="does not fit"):
        Extractor.load(model)
    (model / "taught.npz").write_bytes(b"")
    with pytest.raises(UserError, match="missing or changed"):
        Extractor.load(model)


def test_the_shipped_sentences_are_the_projects_own():
    files = (ROOT / "labels/market").glob("written-*.jsonl")
    lines = (line for file in files for line in file.read_bytes().splitlines())
    written = {" ".join(record["text"].split()) for line in lines for record in json.loads(line)}
    assert len(shipped_sentences()) > 1000 and written >= set(shipped_sentences())
