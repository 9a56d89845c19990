"""`extract -` on a pipe that stays open."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from threading import Timer

import pytest

from crudeoil_ee.cli.live_input import in_bursts
from crudeoil_ee.errors import UserError

# As the installed script ends. The builtin `exit` would close standard input, and wait for it.
SCRIPT = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", SCRIPT, "extract"]
JSON = b'{"text": "%b"}\n'


@contextmanager
def running(options):
    with subprocess.Popen(
        [*COMMAND, "-", "-q", *options.split()],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        watchdog = Timer(120, process.kill)  # so that a held result fails, and does not hang
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()


def is_answered(process, form, text):
    process.stdin.write(form % text)
    return any(text in line for line in process.stdout)


@pytest.mark.parametrize(
    ("options", "form"),
    [
        ("--workers 1", JSON),
        ("--workers 3", JSON),
        ("--workers 3 --to csv", JSON),
        ("--workers 3 --from lines --encoding utf-8", b"%b\n"),
    ],
)
def test_each_line_is_answered_before_the_next_comes(options, form):
    with running(options) as process:
        for text in (b"Oil fell", b"Brent rose 2%", b"WTI fell 1%"):
            assert is_answered(process, form, text)
        assert process.communicate() == (b"", b"")
        assert process.returncode == 0


def test_ctrl_c_ends_the_wait():
    with running("--workers 3") as process:
        assert is_answered(process, JSON, b"Oil fell")
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"crudeoil-ee: interrupted\n")


def test_a_reader_that_leaves_ends_the_run():
    with running("--workers 3") as process:
        assert is_answered(process, JSON, b"Oil fell")
        process.stdout.close()
        process.stdin.write(JSON % b"Oil rose")
        assert (process.wait(), process.stderr.read()) == (141, b"")


def test_what_came_before_a_failure_is_finished():
    def inputs():
        yield from range(50)
        raise UserError("cut short")

    finished = []
    with pytest.raises(UserError, match="cut short"):
        finished.extend(in_bursts(lambda burst: iter(list(burst)), inputs()))
    assert finished == list(range(50))
