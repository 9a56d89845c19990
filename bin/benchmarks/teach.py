#!/usr/bin/env python
"""Measures `teach` on the types of labels/teach/, and rewrites docs/own-schema.md's table.

It needs the corpora `news` and `crudeoilnews`. TYPE.txt holds the 20 examples, and TYPE.jsonl the
labels of real sentences. "test" is scored. "news" has those in the news that `teach` searches, so
it answers whichever lines are offered for review. An offered line with no label is printed and left
out, as a user leaves out one that cannot be judged. `--split dev` scores "dev" and the sentences of
"news" that were not offered. It adds the types of labels/teach/dev/, whose news is their labelled
sentences alone.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from pages import markdown_table, publish

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.examples import Example, read_examples, write_examples
from crudeoil_ee.corpora.keyed_examples import NewsSentence, key_of, read_keyed, sentences_by_key
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Argument, Document, Event
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.settings import Settings

LABELS = Path(__file__).parents[2] / "labels/teach"
COMMAND = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"


def sample_of(sentences: dict[str, NewsSentence], last: str) -> list[str]:
    """A key is a hash, so this is a random sample. Test sentences are from the odd articles."""
    return [s.text for key, s in sorted(sentences.items()) if key <= last and s.article % 2 == 0]


def write_news(path: Path, texts: list[str]) -> None:
    articles = ("\n\n".join(texts[at : at + 20]) for at in range(0, len(texts), 20))
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in articles), "utf-8")


def correct(review: Path, labels: dict[str, Document]) -> list[str]:
    """Rewrites the file, and returns the keys of its lines."""
    offered = {key_of(one.document.text): one.document.text for one in read_examples([review])}
    for key in sorted(offered.keys() - labels):
        print(f"no label for {key}: {offered[key]}", file=sys.stderr)
    keys = [key for key in offered if key in labels]
    write_examples([Example(labels[key], key) for key in keys], review)
    return keys


def teach(examples: Path, start: Path, folder: Path, *options: str | Path) -> str:
    """Runs the command in a new process, and returns its CPU seconds."""
    before = os.times()
    arguments = ["teach", examples, "--model", start, "-o", folder, *options]
    subprocess.run([sys.executable, "-c", COMMAND, *arguments], check=True, stdout=sys.stderr)
    return f"{sum(os.times()[2:4]) - sum(before[2:4]):.0f}"


def scores(model: Path, name: str, gold: list[Document]) -> tuple[str, str]:
    """Of triggers and of arguments. A trigger is right only with exactly the labelled words, and an
    argument if it has the right trigger and role, and overlaps the labelled words."""
    counts = Counter[str]()
    found = Extractor.load(model, workers=1).pipe(document.text for document in gold)
    roles = {a.role for document in gold for event in document.events for a in event.arguments}
    for truth, document in zip(gold, found, strict=True):
        wanted = arguments_by_trigger(truth.events, roles)
        given = arguments_by_trigger([e for e in document.events if e.type == name], roles)
        counts["triggers"] += len(wanted) + len(given)
        counts["arguments"] += sum(map(len, [*wanted.values(), *given.values()]))
        counts["fooled"] += bool(given and not wanted)
        for trigger in wanted.keys() & given.keys():
            counts["right triggers"] += 1
            counts["right arguments"] += matches(wanted[trigger], given[trigger])
    triggers = 2 * counts["right triggers"] / counts["triggers"]
    arguments = 2 * counts["right arguments"] / counts["arguments"]
    return f"{triggers:.3f} ({counts['fooled']})", f"{arguments:.2f}"


def arguments_by_trigger(events: list[Event], roles: set[str]) -> dict[tuple, list[Argument]]:
    return {
        (event.trigger.start, event.trigger.end): [a for a in event.arguments if a.role in roles]
        for event in events
    }


def matches(wanted: list[Argument], given: list[Argument]) -> int:
    unused = list(given)
    for one in wanted:
        same = [a for a in unused if a.role == one.role and a.start < one.end and one.start < a.end]
        if same:
            unused.remove(same[0])
    return len(given) - len(unused)


def old_scores(model: Path, name: str, gold: list) -> dict[str, float]:
    found = list(Extractor.load(model, workers=1).pipe(gold, clean=False))
    for document in found:
        document.events = [event for event in document.events if event.type != name]
    return Comparison(gold, found).scores


def time_ratio(start: Path, model: Path, texts: list[str]) -> float:
    """In turns, so that whatever else the machine does slows both alike."""
    extractors, seconds = [Extractor.load(m, workers=1) for m in (start, model)], [0.0, 0.0]
    for number, text in enumerate(texts):
        for which in (number % 2, 1 - number % 2):
            began = time.process_time()
            extractors[which](text)
            seconds[which] += time.process_time() - began
    return seconds[1] / seconds[0]


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=BUNDLED)
    parser.add_argument("--split", choices=["test", "dev"], default="test")
    arguments, data = parser.parse_args(), Settings.from_environment().data
    start, sentences = arguments.model, sentences_by_key(f"{data}/news")
    old_gold = load_documents(f"{data}/crudeoilnews:test")
    before = old_scores(start, "", old_gold)
    columns = {}
    for examples in sorted(LABELS.glob("*.txt" if arguments.split == "test" else "**/*.txt")):
        name, file = examples.stem.upper(), examples.with_suffix(".jsonl")
        labels, gold = (read_keyed(file, split, sentences) for split in ("news", arguments.split))
        with TemporaryDirectory() as scratch:
            first, second, news = (Path(scratch, n) for n in ("1", "2", "news.jsonl"))
            searched = [document.text for document in labels.values()]
            if examples.parent == LABELS:
                searched = sample_of(sentences, max(labels))
            write_news(news, searched)
            with_news = teach(examples, start, first, "--news", news)
            offered = correct(first / "review.txt", labels)
            seconds = teach(first / "review.txt", first, second)
            if arguments.split == "dev":
                gold |= {key: one for key, one in labels.items() if key not in offered}
            taught, corrected = (scores(m, name, list(gold.values())) for m in (first, second))
            look_alikes = sum(not document.events for document in gold.values())
            after = old_scores(second, name, old_gold)
            moved = max(abs(after[score] - before[score]) for score in before)
            ratio = time_ratio(start, second, [document.text for document in old_gold])
            columns[f"`{name}`"] = {
                "real sentences (look-alikes)": f"{len(gold)} ({look_alikes})",
                "trigger F1 (look-alikes with a hit)": taught[0],
                "the same, after one round of corrections": corrected[0],
                "argument F1": taught[1],
                "the same, after the corrections": corrected[1],
                "sentences of news, and lines corrected": f"{len(searched):,}, {len(offered)}",
                "CPU seconds to teach and to search the news": with_news,
                "CPU seconds to teach the corrections": seconds,
                "largest change in an old score": f"{moved:.3f}",
                "time to extract, against the start": f"{ratio:.2f}×",
                "size, against the start": f"{size(second) / size(start):.3f}×",
            }
    titles = next(iter(columns.values()))
    rows = [["type", *columns], *([t, *(cells[t] for cells in columns.values())] for t in titles)]
    if arguments.split == "test":
        publish("own-schema.md", "| type |", rows)
    else:
        print(markdown_table(rows))


if __name__ == "__main__":
    main()
