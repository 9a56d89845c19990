#!/usr/bin/env python
"""Shows what reading a repeated sentence only once saves on news as it was published.

Each file's first articles are extracted on one core, with and without that, twice in turn.
"""

import argparse
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from news import documents, news_file

from crudeoil_ee import Extractor
from crudeoil_ee.extraction import onnx_annotator
from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.text.passage import Passage


def measure(file: Path, count: int) -> tuple[str, ...]:
    articles = list(islice(documents(file), count))
    extractor, split_repeats = Extractor.load(workers=1), onnx_annotator.split_repeats
    counts, seconds = Counter[str](), Counter[str]()

    def reusing(passages: list[Passage]) -> tuple[list[Passage], list[tuple[Passage, Passage]]]:
        distinct, repeats = split_repeats(passages)
        counts.update(passages=len(passages), repeats=len(repeats))
        return distinct, repeats

    ways = {"with": reusing, "without": lambda passages: (passages, [])}
    list(extractor.pipe(articles))  # fills the caches of words and values
    for name in ("with", "without", "without", "with"):
        with patch.object(onnx_annotator, "split_repeats", ways[name]):
            start = time.process_time()
            list(extractor.pipe(articles))
            seconds[name] += time.process_time() - start
    share, gain = counts["repeats"] / counts["passages"], seconds["without"] / seconds["with"]
    return file.name, f"{counts['passages'] // 2:,}", f"{share:.1%}", f"{gain:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="*", default=[news_file("fx"), news_file()])
    parser.add_argument("--articles", type=int, default=100)
    arguments = parser.parse_args()
    rows = [measure(file, arguments.articles) for file in arguments.news]
    print(markdown_table(("news", "sentences", "reused", "speed-up"), rows))


if __name__ == "__main__":
    main()
