"""Chooses the sentences of the user's news that are most worth correcting."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from crudeoil_ee.corpora.markup import write_markup
from crudeoil_ee.document import Document, Event
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import find_words
from crudeoil_ee.training.teaching.anchors import find_anchors

# The search ends at whichever comes first.
MAX_SENTENCES, _MAX_CANDIDATES = 50_000, 1_500
_SUREST, _DOUBTFUL = 10, 20
_LONGEST = 400  # characters: nobody wants to correct a table that was read as a sentence
# A near miss has at least this share of its type's threshold.
_NEAR = 0.6
# A doubtful hit has at least this share of the doubt that its type's threshold allows.
_DOUBT = 0.2
# What an earlier line with the same trigger word counts for, as a difference in confidence.
_REPEAT = 0.02
_BATCH_SENTENCES, _BATCH_WORDS = 2_000, 30

_Hit = tuple[Event, Document]


@dataclass
class Review:
    """`hits` counts the events of each taught type in the `searched` sentences. `candidates` are
    the sentences with a word that could be a trigger."""

    searched: int
    candidates: list[str]
    hits: Counter[str]
    markup: str
    anchors: dict[str, Any]


def news_sentences(documents: Iterable[Document]) -> list[str]:
    """The first different ones."""
    sentences: dict[str, None] = {}
    for document in documents:
        spans = find_sentences(document.text)
        sentences |= dict.fromkeys(" ".join(document.text[a:b].split()) for a, b in spans)
        if len(sentences) >= MAX_SENTENCES:
            break
    return list(islice(sentences, MAX_SENTENCES))


def review(folder: Path, sentences: Sequence[str], taught_on: Collection[str]) -> Review:
    annotator = OnnxAnnotator(folder)
    assert annotator.taught
    types = annotator.taught.types
    thresholds = {name: taught.threshold for name, taught in types.items()}
    annotator.taught = annotator.taught.with_types(
        {name: replace(t, threshold=_NEAR * t.threshold) for name, t in types.items()}
    )
    places = list(islice(_candidates(annotator, sentences), _MAX_CANDIDATES))
    searched = places[-1] + 1 if len(places) == _MAX_CANDIDATES else len(sentences)
    candidates = [sentences[place] for place in places]
    found = [
        (event, document)
        for document in Extractor(annotator).pipe(candidates)
        for event in document.events
        if event.type in types
    ]

    def margin(event: Event) -> float:
        return (event.confidence or 0) - thresholds.get(event.type, np.inf)

    def line(event: Event, document: Document) -> str:
        shown = [
            replace(
                other, arguments=[a for a in other.arguments if a.role in types[other.type].roles]
            )
            for other in document.events
            if other.sentence == event.sentence and (other is event or margin(other) >= 0)
        ]
        return write_markup(event.sentence, shown)

    heading = [
        "# Correct the marks, delete any line that you cannot judge, and teach this file.",
        "# Remove all marks from a line that has no such event.",
        f"# types: {', '.join(types)}",
    ]
    lines, used = [], set(taught_on)
    for name in types:
        own = [pair for pair in found if pair[0].type == name]
        hit, threshold = [pair for pair in own if margin(pair[0]) >= 0], thresholds[name]
        # Sentences that all lie on the threshold share whatever misled the model, and to correct
        # only those teaches it to distrust good signs too. So the doubtful ones span a range.
        doubtful = np.linspace(1 - _DOUBT * (1 - threshold), _NEAR * threshold, _DOUBTFUL).tolist()
        for title, among, confidences in (
            ("the surest", hit, [1.0] * _SUREST),
            ("the doubtful, some of which the model leaves out", own, doubtful),
        ):
            if chosen := _nearest(among, confidences, used):
                lines += ["", f"# {name}: {title}", *(line(*pair) for pair in chosen)]
    hits = Counter(event.type for event, _ in found if margin(event) >= 0)
    markup = "\n".join([*heading, *lines, ""]) if lines else ""
    anchors = find_anchors(annotator, (text for text in candidates if text not in used))
    return Review(searched, candidates, hits, markup, anchors)


def _candidates(annotator: OnnxAnnotator, sentences: Sequence[str]) -> Iterator[int]:
    """The word classifier needs no context, so each different word is read only once."""
    assert annotator.taught
    can_trigger: dict[str, bool] = {}
    for start in range(0, len(sentences), _BATCH_SENTENCES):
        batch = [
            [sentence[a:b] for a, b in find_words(sentence, 0, len(sentence))]
            for sentence in sentences[start : start + _BATCH_SENTENCES]
        ]
        new = sorted({word for words in batch for word in words} - can_trigger.keys())
        for first in range(0, len(new), _BATCH_WORDS):
            text = " ".join(new[first : first + _BATCH_WORDS])
            for passage in cut_passages(text, (0, len(text)), annotator.window):
                possible = annotator.taught.can_trigger(annotator.encode(passage)).max(1)
                can_trigger.update(zip(passage.words, possible.tolist(), strict=True))
        yield from (at for at, words in enumerate(batch, start) if any(map(can_trigger.get, words)))


def _nearest(found: Sequence[_Hit], confidences: Sequence[float], used: set[str]) -> list[_Hit]:
    """A hit near each of the confidences, with varied trigger words. Adds to `used`."""
    seen, chosen = Counter[str](), []
    for wanted in confidences:
        costs = {
            at: abs((event.confidence or 0) - wanted) + _REPEAT * seen[event.trigger.text.lower()]
            for at, (event, _) in enumerate(found)
            if event.sentence.text not in used and len(event.sentence.text) <= _LONGEST
        }
        if costs:
            chosen.append(hit := found[min(costs, key=costs.__getitem__)])
            used.add(hit[0].sentence.text)
            seen[hit[0].trigger.text.lower()] += 1
    return chosen
