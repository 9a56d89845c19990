"""What a user can get wrong, in any command."""

import gzip
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from crudeoil_ee.cli.main import main

EVENTS = Path(__file__).parents[2] / "fixtures/stored/format1/events.jsonl"
COMMAND = [sys.executable, "-c", "from crudeoil_ee.cli.main import main; exit(main())"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EVENTS, "events.jsonl")
    Path("later.jsonl").write_text('{"format": 2, "body": "Oil fell", "events": []}\n')
    Path("loop.csv").symlink_to("loop.csv")
    Path("dangling.csv").symlink_to("gone/a.csv")


def shell(arguments, **options):
    command = f"{shlex.join(COMMAND)} {arguments}"
    return subprocess.run(command, shell=True, capture_output=True, **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("extract events.jsonl -o loop.csv", "symbolic links"),
        ("signals events.jsonl -o loop.csv/a.csv", "symbolic links"),
        ("extract events.jsonl -o dangling.csv", "gone"),
        ("extract events.jsonl --encoding undefined", "not an encoding"),
        ("report later.jsonl", "upgrade crudeoil-ee"),
        ("signals later.jsonl", "upgrade crudeoil-ee"),
        ("score events.jsonl later.jsonl", "upgrade crudeoil-ee"),
    ],
)
def test_a_mistake_is_one_line(capsys, arguments, message):
    assert main(arguments.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "missing", "extra"),
    [
        ("serve", "uvicorn", "serve"),
        ("signals events.jsonl --plot a.png", "crudeoil_ee.market.signals.plot", "plot"),
        ("data plot classes events.jsonl -o a.png", "matplotlib.figure", "plot"),
        ("export events.jsonl model", "crudeoil_ee.training.export.export", "train"),
        ("extract - --model events.jsonl", "crudeoil_ee.training.archive_annotator", "train"),
    ],
)
def test_a_missing_extra_gives_its_command(capsys, monkeypatch, arguments, missing, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    assert main(arguments.split()) == 2
    assert f'pip install ".[{extra}]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("extract events.jsonl >&-", 2),
        ("extract - <&-", 2),
        ("extract events.jsonl -o a.csv <&- >&- 2>&-", 0),
    ],
)
def test_a_closed_stream_matters_only_if_it_is_used(arguments, status):
    result = shell(arguments)
    assert (result.returncode, b"Traceback" in result.stderr) == (status, False)


def test_a_label_that_the_terminal_cannot_show_is_replaced():
    Path("other.jsonl").write_bytes(EVENTS.read_bytes().replace(b"COMMODITY", "原油".encode()))
    result = shell("data check other.jsonl", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, b"| ?? " in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "save", [gzip.compress, lambda content: content.decode().encode("utf-16")], ids=["gz", "utf-16"]
)
def test_extracted_events_in_any_pipe_need_no_model(save):
    result = shell("signals /dev/stdin --model nowhere", input=save(EVENTS.read_bytes()))
    assert result.stdout == shell("signals events.jsonl").stdout != b""


def test_news_in_a_pipe_is_read_from_its_start():
    result = shell("report - events.jsonl", input=b"text,id\nOil fell.,1\nOil rose.,2\n")
    assert result.stderr.endswith(b"in 3 documents\n")


def test_a_dump_goes_where_its_name_says(capsysbinary):
    assert main(["data", "dump", "events.jsonl", "-o", "-"]) == 0
    assert main(["data", "dump", "events.jsonl", "-o", "a.jsonl.gz"]) == 0
    assert gzip.decompress(Path("a.jsonl.gz").read_bytes()) == capsysbinary.readouterr().out


def test_a_second_ctrl_c_ends_the_clean_up_at_once_and_in_silence():
    script = """
import signal
from crudeoil_ee.cli import main, run
def interrupted_twice(_):
    try:
        signal.raise_signal(signal.SIGINT)
    finally:
        print("cleaning up", flush=True)
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
run.run = interrupted_twice
main.main(["run"])
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (-signal.SIGINT, "cleaning up\n", "")
