import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "bin/benchmarks/speed_page.py"
PAGE = "    bin/print 1\n\n| old |\n\n    bin/print 0\n\n| {} |\n"


def test_a_benchmark_that_fails_part_way_keeps_its_table_and_the_rest_go_on(tmp_path):
    page, benchmark = tmp_path / "docs/speed.md", tmp_path / "bin/print"
    for file, text in (page, PAGE.format("old")), (benchmark, "echo '| new |'; exit $1"):
        file.parent.mkdir()
        file.write_text(text)
    benchmark.chmod(0o755)
    command = [sys.executable, SCRIPT, "print"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert page.read_text() == PAGE.format("new")
    assert (result.returncode, result.stderr.splitlines()[1:]) == (1, ["bin/print 1"])
    [file] = tmp_path.glob("bin/benchmarks/results/tables-*.json")
    [(name, kept)] = json.loads(file.read_text()).items()
    assert (name, kept["table"]) == ("bin/print 0", ["| new |"])
    assert kept["processor"]
