"""Reads one article of CrudeOilNews as natural text with character spans."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from crudeoil_ee.corpora.labels import canonical_label
from crudeoil_ee.corpora.treebank import detokenise, graph_to_tree
from crudeoil_ee.document import (
    PROPERTIES,
    Argument,
    Document,
    Entity,
    Event,
    Link,
    Sentence,
    Span,
    Token,
)
from crudeoil_ee.text.words import URL, find_words

_NOT_ENTITIES = {"MODALITY_CUE", "POLARITY_CUE", "INTENSITY_CUE"}
_STRAY_TYPES = {"PLACE": "LOCATION"}
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")

Record = dict[str, Any]


def read_article(
    document: Document, records: Sequence[Record], repairs: Counter[str], *, has_headline: bool
) -> None:
    """Fills an empty document, and counts in `repairs` all that it had to mend or drop."""
    ids: dict[str, str] = {}
    stands_alone = False
    for index, record in enumerate(records):
        words = record["words"]
        # The corpus ends its headline and its source address with a stop that neither had.
        is_heading = (has_headline and index == 0) or bool(re.match(URL, words[0]))
        text, offsets = detokenise(words, final_stop=not is_heading)
        if document.text:
            document.text += "\n\n" if stands_alone or is_heading else " "
        stands_alone = is_heading or not text.rstrip("\"')").endswith((".", "!", "?"))
        start = len(document.text)
        document.text += text
        tree = graph_to_tree(record["stanford-colcc"], len(words), repairs)
        tags, lemmas = (_column(record, key, repairs) for key in ("pos-tags", "lemma"))
        tokens = [
            Token(start + left, start + right, tag or "X", head, relation, lemma)
            for (left, right), tag, (head, relation), lemma in zip(
                offsets, tags, tree, lemmas, strict=True
            )
        ]
        document.sentences.append(Sentence(start, len(document.text), tokens))
        _SentenceReader(document, repairs).read(record, ids)
    for record in records:
        for relation in record["event-event-relations"]:
            cause, effect = (_linked(relation[end], record, ids) for end in ("cause", "effect"))
            if cause and effect:
                document.links.append(Link(cause, effect))
            else:
                repairs["links to an event that is not there, dropped"] += 1
    document.entities.sort(key=lambda entity: (entity.start, entity.end))


def _linked(end: Record, record: Record, ids: dict[str, str]) -> str | None:
    """A few links name an id that was changed later, but still have their trigger's place."""
    events = record["golden-event-mentions"]
    by_place = (event["id"] for event in events if event["trigger"]["start"] == end["start"])
    return ids.get(end["event_id"]) or ids.get(next(by_place, ""))


def _column(record: Record, key: str, repairs: Counter[str]) -> list[str | None]:
    column, size = record.get(key), len(record["words"])
    if column is not None and len(column) != size:
        repairs[f"sentences whose {key} do not match their words, read without"] += 1
        column = None
    return column or [None] * size


class _SentenceReader:
    """Reads the labels of the document's latest sentence."""

    def __init__(self, document: Document, repairs: Counter[str]) -> None:
        self._document, self._repairs = document, repairs
        self._sentence = document.sentences[-1]
        self._words = find_words(document.text, self._sentence.start, self._sentence.end)
        self._entities: dict[tuple[int, int], Entity] = {}

    def read(self, record: Record, ids: dict[str, str]) -> None:
        for mention in record["golden-entity-mentions"]:
            self._entity(mention)
        triggers: Counter[int] = Counter()
        for mention in record["golden-event-mentions"]:
            if event := self._event(mention):
                ids[mention["id"]] = event.id
                self._document.events.append(event)
                triggers[event.trigger.start] += 1
        shared = sum(count > 1 for count in triggers.values())
        self._repairs["triggers that carry several events, kept"] += shared
        self._document.entities.extend(self._entities.values())

    def _entity(self, mention: Record) -> Entity | None:
        label = canonical_label(mention["entity-type"])
        if label in _NOT_ENTITIES:
            self._repairs["cues listed as entities, dropped"] += 1
            return None
        if label in _STRAY_TYPES:
            self._repairs["entities typed as a role, retyped"] += 1
        if (span := self._span(mention)) is None:
            return None
        key = (span.start, span.end)
        if key not in self._entities:
            self._repairs["arguments that match no entity, added as one"] += "role" in mention
            self._entities[key] = Entity(*key, span.text, _STRAY_TYPES.get(label, label))
        elif "role" not in mention:
            self._repairs["entities marked twice, kept once"] += 1
        return self._entities[key]

    def _event(self, mention: Record) -> Event | None:
        if (trigger := self._span(mention["trigger"])) is None:
            return None
        event = Event(
            f"e{len(self._document.events) + 1}",
            canonical_label(mention["event_type"]),
            trigger,
            Span.of(self._document.text, self._sentence.start, self._sentence.end),
        )
        for item in mention["arguments"]:
            if entity := self._entity(item):
                role = canonical_label(item["role"], is_role=True)
                event.arguments.append(
                    Argument(entity.start, entity.end, entity.text, entity.type, role)
                )
        for name in PROPERTIES:
            setattr(event, name, canonical_label(mention[name]))
            if f"{name}_cue" in mention and (cue := self._span(mention[f"{name}_cue"])):
                event.cues[name] = cue
        return event

    def _span(self, mention: Record) -> Span | None:
        """Token offsets lose "%" and ")", and cannot hold half a token. The mention's own text
        decides wherever it can be found on those tokens."""
        text, sentence, tokens = self._document.text, self._sentence, self._sentence.tokens
        first, past = mention["start"], mention["end"]
        letters = "".join(mention["text"].translate(_STRAIGHT).split())
        is_valid = 0 <= first < past <= len(tokens)
        if is_valid:
            start, end = tokens[first].start, tokens[past - 1].end
            if text[start:end].replace(" ", "") == letters:
                return Span.of(text, start, end)
        else:
            start = end = tokens[min(max(first, 0), len(tokens) - 1)].start
        pattern = re.compile(" ?".join(map(re.escape, letters)))
        found = [
            match.span()
            for match in pattern.finditer(text, sentence.start, sentence.end)
            if letters and (not is_valid or (match.start() < end and start < match.end()))
        ]
        if found:
            self._repairs["spans moved to match their text"] += 1
            left, right = min(found, key=lambda span: abs(span[0] - start))
            whole = [word for word in self._words if word[0] < right and left < word[1]]
            return Span.of(text, whole[0][0], whole[-1][1])
        if start < end:
            self._repairs["spans whose text is not there, kept by their offsets"] += 1
            return Span.of(text, start, end)
        self._repairs["spans with neither offsets nor text to go by, dropped"] += 1
        return None
