"""The command, with the bundled model."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
import tqdm

from crudeoil_ee.cli import extract
from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.brat import read_brat
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.news.extracted import read_extracted

SCRIPT = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", SCRIPT, "extract"]


def news(count):
    rows = (f"a{n},Brent fell {n + 1}% to $71.20 a barrel.,oil\n" for n in range(count))
    return "id,text,desk\n" + "".join(rows)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news.csv").write_text(news(6))


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["extract", *arguments])
        return status, *capsys.readouterr()

    return run


def test_a_pipe_gets_json_lines_in_order(run):
    status, out, err = run("news.csv", "--published", "15 Oct 2024")
    documents = list(map(json.loads, out.splitlines()))
    assert status == 0
    assert [(d["id"], d["published"]) for d in documents] == [
        (f"a{n}", "2024-10-15") for n in range(6)
    ]
    assert 'text from "text"' in err
    assert err.endswith("6 documents read, 6 events found, 0 records refused\n")


def test_a_table_has_the_signed_change_and_the_carried_column(run):
    assert run("news.csv", "-o", "events.csv", "--keep-all", "-q") == (0, "", "")
    rows = list(csv.DictReader(Path("events.csv").read_text("utf-8-sig").splitlines()))
    assert [(float(r["change"]), r["desk"]) for r in rows] == [(-n, "oil") for n in range(1, 7)]
    assert sorted(os.listdir()) == ["events.csv", "news.csv"]


def test_a_terminal_gets_the_readable_table_or_else_a_progress_bar(run, monkeypatch):
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr(tqdm, "tqdm", partial(tqdm.tqdm, mininterval=0))
    _, out, err = run("news.csv")
    assert "71.20 USD/bbl" in out
    assert "%|" not in err
    assert "| 6 documents, 6 events" in run("news.csv", "-o", "events.csv")[2]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_device_with_no_space_is_one_line(run):
    status, _, err = run("news.csv", "-o", "/dev/full", "--to", "xlsx", "-q")
    assert (status, err) == (2, "crudeoil-ee: No space left on device\n")


def test_min_confidence_leaves_events_out(run):
    first = json.loads(run("news.csv")[1].splitlines()[0])["events"][0]
    higher = str(min(first["confidence"] + 1e-6, 1))
    assert (
        json.loads(run("news.csv", "--min-confidence", higher)[1].splitlines()[0])["events"] == []
    )


def test_brat_output_reads_back_and_is_never_overwritten(run):
    run("news.csv", "-o", "events.jsonl")
    run("news.csv", "-o", "events.brat")
    assert read_brat("events.brat") == list(read_extracted("events.jsonl"))
    assert "is in use" in run("news.csv", "-o", "events.brat")[2]


def test_bad_records_and_other_languages_are_counted(run):
    Path("news.csv").write_text(news(1) + "a1,,\na2,原油价格周二下跌，因为需求疲软。,\n", "utf-8")
    status, out, err = run("news.csv")
    assert (status, len(out.splitlines())) == (1, 2)
    assert "refused news.csv, row 3: it has no text" in err
    assert "1 record refused; 1 sentence in 1 document skipped" in err


def test_a_quiet_run_still_names_what_it_did_not_read(run):
    Path("news.csv").write_text("date,text\nsoon,Brent fell 2%.\n")
    status, _, err = run(".", "-q")
    assert (status, err.split(", as")[0]) == (0, "./news.csv, row 2: undated")
    Path("slides.pptx").touch()
    status, out, err = run(".", "-q")
    assert (status, len(out.splitlines())) == (1, 1)
    assert err.startswith("refused ./slides.pptx: .pptx files are not read")


@pytest.mark.parametrize("table", ["events.csv", "events.xlsx", "events.parquet", "events.txt"])
def test_an_earlier_event_table_is_not_read_as_news(run, table):
    run("news.csv", "-o", table)
    status, out, err = run(".")
    assert (status, len(out.splitlines())) == (1, 6)
    assert f"{table}: this is a table of events that crudeoil-ee wrote" in err


def test_markup_does_not_change_what_happened(run):
    _, out, _ = run(str(Path(__file__).parents[2] / "fixtures/news/cases/markup.csv"))
    events = [json.loads(line)["events"][0] for line in out.splitlines()]
    assert [event["polarity"] for event in events] == ["NEGATIVE"] * 2 + ["POSITIVE"] * 2
    assert {"amount": 0.43, "unit": "USD"} in [a["value"] for a in events[3]["arguments"]]


@pytest.mark.parametrize("content", ["id,text\n1,\n", "id,text\n", "a,b\n1,2\n"])
def test_an_earlier_result_outlives_a_run_that_read_nothing(run, content):
    Path("news.csv").write_text(content)
    Path("events.csv").write_text("earlier")
    assert run("news.csv", "-o", "events.csv")[0] == 2
    assert Path("events.csv").read_text() == "earlier"
    assert sorted(os.listdir()) == ["events.csv", "news.csv"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("news.csv -o ./news.csv", "also an input"),
        (". -o news.csv", "also an input"),
        ("news.csv -o events.doc", "end the name in"),
        ("news.csv -o missing/events.csv", "no folder"),
        ("news.csv -o events.xlsx.gz", "cannot be compressed"),
        ("news.csv --to xlsx", "needs -o"),
        ("news.csv --published 03/04/2024", "day-first or month-first"),
        ("news.csv --encoding nope", "not an encoding"),
        ("news.csv --workers 0", "at least 1"),
        ("news.csv --ray local", "HOST:PORT"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert (os.listdir(), Path("news.csv").read_text()) == (["news.csv"], news(6))


@pytest.fixture
def stopped(run, monkeypatch):
    """Stops a run after four documents. Gives the ids that the model reads from then on."""
    extractor, seen = Extractor.load(workers=1), []
    whole = extractor.map

    def interrupted(render, drafts):
        for outcome in whole(render, drafts):
            seen.append(json.loads(outcome.result[0])["id"])
            if seen == [f"a{n}" for n in range(5)] and not Path("again").exists():
                raise KeyboardInterrupt
            yield outcome

    monkeypatch.setattr(extractor, "map", interrupted)
    monkeypatch.setattr(extract, "load_extractor", lambda arguments, **_: extractor)
    assert run("news.csv", "-o", "events.csv", "-q") == (130, "", "crudeoil-ee: interrupted\n")
    assert not Path("events.csv").exists()
    Path("again").touch()
    seen.clear()
    return seen


@pytest.mark.parametrize(
    ("change", "first_read"),
    [("nothing", 4), ("torn line", 3), ("input", 2), ("--no-resume", 0), ("settings", 0)],
)
def test_a_resumed_run_equals_a_whole_one(run, stopped, change, first_read):
    if change == "torn line":
        (journal,) = Path("events.csv.partial").glob("unfinished-*")
        journal.write_bytes(journal.read_bytes()[:-1])
    elif change == "input":
        Path("news.csv").write_text(news(6).replace("fell 3%", "rose 9%"))
    elif change == "settings":
        extract.load_extractor(None).min_confidence = 0.01
    _, _, err = run("news.csv", "-o", "events.csv", *[change] * change.startswith("--"))
    assert stopped == [f"a{n}" for n in range(first_read, 6)]
    assert "6 documents read, 6 events found" in err
    run("news.csv", "-o", "whole.csv")
    assert Path("events.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert not Path("events.csv.partial").exists()


@pytest.mark.parametrize(
    ("sign", "message"), [(signal.SIGKILL, b""), (signal.SIGINT, b"crudeoil-ee: interrupted\n")]
)
def test_a_killed_run_leaves_the_earlier_result_and_can_go_on(run, sign, message):
    # Enough to fill what is read ahead; the run then waits for the rest of its input.
    content = news(30).replace(",oil", "," + "x" * 50_000).encode()
    Path("events.jsonl").write_text("earlier")
    command = [*COMMAND, "-", "-o", "events.jsonl", "-q", "--workers", "1"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(content + content.partition(b"\n")[2])
        process.stdin.flush()
        while not any(f.stat().st_size for f in Path().glob("*.partial/unfinished-*")):
            assert process.poll() is None
            time.sleep(0.02)
        assert "another run is writing" in run("news.csv", "-o", "events.jsonl")[2]
        process.send_signal(sign)
        assert process.stderr.read() == message
    assert Path("events.jsonl").read_text() == "earlier"
    resumed = subprocess.run(command[:-3], input=content, capture_output=True, check=True)
    assert b"resuming after" in resumed.stderr
    assert [d.id for d in read_extracted("events.jsonl")] == [f"a{n}" for n in range(30)]


@pytest.mark.parametrize(("name", "count"), [("a.jsonl", 6), ("a.xlsx", 1), ("a.parquet", 1)])
def test_a_disk_that_takes_no_more_is_one_line(name, count):
    Path("news.csv").write_text(news(count))
    Path(name).write_text("earlier")
    result = subprocess.run(
        [*COMMAND, "news.csv", "-o", name, "-q"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert result.stderr.endswith(f"{name}: File too large\n")
    assert Path(name).read_text() == "earlier"


def test_a_closed_pipe_ends_the_run_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "news.csv", "--to", "csv", "-q"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
