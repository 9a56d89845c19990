#!/usr/bin/env python
"""Times `crudeoil-ee extract` beside one pass of BERT-base and an earlier release, in the same run.

Extraction is the whole command, from starting Python to the written file. The baseline is the
encoder alone, on sentences that are already tokenised and sorted into batches of 16.
"""

import argparse
import json
import lzma
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import psutil
from machine import describe, result_file
from news import news_file

from crudeoil_ee.extraction.workers import available_cores
from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.text.sentences import find_sentences

ROOT = Path(__file__).resolve().parents[2]
BASELINE = "google-bert/bert-base-cased"
BASELINE_ROW = "baseline: one pass of bert-base-cased"
RELEASE_ROW = "release 0.2.0, with its own code and model"
RELEASE_COMMIT = "c846305"
BATCH_SIZE = 16
EXTRACT = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"

Round = dict[str, float]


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


def check_out(commit: str, folder: Path) -> Path:
    tar = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "-o", tar, commit, "crudeoil_ee"], cwd=ROOT, check=True)
    shutil.unpack_archive(tar, folder)
    return folder


def time_extract(code: Path, news: Path, options: list[str]) -> Round:
    """Runs the package that is in the folder `code`. CPU time and memory include its workers."""
    output = news.with_name("events.jsonl")
    output.unlink(missing_ok=True)
    command = [sys.executable, "-P", "-c", EXTRACT, "extract", news, "-q", "-o", output, *options]
    # As in an installed package, the bytecode is compiled once.
    settings = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(news.parent / "bytecode")}
    sizes, ended = [0], Event()

    def watch_memory() -> None:
        while not ended.wait(0.25):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes.append(sum(member.memory_info().rss for member in family))

    start, cpu_before = time.perf_counter(), children_cpu_seconds()
    process = psutil.Popen(command, env=os.environ | settings | {"PYTHONPATH": str(code)})
    Thread(target=watch_memory, daemon=True).start()
    if process.wait():
        sys.exit("extract failed")
    seconds = time.perf_counter() - start
    ended.set()
    cpu_seconds = children_cpu_seconds() - cpu_before
    return {"seconds": seconds, "cpu_seconds": cpu_seconds, "megabytes": max(sizes) / 1e6}


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def baseline_rate(sentences: list[str], every: int) -> float:
    """Sentences a second, over one in `every` of the sorted batches."""
    import torch
    import transformers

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


def measure(arguments: argparse.Namespace, scratch: Path) -> dict[str, Any]:
    articles, sentences = distinct_articles(arguments.news, arguments.sentences)
    news, warm_up = scratch / "news.jsonl", scratch / "warm-up.jsonl"
    lines = [json.dumps(article) + "\n" for article in articles]
    news.write_text("".join(lines))
    warm_up.write_text(lines[0])
    commands = {f"`extract --model {m}`": (ROOT, ["--model", m]) for m in arguments.model}
    commands = commands or {"`extract`": (ROOT, [])}
    commands[RELEASE_ROW] = check_out(RELEASE_COMMIT, scratch / "release"), []
    for code, options in commands.values():
        time_extract(code, warm_up, options)
    # The machine's speed drifts, so the contenders take turns.
    rounds: dict[str, list[Round]] = defaultdict(list)
    for _ in range(arguments.rounds):
        rate = baseline_rate(sentences, arguments.every)
        rounds[BASELINE_ROW].append({"seconds": len(sentences) / rate})
        for name, (code, options) in commands.items():
            rounds[name].append(time_extract(code, news, options))
        if arguments.spacy:
            seconds = len(sentences) / spacy_rate(sentences)
            rounds["spaCy's en_core_web_sm, which finds no events"].append({"seconds": seconds})
    return describe() | {"sentences": len(sentences), "rounds": rounds}


def table(result: dict[str, Any]) -> str:
    def speed_ups(own: list[Round], other: str) -> list[float]:
        pairs = zip(result["rounds"][other], own, strict=True)
        return [theirs["seconds"] / ours["seconds"] for theirs, ours in pairs]

    rows = []
    for name, own in result["rounds"].items():
        rate = result["sentences"] / median(one["seconds"] for one in own)
        peak = max(one.get("megabytes", 0) for one in own)
        gains = speed_ups(own, RELEASE_ROW)
        figures = f"{rate:.1f}", f"{median(speed_ups(own, BASELINE_ROW)):.1f}"
        gain = f"{median(gains):.2f} ({min(gains):.2f}–{max(gains):.2f})"
        rows.append((name, *figures, f"{peak:,.0f} MB" if peak else "", gain))
    machine = f"{result['cores']} cores of {result['processor']} ({', '.join(result['features'])})"
    title = f"{result['sentences']:,} sentences, {machine}"
    return markdown_table((title, "sentences/s", "× baseline", "peak memory", "× 0.2.0"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="?", default=news_file().parent)
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument(
        "--every", type=int, default=16, help="time one in so many baseline batches"
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--model", action="append", default=[], help="in place of the bundled; may be repeated"
    )
    parser.add_argument("--spacy", action="store_true", help="also time en_core_web_sm")
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="keep every round, in a file for this processor"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        result = measure(arguments, Path(scratch))
    print(table(result))
    if arguments.save:
        file = result_file(arguments.save, "extract", result)
        file.write_text(json.dumps(result, indent=1) + "\n")


if __name__ == "__main__":
    main()
