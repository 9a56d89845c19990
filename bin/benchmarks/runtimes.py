#!/usr/bin/env python
"""Times a joint archive's tagger graph in ONNX Runtime and in OpenVINO (pip install openvino).

Each reads the same sentences one at a time on one thread, as `extract` does. Agreement is the share
of words whose best entity tag is that of ONNX Runtime in float32.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from extract import distinct_articles

from crudeoil_ee.extraction.model_folder import TAGGER
from crudeoil_ee.extraction.onnx_annotator import _session
from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.text.pieces import PieceEncoder
from crudeoil_ee.training.archive_annotator import open_archive
from crudeoil_ee.training.export.graphs import write_graphs

Feed = dict[str, np.ndarray]


def onnx_runtime(path: Path) -> Callable[[Feed], np.ndarray]:
    session = _session(path)
    return lambda feed: session.run(None, feed)[1]


def open_vino(path: Path) -> Callable[[Feed], np.ndarray]:
    import openvino

    settings = {"INFERENCE_NUM_THREADS": 1, "PERFORMANCE_HINT": "LATENCY"}
    model = openvino.Core().compile_model(path, "CPU", settings)
    return lambda feed: model(feed)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archive", type=Path, default=Path("runs/student/model.tar.gz"))
    parser.add_argument("--news", type=Path, default=Path("data/news"))
    arguments = parser.parse_args()
    model = open_archive(arguments.archive).model
    encode = PieceEncoder(model.assets.tokenizer)
    sentences = distinct_articles(arguments.news, 1500)[1]
    pieces = (encode(p.words) for s in sentences for p in cut_passages(s, (0, len(s))))
    feeds = [{"piece_ids": np.array([ids]), "word_starts": np.array(at)} for ids, at in pieces]
    rows, reference = [], None
    for precision in ("float32", "int8"):
        with TemporaryDirectory() as folder:
            write_graphs(model, Path(folder), int8=precision == "int8")
            for name, runtime in (("ONNX Runtime", onnx_runtime), ("OpenVINO", open_vino)):
                try:
                    run = runtime(Path(folder, TAGGER))
                except RuntimeError:
                    rows.append((name, precision, "cannot load it", ""))
                    continue
                start = time.perf_counter()
                tags = np.concatenate([run(feed).argmax(1) for feed in feeds])
                rate = len(feeds) / (time.perf_counter() - start)
                reference = tags if reference is None else reference
                rows.append((name, precision, f"{rate:.0f}", f"{np.mean(tags == reference):.1%}"))
    print(markdown_table(("runtime", "graph", "sentences/s on one core", "agreement"), rows))


if __name__ == "__main__":
    main()
