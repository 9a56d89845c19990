import subprocess
import sys
from pathlib import Path


def test_every_target_reads_its_seed_and_one_damaged_copy():
    script = Path(__file__).parent.parent / "bin/fuzz.py"
    output = subprocess.check_output([sys.executable, script, "0"], text=True)
    assert {"brat: 1 inputs", "values: 1 inputs"} <= set(output.splitlines())
