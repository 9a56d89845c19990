"""`extract --ray` on two local nodes. Nothing here may reach beyond the loopback interface."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from crudeoil_ee.cli.main import main
from crudeoil_ee.extraction.model_folder import BUNDLED

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the extra ray")

SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Ray then takes 127.0.0.1 as a node's address, and does not look for a route to the internet.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "ORT_DISABLE_TELEMETRY": "1",
    "RAY_AUTH_MODE": "disabled",
}
# The command with small tasks. Each task notes its node, and the first to see the article "a9"
# kills its own worker.
DRIVER = """
import os, signal, sys
from pathlib import Path
from crudeoil_ee.cli.main import main
from crudeoil_ee.extraction import cluster

notes, extract = Path("notes").resolve(), cluster._extract

def watched(row, model):
    import ray
    (notes / f"node-{ray.get_runtime_context().get_node_id()}").touch()
    if b"a9" in row["task"] and not (notes / "killed").exists():
        (notes / "killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    from crudeoil_ee.extraction.cluster import _extract
    return _extract(row, model)

cluster._extract, cluster._TASK_CHARACTERS, cluster._TASKS_A_CORE = watched, 300, 4
sys.exit(main())
"""


@pytest.fixture
def environment():
    # Not tmp_path: the paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield os.environ | SETTINGS | {"RAY_TMPDIR": folder, "HOME": folder}


@pytest.fixture
def address(environment):
    command = [sys.executable, Path(__file__).with_name("ray_cluster.py")]
    with subprocess.Popen(
        [*command, f"{environment['RAY_TMPDIR']}/ray"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        text=True,
    ) as nodes:
        yield next(line.strip() for line in nodes.stdout if line.startswith("127.0.0.1:"))


@pytest.fixture
def driver(environment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (f"a{n},2024-10-15,Brent fell {n + 1}% on Monday.\n" for n in range(40))
    Path("news.csv").write_text("id,date,text\n" + "".join(rows))
    Path("notes").mkdir()

    def run(*arguments):
        command = [sys.executable, "-c", DRIVER, "extract", "news.csv", "-q", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)

    return run


def test_two_nodes_give_the_events_of_one_process_although_a_worker_is_killed(driver, address):
    shutil.copytree(BUNDLED, "model")  # a relative path, which means nothing on a node
    assert main(["extract", "news.csv", "-o", "alone.jsonl"]) == 0
    result = driver("--ray", address, "--model", "model")
    assert result.returncode == 0, result.stderr
    assert "DeprecationWarning" not in result.stderr
    assert result.stdout == Path("alone.jsonl").read_text()
    assert result.stdout.count("MOVEMENT_DOWN_LOSS") == 40
    assert Path("notes/killed").exists()
    assert len(list(Path("notes").glob("node-*"))) == 2


def test_an_address_where_nothing_listens_is_one_line(driver):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        result = driver("--ray", f"127.0.0.1:{silent.getsockname()[1]}")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no Ray cluster answers" in result.stderr
