#!/usr/bin/env python
"""Times `crudeoil-ee extract`, end to end, beside one pass of BERT-base in the same run.

Extraction is the whole command, from starting Python to the written file. The baseline is the
encoder alone, on sentences that are already tokenised and sorted into batches of 16.
"""

import argparse
import json
import lzma
import random
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch
import transformers

from crudeoil_ee.extraction.workers import available_cores
from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.text.sentences import find_sentences

BASELINE = "google-bert/bert-base-cased"
BASELINE_ROW = "baseline: one pass of bert-base-cased"
BATCH_SIZE = 16
# A child of this process would count our PyTorch in its peak memory, so a small one starts it.
MEASURED = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(status > 0)
"""


def distinct_articles(folder: Path, wanted: int) -> tuple[list[dict[str, str]], list[str]]:
    """Random articles, less every sentence seen before, until they hold `wanted` sentences."""
    records = []
    for path in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(path) as file:
            records += map(json.loads, file)
    random.Random(0).shuffle(records)
    articles, seen = [], {}
    for record in records:
        text = f"{record['title']}\n\n{record['text']}"
        sentences = dict.fromkeys(text[start:end] for start, end in find_sentences(text))
        new = [sentence for sentence in sentences if sentence not in seen]
        seen.update(dict.fromkeys(new))
        if new:
            articles.append({"id": record["id"], "date": record["date"], "text": "\n\n".join(new)})
        if len(seen) >= wanted:
            return articles, list(seen)
    sys.exit(f"{folder} has fewer than {wanted} distinct sentences")


def time_extract(articles: list[dict[str, str]], options: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "news.jsonl")
        source.write_text("".join(json.dumps(article) + "\n" for article in articles))
        command = [Path(sys.executable).with_name("crudeoil-ee"), "extract", source, *options]
        command += ["-o", Path(folder, "events.jsonl")]
        seconds, peak = subprocess.check_output([sys.executable, "-c", MEASURED, *command]).split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def baseline_rate(sentences: list[str], every: int) -> float:
    """Sentences a second, over one in `every` of the sorted batches."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(available_cores())
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASELINE)
    model = transformers.AutoModel.from_pretrained(BASELINE, dtype=torch.float32).eval()
    ids = sorted(tokenizer(sentences, truncation=True)["input_ids"], key=len)
    starts = range(every // 2 * BATCH_SIZE, len(ids), every * BATCH_SIZE)
    batches = [
        tokenizer.pad({"input_ids": ids[start : start + BATCH_SIZE]}, return_tensors="pt")
        for start in starts
    ]
    with torch.inference_mode():
        model(**batches[0])
        start = time.perf_counter()
        for batch in batches:
            model(**batch)
        seconds = time.perf_counter() - start
    return sum(len(batch["input_ids"]) for batch in batches) / seconds


def spacy_rate(sentences: list[str]) -> float:
    """With a process on each core, and without the time to load it."""
    import spacy

    pipeline = spacy.load("en_core_web_sm")
    start = time.perf_counter()
    count = sum(1 for _ in pipeline.pipe(sentences, n_process=available_cores(), batch_size=256))
    return count / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="?", default=Path("data/news"))
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument(
        "--every", type=int, default=16, help="time one in so many baseline batches"
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--model", action="append", help="in place of the bundled; may be repeated")
    parser.add_argument("--spacy", action="store_true", help="also time en_core_web_sm")
    arguments = parser.parse_args()

    cores = available_cores()
    articles, sentences = distinct_articles(arguments.news, arguments.sentences)
    # The machine's speed drifts, so the contenders take turns.
    rates: dict[str, list[float]] = defaultdict(list)
    peaks = {}
    for _ in range(arguments.rounds):
        rates[BASELINE_ROW].append(baseline_rate(sentences, arguments.every))
        for model in arguments.model or [None]:
            seconds, peak = time_extract(articles, ["--model", model] if model else [])
            name = f"`extract --model {model}`" if model else "`extract`"
            rates[name].append(len(sentences) / seconds)
            peaks[name] = f"{peak:,.0f} MB"
        if arguments.spacy:
            rates["spaCy's en_core_web_sm, which finds no events"].append(spacy_rate(sentences))
    rows = []
    for name, own in rates.items():
        ratios = [rate / base for rate, base in zip(own, rates[BASELINE_ROW], strict=True)]
        figures = f"{median(own):.1f}", f"{median(ratios):.1f}", peaks.get(name, "")
        rows.append((name, *figures, " ".join(f"{ratio:.1f}" for ratio in ratios)))
    title = f"{len(sentences):,} sentences, {cores} cores"
    print(markdown_table((title, "sentences/s", "× baseline", "peak memory", "each round"), rows))


if __name__ == "__main__":
    main()
