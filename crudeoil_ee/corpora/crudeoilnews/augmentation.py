"""Data augmentation by rule: a sentence negated, hedged, restated, or in a trader's shorthand.

The corpus has 90 negated training events, few of them a plain "did not". These sentences are
model-labelled, and for training only.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from random import Random

from crudeoil_ee.text.passage import EventMention, Mention, Passage, Role

# (words before the verb, polarity, modality). A star marks a cue.
_PAST = [
    ("did not*", "NEGATIVE", "ASSERTED"),
    ("did not*", "NEGATIVE", "ASSERTED"),
    ("didn* '* t*", "NEGATIVE", "ASSERTED"),
    ("failed* to", "NEGATIVE", "ASSERTED"),
    ("has* yet* to", "NEGATIVE", "ASSERTED"),
    ("did", "POSITIVE", "ASSERTED"),
    ("managed to", "POSITIVE", "ASSERTED"),
]
_FUTURE = [
    ("will not*", "NEGATIVE", "OTHER"),
    ("won* '* t*", "NEGATIVE", "OTHER"),
    ("may not*", "NEGATIVE", "OTHER"),
    ("is unlikely* to", "NEGATIVE", "OTHER"),
    ("may*", "POSITIVE", "OTHER"),
    ("might*", "POSITIVE", "OTHER"),
    ("could*", "POSITIVE", "OTHER"),
    ("is expected* to", "POSITIVE", "OTHER"),
    ("is forecast* to", "POSITIVE", "OTHER"),
    ("is set* to", "POSITIVE", "OTHER"),
    ("will* probably*", "POSITIVE", "OTHER"),
]
_AGENT = [
    ("refused* to", "NEGATIVE", "ASSERTED"),
    ("declined* to", "NEGATIVE", "ASSERTED"),
    ("decided not* to", "NEGATIVE", "ASSERTED"),
    ("resisted* pressure to", "NEGATIVE", "ASSERTED"),
    ("rejected* a proposal to", "NEGATIVE", "ASSERTED"),
    ("ruled* out* any move to", "NEGATIVE", "ASSERTED"),
    ("dropped* plans to", "NEGATIVE", "ASSERTED"),
    ("has no* plans to", "NEGATIVE", "OTHER"),
    ("plans* to", "POSITIVE", "OTHER"),
    ("threatened* to", "POSITIVE", "OTHER"),
]
_PLURAL = {"is": "are", "has": "have", "plans": "plan"}
_PERFECT = ["not*", "not* yet", "never*"]
_AMOUNT_ROLES = {"by": "DIFFERENCE", "to": "FINAL_VALUE", "from": "INITIAL_VALUE"}
_SHORTHAND = {
    "barrels per day": ["bpd", "b / d", "bbl / d"],
    "barrels a day": ["bpd", "b / d"],
    "million barrels per day": ["mb / d", "mln bpd", "m bpd", "mbpd"],
    "million bpd": ["mb / d", "mln bpd", "m b / d"],
    "million barrels": ["mln barrels", "m barrels", "million bbl", "mn bbl", "MMbbl"],
    "a barrel": ["/ bbl", "per bbl", "/ b", "/ barrel"],
    "per barrel": ["/ bbl", "/ b"],
    "percent": ["pct", "per cent"],
    "%": ["pct", "per cent", "percent"],
}


def augment(passage: Passage, lemmas: dict[str, str], random: Random) -> Iterator[Passage]:
    """`lemmas` gives the base form of each verb in lower case."""
    candidates = [i for i, event in enumerate(passage.events) if _is_plain_verb(passage, event)]
    if candidates and (changed := _recast(passage, random.choice(candidates), lemmas, random)):
        yield _abbreviate(changed, random) or changed
    if restated := _restate(passage, random):
        yield _abbreviate(restated, random) or restated
    if shortened := _abbreviate(passage, random):
        yield shortened


def _is_plain_verb(passage: Passage, event: EventMention) -> bool:
    """An asserted verb whose negation could not reach another event: in "fell to a low", the low
    would no longer be a fact either."""
    at, parse = event.trigger.start, passage.parse
    unmarked = {"polarity": "POSITIVE", "modality": "ASSERTED", "intensity": "NEUTRAL"}
    if parse is None or event.properties != unmarked or at == 0:
        return False
    if parse.relations[at] not in ("root", "ccomp", "advcl", "parataxis"):
        return False
    for other in passage.events:
        word = other.trigger.start
        is_direct = parse.heads[word] == at and parse.relations[word] not in ("advcl", "nsubj")
        if other is not event and (is_direct or 0 < word - at <= 7):
            return False
    return parse.pos[at - 1] not in ("RB", "CC", "TO", "MD")


def _recast(passage: Passage, index: int, lemmas: dict[str, str], random: Random) -> Passage | None:
    assert passage.parse
    at = passage.events[index].trigger.start
    verb, pos = passage.words[at], passage.parse.pos[at]
    if passage.words[at - 1] in ("has", "have", "had"):
        before, polarity, modality = random.choice(_PERFECT), "NEGATIVE", "ASSERTED"
    elif pos in ("VBD", "VBZ", "VBP") and verb.lower() in lemmas:
        is_act = passage.events[index].trigger.label.startswith("CAUSE_")
        before, polarity, modality = random.choice(_PAST * 2 + _FUTURE + _AGENT * 2 * is_act)
        verb = lemmas[verb.lower()]
        if passage.parse.pos[at - 1] == "NNS":
            before = re.sub(r"^(is|has|plans)\b", lambda m: _PLURAL[m[0]], before)
    else:
        return None
    marked = before.split()
    changed = _splice(passage, at, at, [word.rstrip("*") for word in marked])
    changed.words[at + len(marked)] = verb
    event = changed.events[index]
    event.properties.update(polarity=polarity, modality=modality)
    if cue := [at + i for i, word in enumerate(marked) if word.endswith("*")]:
        event.cues["polarity" if polarity == "NEGATIVE" else "modality"] = (cue[0], cue[-1] + 1)
    return changed


def _restate(passage: Passage, random: Random) -> Passage | None:
    """Turns "cut by" into "cut to" and back, or adds a "from": one word decides whether an amount
    is the change or a level."""
    for index, event in enumerate(passage.events):
        amounts = [
            at for at, role in enumerate(event.roles) if role.label in _AMOUNT_ROLES.values()
        ]
        if len(amounts) != 1 or "MOVEMENT" not in event.trigger.label:
            continue
        entity = event.roles[amounts[0]].entity
        before = entity.start - 1
        if before < 0 or passage.words[before] not in ("by", "to") or entity.label == "PERCENT":
            continue
        if random.random() < 0.6:
            word = "to" if passage.words[before] == "by" else "by"
            changed = _splice(passage, before, entity.start, [word])
            changed.events[index].roles[amounts[0]].label = _AMOUNT_ROLES[word]
            return changed
        words = passage.words[entity.start : entity.end]
        other = [re.sub(r"^\d", lambda _: str(random.randint(1, 9)), word) for word in words]
        changed = _splice(passage, before, entity.start, ["from", *other, "to"])
        initial = Mention(entity.start, entity.end, entity.label)
        changed.entities = sorted([*changed.entities, initial], key=lambda mention: mention.start)
        changed.events[index].roles[amounts[0]].label = _AMOUNT_ROLES["to"]
        changed.events[index].roles.append(Role(initial, _AMOUNT_ROLES["from"]))
        return changed
    return None


def _abbreviate(passage: Passage, random: Random) -> Passage | None:
    changed = None
    for entity in reversed(passage.entities):
        words = passage.words[entity.start : entity.end]
        endings = (" ".join(words[start:]) for start in range(1, len(words)))
        if ending := next((e for e in endings if e in _SHORTHAND), None):
            short = random.choice(_SHORTHAND[ending]).split()
            start = entity.end - len(ending.split())
            changed = _splice(changed or passage, start, entity.end, short)
    return changed


def _splice(passage: Passage, start: int, end: int, words: list[str]) -> Passage:
    """A copy with `words` in place of those from `start` to `end`. It has no parse, and its new
    words have empty offsets: it is no longer anybody's text."""
    result = deepcopy(passage)
    shift, place = len(words) - (end - start), passage.offsets[start][0]
    result.words[start:end] = words
    result.offsets[start:end] = [(place, place)] * len(words)
    result.core, result.parse = range(len(result.words)), None

    def moved(first: int, past: int) -> tuple[int, int]:
        return first + shift * (first >= end), past + shift * (past > start)

    for mention in (*result.entities, *(event.trigger for event in result.events)):
        mention.start, mention.end = moved(mention.start, mention.end)
    for event in result.events:
        event.cues = {name: moved(*cue) for name, cue in event.cues.items()}
    return result
