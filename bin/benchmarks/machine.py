"""What a benchmark ran on, its processes' CPU time, and the file that keeps its result."""

import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
from cpuinfo import get_cpu_info

from crudeoil_ee import Extractor
from crudeoil_ee.extraction.workers import available_cores

# The instruction sets that decide the speed of int8 products.
_FEATURES = re.compile(r"avx2|avx512f|avx(512)?_?vnni|amx_int8|asimddp|i8mm")


def describe() -> dict[str, Any]:
    processor = get_cpu_info()
    return {
        "processor": processor["brand_raw"],
        "family_and_model": [processor.get("family"), processor.get("model")],
        "features": [flag for flag in processor.get("flags", ()) if _FEATURES.fullmatch(flag)],
        "cores": available_cores(),
        "versions": {name: version(name) for name in ("crudeoil-ee", "onnxruntime", "torch")},
        "bundled_model": Extractor.load().fingerprint,
    }


def result_file(folder: Path, benchmark: str, machine: dict[str, Any]) -> Path:
    name = " ".join([benchmark, machine["processor"], *machine["features"]]).lower()
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{'-'.join(re.findall('[a-z0-9]+', name))}.json"


def cpu_seconds(main: psutil.Process) -> tuple[float, float]:
    """So far: of the main process, on all its threads, and of its workers together."""
    own, *workers = (sum(process.cpu_times()[:2]) for process in (main, *main.children()))
    return own, sum(workers)
