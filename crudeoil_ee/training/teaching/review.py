"""Chooses the sentences of the user's news that are most worth correcting."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path

import numpy as np

from crudeoil_ee.corpora.examples import Example
from crudeoil_ee.corpora.markup import write_markup
from crudeoil_ee.document import Document, Span
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.extraction.taught.classifiers import TaughtClassifiers
from crudeoil_ee.extraction.taught.features import Use
from crudeoil_ee.extraction.taught.inflection import forms
from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.training.teaching.lexicon import similar_words, words_of
from crudeoil_ee.training.teaching.selection import most_informative
from crudeoil_ee.training.teaching.shipped import priors

# The search ends at whichever comes first.
MAX_SENTENCES, _MAX_CANDIDATES = 50_000, 1_500
_LINES, _SUREST, _SIMILAR_WORDS = 30, 5, 3
_SENTENCES_A_WORD = 30
_LONGEST = 400  # characters: nobody wants to correct a table that was read as a sentence

_Found = tuple[str, Use]


@dataclass
class Review:
    """`hits` counts the events of each taught type in the `searched` sentences. `candidates` are
    the sentences with a word that could be a trigger."""

    searched: int
    candidates: list[str]
    hits: Counter[str]
    markup: str


def news_sentences(documents: Iterable[Document]) -> list[str]:
    """The first different ones."""
    sentences: dict[str, None] = {}
    for document in documents:
        spans = find_sentences(document.text)
        sentences |= dict.fromkeys(" ".join(document.text[a:b].split()) for a, b in spans)
        if len(sentences) >= MAX_SENTENCES:
            break
    return list(islice(sentences, MAX_SENTENCES))


def review(folder: Path, sentences: Sequence[str], examples: Sequence[Example]) -> Review:
    annotator = OnnxAnnotator(folder)
    classifiers = annotator.taught
    assert classifiers
    types, words = classifiers.types, [words_of(sentence) for sentence in sentences]
    triggers = {word for taught in types.values() for word in taught.words}
    places = [at for at, own in enumerate(words) if not own.isdisjoint(triggers)][:_MAX_CANDIDATES]
    searched = places[-1] + 1 if len(places) == _MAX_CANDIDATES else len(sentences)
    candidates = [sentences[place] for place in places]
    extractor, taught_on = Extractor(annotator), [one.document.text for one in examples]
    used = {*taught_on, *(text for text in sentences if len(text) > _LONGEST)}
    found, known = (_uses(annotator, classifiers, texts) for texts in (candidates, taught_on))
    by_passage = groupby((use for _, use in found), lambda use: id(use.encoding))
    hits = Counter(hit.trigger.label for _, uses in by_passage for hit in classifiers.hits(uses))
    lines = []
    for name, taught in types.items():
        own = [pair for pair in found if pair[1].trigger.label == name]
        sure = [pair for pair in own if _chance(pair) >= taught.threshold]
        used.update(surest := _surest(_unused(sure, used)))
        unused = {text: its for text, its in zip(sentences, words, strict=True) if text not in used}
        others = _with_similar_words(annotator, name, similar_words(name, taught, examples), unused)
        used.update(others)
        labelled = [
            use
            for text, use in (*known, *(pair for pair in own if pair[0] in surest))
            if use.trigger.label == name
        ]
        count = _LINES - len(surest) - len(others)
        used.update(doubtful := _doubtful(_unused(own, used), labelled, count))
        for title, texts in (
            ("the surest", surest),
            ("the doubtful, of which the model leaves out those with no mark", doubtful),
            (
                f"words that it does not take, unless you mark them: {', '.join(others.values())}",
                others,
            ),
        ):
            if texts:
                lines += ["", f"# {name}: {title}", *(_line(extractor(t), types) for t in texts)]
    heading = [
        "# Correct the marks, add those that are missing, and teach this file.",
        "# Remove all marks from a line with no such event. Delete any that you cannot judge.",
        f"# types: {', '.join(types)}",
    ]
    return Review(searched, candidates, hits, "\n".join([*heading, *lines, ""]) if lines else "")


def _uses(
    annotator: OnnxAnnotator, classifiers: TaughtClassifiers, texts: Iterable[str]
) -> list[_Found]:
    return [
        (text, use)
        for text in texts
        for passage in cut_passages(text, (0, len(text)), annotator.window)
        for use in classifiers.uses(annotator.encode(passage))
    ]


def _chance(found: _Found) -> float:
    return found[1].trigger.confidence or 0


def _unused(found: Sequence[_Found], used: Collection[str]) -> list[_Found]:
    """The surest use in each sentence, from the surest."""
    firsts: dict[str, _Found] = {}
    for pair in sorted(found, key=_chance, reverse=True):
        if pair[0] not in used:
            firsts.setdefault(pair[0], pair)
    return list(firsts.values())


def _surest(found: Sequence[_Found]) -> list[str]:
    """Each trigger word has its turn before any has a second."""
    seen, turns = Counter[str](), []
    for _, use in found:
        turns.append(seen[word := use.encoding.passage.words[use.trigger.start].lower()])
        seen[word] += 1
    return [found[at][0] for at in np.argsort(turns, kind="stable")[:_SUREST]]


def _doubtful(found: Sequence[_Found], labelled: Sequence[Use], count: int) -> list[str]:
    if not found:
        return []
    vectors = np.array([priors().sense_vector(use) for use in (*labelled, *(u for _, u in found))])
    known, unknown = np.split(vectors, [len(labelled)])
    chosen = most_informative(unknown, np.array(list(map(_chance, found))), known, count)
    return [found[row][0] for row in sorted(chosen)]


def _with_similar_words(
    annotator: OnnxAnnotator,
    name: str,
    similar: Mapping[str, int],
    sentences: Mapping[str, set[str]],
) -> dict[str, str]:
    """For the first few of the lemmas, the sentence that would be the surest hit if it could
    trigger. The result gives each such sentence its lemma."""
    assert annotator.taught
    taught, chosen = annotator.taught.types[name], dict[str, str]()
    for lemma, like in similar.items():
        words = dict.fromkeys(forms(lemma), like)
        trial = annotator.taught.with_types({name: replace(taught, words=words)})
        texts = (text for text, own in sentences.items() if not own.isdisjoint(words))
        found = _unused(_uses(annotator, trial, islice(texts, _SENTENCES_A_WORD)), chosen)
        if found and _chance(found[0]) >= taught.threshold:
            chosen[found[0][0]] = lemma
        if len(chosen) == _SIMILAR_WORDS:
            break
    return chosen


def _line(document: Document, types: Mapping[str, TaughtType]) -> str:
    events = [
        replace(event, arguments=[a for a in event.arguments if a.role in types[event.type].roles])
        for event in document.events
        if event.type in types
    ]
    return write_markup(Span.of(document.text, 0, len(document.text)), events)
