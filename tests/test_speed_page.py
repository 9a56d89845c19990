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
    result = subprocess.run([sys.executable, SCRIPT], cwd=tmp_path, capture_output=True, text=True)
    assert page.read_text() == PAGE.format("new")
    assert (result.returncode, result.stderr.splitlines()[1:]) == (1, ["bin/print 1"])
