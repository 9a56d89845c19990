"""SENTiVENT: company news whose events are marked negated or uncertain, as WebAnno XMI."""

import re
from xml.etree.ElementTree import Element

from crudeoil_ee.corpora.factuality.statements import add_sentence, factuality
from crudeoil_ee.corpora.files import find_files
from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.corpora.treebank import join_words
from crudeoil_ee.document import Document, Event, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.text.words import Offsets

# WebAnno exports a document as a folder, named *.xmi, with a zip in it.
_EXPORTS, _SPLITS = "*/*.xmi", "splits.tsv"


class Sentivent(CorpusReader):
    """Triggers, event types, polarity and modality. Arguments are not read."""

    splits = ("train", "dev", "test")
    files = (_EXPORTS, _SPLITS)

    def _read(self) -> Parts:
        documents: dict[str, Document] = {}
        for file in self._find(_EXPORTS):
            named = file.name.parent if file.name.parent.suffix in (".xmi", ".txt") else file.name
            id = named.stem.partition("_")[0]
            if id in documents:
                self.repairs["further exports of one document, dropped"] += 1
                continue
            with file.blamed():
                documents[id] = self._document(id, file.xml())
        split_of = self._authors_split()
        if not split_of:
            self.repairs[f"documents with no {_SPLITS}, split by their id"] += len(documents)
            rest = hashed_split([(f"test {id}", document) for id, document in documents.items()])
            return {**hashed_split([(str(d.id), d) for d in rest["train"]]), "test": rest["dev"]}
        if missing := sorted(split_of.keys() - documents.keys()):
            raise UserError(f"{self.path} lacks {len(missing)} documents, such as {missing[0]}")
        unnamed = documents.keys() - split_of.keys()
        self.repairs[f"documents that {_SPLITS} does not name, dropped"] += len(unnamed)
        return {
            name: [document for id, document in documents.items() if split_of.get(id) == name]
            for name in self.splits
        }

    def _authors_split(self) -> dict[str, str]:
        split_of = {}
        for file in find_files(self.path, [_SPLITS]):
            with file.blamed():
                for id, name in map(str.split, file.text().strip().split("\n")[1:]):
                    self._check_split(name)
                    split_of[id] = name
        return split_of

    def _document(self, id: str, root: Element) -> Document:
        document = Document("", id, layers=frozenset({"events"}))
        # UIMA's offsets count UTF-16 units.
        units = root.findall("{*}Sofa")[0].attrib["sofaString"].encode("utf-16-le")
        by_id = {value: e for e in root for key, value in e.items() if key.endswith("}id")}
        events = sorted(root.findall("{*}A_Event"), key=_offsets)
        for left, right in sorted(map(_offsets, root.findall("{*}Sentence"))):
            # The text was stored tokenised. WebAnno's own tokens are finer: "'s" is two.
            words = list(re.finditer(r"\S+", _between(units, left, right)))
            text, places = join_words([word[0] for word in words])
            if not text:
                self.repairs["empty sentences, dropped"] += 1
                continue
            sentence = add_sentence(document, text)
            for element in (e for e in events if left <= _offsets(e)[0] < right):
                stored = self._trigger(element, by_id, left, right)
                start, end = (len(_between(units, left, place)) for place in stored)
                if found := _moved(start, end, words, places):
                    trigger = Span.of(document.text, *(sentence.start + at for at in found))
                    _add_event(document, element, trigger, sentence)
        self.repairs["events on no word, dropped"] += len(events) - len(document.events)
        return document

    def _trigger(self, event: Element, by_id: dict[str, Element], left: int, right: int) -> Offsets:
        links = event.get("f_Discontiguous", "").split()
        parts = [_offsets(by_id[by_id[link].attrib["target"]]) for link in links]
        inside = [part for part in parts if left <= part[0] < right]
        self.repairs["discontinuous triggers, given the span that covers them"] += bool(parts)
        self.repairs["trigger parts in another sentence, left out"] += len(parts) - len(inside)
        starts, ends = zip(_offsets(event), *inside, strict=True)
        return min(starts), max(ends)


def _offsets(element: Element) -> Offsets:
    return int(element.attrib["begin"]), int(element.attrib["end"])


def _between(units: bytes, start: int, end: int) -> str:
    return units[2 * start : 2 * end].decode("utf-16-le")


def _moved(
    start: int, end: int, words: list[re.Match[str]], places: list[Offsets]
) -> Offsets | None:
    """A span of the tokenised sentence, in the natural one. It may hold part of a word."""
    pieces = [
        (left + max(start - word.start(), 0), right - max(word.end() - end, 0))
        for word, (left, right) in zip(words, places, strict=True)
        if word.start() < end and start < word.end()
    ]
    pieces = [(left, right) for left, right in pieces if left < right]
    return (pieces[0][0], pieces[-1][1]) if pieces else None


def _add_event(document: Document, element: Element, trigger: Span, sentence: Span) -> None:
    label = canonical_label(element.get("a_Type", "EVENT").replace("/", "_"))
    labels = factuality(
        element.get("f_NegativePolarityFactuality") == "true",
        element.get("e_OtherModalityFactuality") == "true",
    )
    id = f"e{len(document.events) + 1}"
    document.events.append(Event(id, label, trigger, sentence, [], *labels))
