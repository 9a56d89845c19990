#!/usr/bin/env python
"""Measures `teach` on the three types of labels/teach/, and prints docs/own-schema.md's table.

It needs the corpora `news` and `crudeoilnews`. TYPE.txt holds the 20 examples. TYPE.jsonl holds the
labels of real sentences, by key and word position: "test" is scored, "corrections" is the second
round, and "dev" chose the settings.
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

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.locations import load_documents, load_whole
from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.corpora.markup import PHRASE, write_markup
from crudeoil_ee.document import Argument, Event, Span
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.settings import Settings
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import find_words

LABELS = Path(__file__).parents[2] / "labels/teach"
COMMAND = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"

Labelled = tuple[Span, list[Event]]


def sentences_by_key(data: str) -> dict[str, str]:
    found = {}
    for document in load_whole(f"{data}/news"):
        for start, end in find_sentences(text := document.text):
            key = sentence_key(text[a:b] for a, b in find_words(text, start, end))
            found.setdefault(key, " ".join(text[start:end].split()))
    return found


def labelled(file: Path, split: str, sentences: dict[str, str]) -> list[Labelled]:
    records = [r for r in map(json.loads, file.read_bytes().splitlines()) if r["split"] == split]
    if lost := sum(record["key"] not in sentences for record in records):
        raise SystemExit(f"the news lacks {lost} sentences of {file}")
    return [attached(record, sentences[record["key"]], file.stem.upper()) for record in records]


def attached(record: dict, text: str, name: str) -> Labelled:
    words, sentence = find_words(text, 0, len(text)), Span.of(text, 0, len(text))

    def span(first: int, past: int) -> tuple[int, int, str]:
        start, end = words[first][0], words[past - 1][1]
        return start, end, text[start:end]

    events = []
    for event in record["events"]:
        roles = [Argument(*span(a, b), PHRASE, role) for a, b, role in event.get("roles", ())]
        events.append(Event("", name, Span(*span(*event["trigger"])), sentence, roles))
    return sentence, events


def teach(examples: Path, start: Path, folder: Path) -> str:
    """Runs the command in a new process, and returns its CPU seconds."""
    before = os.times()
    arguments = ["teach", examples, "--model", start, "-o", folder]
    subprocess.run([sys.executable, "-c", COMMAND, *arguments], check=True, stdout=sys.stderr)
    return f"{sum(os.times()[2:4]) - sum(before[2:4]):.0f}"


def trigger_score(model: Path, name: str, gold: list[Labelled]) -> str:
    """A trigger is right only with exactly the labelled words."""
    counts = Counter[str]()
    found = Extractor.load(model, workers=1).pipe(sentence.text for sentence, _ in gold)
    for (_, events), document in zip(gold, found, strict=True):
        wanted = {(event.trigger.start, event.trigger.end) for event in events}
        given = {(e.trigger.start, e.trigger.end) for e in document.events if e.type == name}
        counts.update(wanted=len(wanted), given=len(given), right=len(wanted & given))
        counts["fooled"] += bool(given and not wanted)
    f1 = 2 * counts["right"] / (counts["wanted"] + counts["given"])
    return f"{f1:.2f} ({counts['fooled']})"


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
    start, sentences = arguments.model, sentences_by_key(data)
    old_gold = load_documents(f"{data}/crudeoilnews:test")
    before = old_scores(start, "", old_gold)
    columns = {}
    for file in sorted(LABELS.glob("*.jsonl")):
        name, gold = file.stem.upper(), labelled(file, arguments.split, sentences)
        with TemporaryDirectory() as scratch:
            first, second, corrections = (Path(scratch, n) for n in ("1", "2", "corrections.txt"))
            lines = [write_markup(*pair) for pair in labelled(file, "corrections", sentences)]
            corrections.write_text("\n".join(lines), "utf-8")
            seconds = teach(file.with_suffix(".txt"), start, first)
            teach(corrections, first, second)
            after = old_scores(second, name, old_gold)
            moved = max(abs(after[score] - before[score]) for score in before)
            ratio = time_ratio(start, second, [document.text for document in old_gold])
            columns[f"`{name}`"] = {
                "CPU seconds to teach": seconds,
                "real sentences (look-alikes)": f"{len(gold)} ({sum(not e for _, e in gold)})",
                "trigger F1 (look-alikes with a hit)": trigger_score(first, name, gold),
                f"the same, after {len(lines)} corrections": trigger_score(second, name, gold),
                "largest change in an old score": f"{moved:.3f}",
                "time to extract, against the start": f"{ratio:.2f}×",
                "size, against the start": f"{size(second) / size(start):.3f}×",
            }
    print(f"| | {' | '.join(columns)} |\n|{'---|' * (1 + len(columns))}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


if __name__ == "__main__":
    main()
