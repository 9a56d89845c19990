#!/usr/bin/env python
"""Writes sheets of sentences with a model's events, to be corrected. See docs/labelling.md."""

import argparse
import json
from pathlib import Path
from string import ascii_lowercase

from notation import LABELS, ROLES, SHEETS, TYPES, WORDS

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.market.keys import sentence_key
from crudeoil_ee.event_types import ACTORS, REPORTERS
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.passage import NO_FACT

SHORT = {long: short for short, long in (TYPES | ROLES).items()}
SPELLING = {meaning: word for word, meaning in WORDS.items()}
UNMARKED = ("other", "actual", "plain")


def proposals(passage):
    proposed = {}
    for letter, event in zip(ascii_lowercase, passage.events, strict=False):
        facts = {name: label for name, label in event.facts.items() if label != NO_FACT}
        if facts.get("reported_by") not in (None, *REPORTERS):
            facts["reported_by"] = "NAMED"
        if facts.get("actor") not in ACTORS:
            facts.pop("actor", None)
        if "settlement" in facts:
            facts["settlement"] = True
        causes = [cause for cause, effect, _ in passage.links if passage.events[effect] is event]
        proposed[letter] = {
            "trigger": [event.trigger.start, event.trigger.end],
            "type": event.trigger.label,
            "roles": [[role.entity.start, role.entity.end, role.label] for role in event.roles],
            "intensity": event.properties["intensity"],
            **facts,
            "causes": [ascii_lowercase[c] for c in causes if facts and c < len(ascii_lowercase)],
        }
    return proposed


def event_line(letter, event, quote):
    words = [
        SPELLING.get((key, value)) for key, value in event.items() if isinstance(value, str | bool)
    ]
    words += [event.get("commodity"), "country" in event and "@" + event["country"]]
    words += [f"<{cause}" for cause in event.get("causes", ())]
    head = [f' {letter} {SHORT[event["type"]]} "{quote(*event["trigger"])}"']
    head += [word for word in words if word and word not in UNMARKED]
    roles = (f"{SHORT[role]}={quote(start, end)}" for start, end, role in event["roles"])
    return " | ".join([" ".join(head), *roles])


def labelled_keys():
    lines = (line for file in LABELS.glob("*.jsonl") for line in file.read_bytes().splitlines())
    return {sentence["key"] for line in lines for sentence in json.loads(line)}


def doubt(passage, document):
    """How many of its events the model expects to be wrong."""
    own = (event for event in document.events if event.sentence.start == passage.sentence[0])
    return sum(1 - event.confidence for event in own)


def article_sheet(document, least_doubt, taken):
    """The article's lines, and its sentences as `answers` wants them. Their keys join `taken`."""
    lines, sentences, wanted = [], {}, []
    passages = list(labelled_passages(document))
    for number, passage in enumerate(passages):
        key = sentence_key(passage.words)
        if key not in taken and doubt(passage, document) >= least_doubt:
            wanted.append(number)
            taken.add(key)
    context = {0, 1} | {at - back for at in wanted for back in (1, 2)}
    for number, passage in enumerate(passages[: max(wanted, default=-1) + 1]):

        def quote(start, end, offsets=passage.offsets):
            return " ".join(document.text[offsets[start][0] : offsets[end - 1][1]].split())

        text = quote(0, len(passage.words))
        if number not in wanted or len(passage.core) < len(passage.words):
            lines += [f"~ {text}"] if number in context or number in wanted else []
            continue
        events = proposals(passage)
        entities = [[entity.start, entity.end, entity.label] for entity in passage.entities]
        sentences[number] = {"text": text, "entities": entities, "events": events}
        lines += [f"{number} {text}", *(event_line(*item, quote) for item in events.items())]
    return lines, sentences


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument(
        "articles",
        type=Path,
        help="JSON Lines of text and published; or, for your own sentences, a .txt with one a line",
    )
    parser.add_argument(
        "--doubt",
        type=float,
        default=0.0,
        help="take only sentences in which the model expects this many wrong events, such as 0.4",
    )
    parser.add_argument("--model")
    parser.add_argument("--size", type=int, default=200, help="sentences a sheet")
    options = parser.parse_args()
    written = options.articles.suffix == ".txt"
    content = options.articles.read_text("utf-8").strip().split("\n")
    if written:
        groups = (content[at : at + 20] for at in range(0, len(content), 20))
        articles = [{"text": "\n\n".join(group)} for group in groups]
    else:
        articles = list(map(json.loads, content))
    documents = Extractor.load(options.model).pipe(article["text"] for article in articles)
    SHEETS.mkdir(parents=True, exist_ok=True)
    lines, sheet, count, taken = [], {}, 0, labelled_keys()
    for article, document in zip(articles, documents, strict=True):
        its_lines, sentences = article_sheet(document, options.doubt, taken)
        if sentences:
            sheet[len(sheet) + 1] = sentences
            lines += [f"#{len(sheet)} {(article.get('published') or '')[:10]}", *its_lines]
        if sum(map(len, sheet.values())) >= (1 if article is articles[-1] else options.size):
            count += 1
            path = SHEETS / f"{options.name}-{count:02}"
            path.with_suffix(".txt").write_text("\n".join(lines) + "\n", "utf-8")
            record = {"written": written, "articles": sheet}
            path.with_suffix(".json").write_text(json.dumps(record), "utf-8")
            print(path.with_suffix(".txt"))
            lines, sheet = [], {}


if __name__ == "__main__":
    main()
