#!/usr/bin/env python
"""Times each way of calling the product, on one article, on 100, and on 975.

The articles are the gold, currency and 1987 news. A command's time runs from starting Python to its
end; one that takes under three seconds is the median of three.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from news import documents, news_file

from crudeoil_ee import Document, Extractor
from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.settings import Settings

NEWS = ("gold", "fx", "oil-reuters-21578")
COMMAND, ALLENNLP = (Path(sys.executable).with_name(name) for name in ("crudeoil-ee", "allennlp"))
MOST_TO_PREDICT = 100  # articles; all of them would take a minute
LOAD_BASELINE = """
from transformers import AutoModel, AutoTokenizer
for part in (AutoTokenizer, AutoModel):
    part.from_pretrained("google-bert/bert-base-cased", local_files_only=True)
"""


def seconds(*command: str | Path, **environment: str) -> float:
    times: list[float] = []
    while len(times) < (1 if times and times[0] > 3 else 3):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
        times.append(time.perf_counter() - start)
    return median(times)


def by_size(articles: list[Document], archive: Path, folder: Path) -> dict[str, float]:
    news, events = folder / "news.jsonl", folder / "events.jsonl"
    records = ({"id": a.id, "published": a.published, "text": a.text} for a in articles)
    news.write_text("".join(json.dumps(record) + "\n" for record in records))
    extractor = Extractor.load()
    start = time.perf_counter()
    list(extractor.pipe(articles))
    predict = [ALLENNLP, "predict", archive, news, "--silent", "--output-file", folder / "p.jsonl"]
    return {
        "`Extractor.pipe`, once loaded": time.perf_counter() - start,
        "`extract`": seconds(COMMAND, "extract", news, "-o", events),
        "`report`, of extracted events": seconds(
            COMMAND, "report", events, "-o", folder / "r.html"
        ),
        **{
            f"`{name}`, of extracted events": seconds(COMMAND, name, events)
            for name in ("series", "incidents", "signals")
        },
        "`score`": seconds(COMMAND, "score", events, events),
        **({"`allennlp predict`": seconds(*predict)} if len(articles) <= MOST_TO_PREDICT else {}),
    }


def headline_seconds(articles: list[Document]) -> float:
    extractor, times = Extractor.load(), []
    for headline in dict.fromkeys(article.text.partition("\n")[0] for article in articles):
        start = time.perf_counter()
        extractor(headline)
        times.append(time.perf_counter() - start)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    archive = Path(Settings.from_environment().runs, "market/model.tar.gz")
    parser.add_argument("--archive", type=Path, default=archive)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 100, 975])
    arguments = parser.parse_args()
    if not arguments.archive.is_file():
        parser.error(f"there is no {arguments.archive}: train it with `crudeoil-ee run market`")
    articles = list(documents(*map(news_file, NEWS)))
    random.Random(0).shuffle(articles)
    sizes = [min(size, len(articles)) for size in arguments.sizes]
    with TemporaryDirectory() as folder:
        columns = [by_size(articles[:size], arguments.archive, Path(folder)) for size in sizes]
        train = [ALLENNLP, "train", "experiments/joint.jsonnet", "-f", "-s", Path(folder, "run")]
        epoch = seconds(*train, CRUDEOIL_EPOCHS="1")
    rows = (
        [name, *(f"{column[name]:.2f} s" if name in column else "" for column in columns)]
        for name in columns[0]
    )
    print(markdown_table(["articles", *map(str, sizes)], rows), end="\n\n")
    loading = seconds(sys.executable, "-c", LOAD_BASELINE)
    rest = {
        "`crudeoil-ee --help`": f"{seconds(COMMAND, '--help'):.2f} s",
        "importing and loading the baseline": f"{loading:.2f} s",
        "`extract` of one article, as a share of that": f"{columns[0]['`extract`'] / loading:.0%}",
        "`Extractor` on one headline, median": f"{1000 * headline_seconds(articles):.1f} ms",
        "`allennlp train` of one epoch of `joint`": f"{epoch:.0f} s",
    }
    print(markdown_table(["", ""], rest.items()))


if __name__ == "__main__":
    main()
