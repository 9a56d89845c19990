"""Carries labels between a document's characters and its passages' words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from crudeoil_ee.document import (
    FACTS,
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
from crudeoil_ee.text.passage import (
    NO_FACT,
    WINDOW_WORDS,
    EventMention,
    Mention,
    Parse,
    Passage,
    Role,
    cut_passages,
)
from crudeoil_ee.text.sentences import find_sentences
from crudeoil_ee.text.words import Offsets, span_of_words


def write_passages(document: Document, passages: Iterable[Passage]) -> None:
    """Adds what was found in the passages, which come in reading order, to the document."""
    text, entities, events = document.text, document.entities, document.events
    sentence = Span(0, 0, "")
    for passage in passages:
        for mention in passage.entities:
            start, end, words = span_of_words(text, passage.offsets, mention.start, mention.end)
            # The window before may have answered for a mention that runs into this one's core.
            if mention.start in passage.core and not (entities and start < entities[-1].end):
                entities.append(Entity(start, end, words, mention.label, mention.confidence))
        if passage.events and passage.sentence != (sentence.start, sentence.end):
            sentence = Span.of(text, *passage.sentence)
        covered = events[-1].trigger.end if events else 0
        ids = {}
        for index, event in enumerate(passage.events):
            first = event.trigger.start
            if first in passage.core and passage.offsets[first][0] >= covered:
                ids[index] = f"e{len(events) + 1}"
                events.append(_event(ids[index], text, sentence, passage, event))
        for cause, effect, confidence in passage.links:
            if cause in ids and effect in ids:
                document.links.append(Link(ids[cause], ids[effect], confidence))


def _event(id: str, text: str, sentence: Span, passage: Passage, event: EventMention) -> Event:
    trigger, properties = event.trigger, event.properties
    return Event(
        id,
        trigger.label,
        Span(*span_of_words(text, passage.offsets, trigger.start, trigger.end)),
        sentence,
        [
            Argument(
                *span_of_words(text, passage.offsets, role.entity.start, role.entity.end),
                role.entity.label,
                role.label,
                role.confidence,
            )
            for role in event.roles
        ],
        properties.get("polarity"),
        properties.get("modality"),
        properties.get("intensity"),
        event.confidence,
        {
            name: Span(*span_of_words(text, passage.offsets, *cue))
            for name, cue in event.cues.items()
        },
        **_fact_values(event),
        origins={name: Span.of(text, *span) for name, span in event.origins.items()},
    )


def _fact_values(event: EventMention) -> dict[str, Any]:
    values: dict[str, Any] = {k: label for k, label in event.facts.items() if label != NO_FACT}
    if "settlement" in event.facts:
        values["settlement"] = "settlement" in values
    return values


def _fact_labels(event: Event) -> dict[str, str]:
    if not event.measure:
        return {}
    values = {name: getattr(event, name) for name in FACTS}
    return {name: "yes" if value is True else value or NO_FACT for name, value in values.items()}


def labelled_passages(
    document: Document, window: int = WINDOW_WORDS, *, merge_events: bool = True
) -> Iterator[Passage]:
    """The document's passages with its labels, widened to whole words. Tags hold one event a
    trigger, so by default events that share a trigger and a type become one."""
    sentences = document.sentences or [Sentence(*span) for span in find_sentences(document.text)]
    for sentence in sentences:
        for passage in cut_passages(document.text, (sentence.start, sentence.end), window):
            passage.layers = document.layers
            _label(passage, document, merge_events)
            if sentence.tokens:
                passage.parse = align_parse(passage.offsets, sentence.tokens)
            yield passage


def _label(passage: Passage, document: Document, merge_events: bool) -> None:
    left, right = passage.offsets[0][0], passage.offsets[-1][1]

    def mention(span: Span, label: str) -> Mention | None:
        if span.end <= left or right <= span.start:
            return None
        words = passage.words_of(span.start, span.end)
        return Mention(words.start, words.stop, label) if words.start < words.stop else None

    entities: dict[tuple[int, int], Mention] = {}

    def entity(span: Entity | Argument) -> Mention | None:
        found = mention(span, span.type)
        return found and entities.setdefault((found.start, found.end), found)

    for item in document.entities:
        entity(item)
    positions: dict[tuple[int, int, str], int] = {}
    position_of_id = {}
    for event in sorted(document.events, key=lambda event: event.trigger.start):
        if (trigger := mention(event.trigger, event.type)) is None:
            continue
        key = (trigger.start, trigger.end, trigger.label)
        if key not in positions or not merge_events:
            positions[key] = len(passage.events)
            known = {name: label for name in PROPERTIES if (label := getattr(event, name))}
            passage.events.append(
                EventMention(trigger, properties=known, facts=_fact_labels(event))
            )
        position_of_id[event.id] = positions[key]
        target = passage.events[positions[key]]
        for argument in event.arguments:
            if (filler := entity(argument)) and Role(filler, argument.role) not in target.roles:
                target.roles.append(Role(filler, argument.role))
        for name, span in event.cues.items():
            if cue := mention(span, name):
                target.cues[name] = (cue.start, cue.end)
    passage.entities = [entities[key] for key in sorted(entities)]
    for link in document.links:
        if link.cause in position_of_id and link.effect in position_of_id:
            passage.links.append((position_of_id[link.cause], position_of_id[link.effect], None))


def align_parse(offsets: Sequence[Offsets], tokens: Sequence[Token]) -> Parse:
    """A parser's tree over its own tokens, as a tree over our words.

    A word stands for the token that it starts in. Where a token is several words ("7-month"), the
    first takes its place in the tree and the rest hang from that one.
    """
    starts = [token.start for token in tokens]
    token_of = [max(0, bisect_right(starts, start) - 1) for start, _ in offsets]
    first_word: dict[int, int] = {}
    for word, token_index in enumerate(token_of):
        first_word.setdefault(token_index, word)
    parse = Parse([tokens[index].pos for index in token_of], [], [])
    root = None
    for word, token_index in enumerate(token_of):
        head, relation = tokens[token_index].head, tokens[token_index].relation
        while head != -1 and head not in first_word:
            head = tokens[head].head
        if first_word[token_index] != word:
            head, relation = first_word[token_index], "goeswith"
        elif head != -1:
            head = first_word[head]
        elif root is None:
            root, relation = word, "root"
        else:
            head, relation = root, "dep"
        parse.heads.append(head)
        parse.relations.append(relation)
    return parse
