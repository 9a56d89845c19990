#!/usr/bin/env python
"""Measures `teach` on the three types of labels/teach/, and rewrites docs/own-schema.md's table.

It needs the corpora `news` and `crudeoilnews`. TYPE.txt holds the 20 examples. TYPE.jsonl holds the
labels of real sentences, by key and word position: "test" is scored, "corrections" is the second
round, and "dev", which has no roles, chose the settings.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pages import markdown_table, publish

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
from crudeoil_ee.training.teaching.review import MAX_SENTENCES

LABELS = Path(__file__).parents[2] / "labels/teach"
COMMAND = "import sys; from crudeoil_ee.cli.main import main; sys.exit(main())"

Labelled = tuple[Span, list[Event]]


class Sentence(NamedTuple):
    text: str
    article: int


def sentences_by_key(data: str) -> dict[str, Sentence]:
    found = {}
    for article, document in enumerate(load_whole(f"{data}/news")):
        for start, end in find_sentences(text := document.text):
            key = sentence_key(text[a:b] for a, b in find_words(text, start, end))
            found.setdefault(key, Sentence(" ".join(text[start:end].split()), article))
    return found


def records_of(file: Path) -> list[dict]:
    return list(map(json.loads, file.read_bytes().splitlines()))


def labelled(file: Path, split: str, sentences: dict[str, Sentence]) -> list[Labelled]:
    records = [record for record in records_of(file) if record["split"] == split]
    if lost := sum(record["key"] not in sentences for record in records):
        raise SystemExit(f"the news lacks {lost} sentences of {file}")
    return [attached(r, sentences[r["key"]].text, file.stem.upper()) for r in records]


def other_news(file: Path, sentences: dict[str, Sentence]) -> str:
    """JSON Lines of random sentences that have no label, from articles with no test sentence."""
    splits = {record["key"]: record["split"] for record in records_of(file)}
    tested = {sentences[key].article for key, split in splits.items() if split == "test"}
    texts = [
        s.text for key, s in sentences.items() if key not in splits and s.article not in tested
    ]
    random.Random(1).shuffle(texts)
    articles = ("\n\n".join(texts[at : at + 20]) for at in range(0, MAX_SENTENCES, 20))
    return "".join(json.dumps({"text": text}) + "\n" for text in articles)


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


def teach(examples: Path, start: Path, folder: Path, *options: str | Path) -> str:
    """Runs the command in a new process, and returns its CPU seconds."""
    before = os.times()
    arguments = ["teach", examples, "--model", start, "-o", folder, *options]
    subprocess.run([sys.executable, "-c", COMMAND, *arguments], check=True, stdout=sys.stderr)
    return f"{sum(os.times()[2:4]) - sum(before[2:4]):.0f}"


def scores(model: Path, name: str, gold: list[Labelled]) -> tuple[str, str]:
    """Of triggers and of arguments. A trigger is right only with exactly the labelled words, and an
    argument if it has the right trigger and role, and overlaps the labelled words."""
    counts = Counter[str]()
    found = Extractor.load(model, workers=1).pipe(sentence.text for sentence, _ in gold)
    roles = {a.role for _, events in gold for event in events for a in event.arguments}
    for (_, events), document in zip(gold, found, strict=True):
        wanted = arguments_by_trigger(events, roles)
        given = arguments_by_trigger([e for e in document.events if e.type == name], roles)
        counts["triggers"] += len(wanted) + len(given)
        counts["arguments"] += sum(map(len, [*wanted.values(), *given.values()]))
        counts["fooled"] += bool(given and not wanted)
        for trigger in wanted.keys() & given.keys():
            counts["right triggers"] += 1
            counts["right arguments"] += matches(wanted[trigger], given[trigger])
    triggers = 2 * counts["right triggers"] / counts["triggers"]
    arguments = f"{2 * counts['right arguments'] / counts['arguments']:.2f}" if roles else ""
    return f"{triggers:.2f} ({counts['fooled']})", arguments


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
            (news := Path(scratch, "news.jsonl")).write_text(other_news(file, sentences), "utf-8")
            with_news = teach(file.with_suffix(".txt"), start, first, "--news", news)
            seconds = teach(corrections, first, second)
            taught, corrected = scores(first, name, gold), scores(second, name, gold)
            after = old_scores(second, name, old_gold)
            moved = max(abs(after[score] - before[score]) for score in before)
            ratio = time_ratio(start, second, [document.text for document in old_gold])
            columns[f"`{name}`"] = {
                "real sentences (look-alikes)": f"{len(gold)} ({sum(not e for _, e in gold)})",
                "trigger F1 (look-alikes with a hit)": taught[0],
                f"the same, after {len(lines)} corrections": corrected[0],
                "argument F1": taught[1],
                "the same, after the corrections": corrected[1],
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
