"""The score of the CCKS-2020 event extraction task, and a strict one beside it.

docs/data.md gives the formula. It barely punishes extra arguments, which the strict score does.
"""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError


class _Mention(NamedTuple):
    role: str
    word: str
    span: tuple[int, ...]


class _Event(NamedTuple):
    type: str
    mentions: list[_Mention]


def ccks_scores(gold_path: Path, predicted_path: Path) -> dict[str, float]:
    """Each file is in FewFC's format or in that of `extract`. Sentences are paired by id, and one
    that has no line among the predictions has no predicted events."""
    gold, predicted = _read(gold_path), _read(predicted_path)
    if not any(gold.values()):
        raise UserError(f"{gold_path} has no events to compare with")
    if unknown := [id for id in predicted if id not in gold]:
        raise UserError(
            f"{len(unknown)} of the {len(predicted)} ids in {predicted_path} are not in "
            f"{gold_path}, such as {unknown[0]!r}"
        )
    return _scores(gold, predicted)


def ccks_document_scores(
    gold: Iterable[Document], predicted: Iterable[Document]
) -> dict[str, float]:
    """The same, for documents in the same order."""
    truth, guess = (
        {str(at): list(map(_event, d.to_dict()["events"])) for at, d in enumerate(side)}
        for side in (gold, predicted)
    )
    return _scores(truth, guess)


def _scores(gold: dict[str, list[_Event]], predicted: dict[str, list[_Event]]) -> dict[str, float]:
    credit = sum(_credit(events, predicted.get(id, [])) for id, events in gold.items())
    in_gold, in_predicted = (sum(map(len, side.values())) for side in (gold, predicted))
    truth, guess = (
        {(id, e.type, m.role, m.span) for id in side for e in side[id] for m in e.mentions}
        for side in (gold, predicted)
    )
    return {
        "precision": credit / (in_predicted or 1),
        "recall": credit / in_gold,
        "f1": 2 * credit / (in_predicted + in_gold),
        "strict_f1": 2 * len(truth & guess) / (len(truth) + len(guess)),
    }


def _credit(gold: Iterable[_Event], predicted: Sequence[_Event]) -> float:
    """The sentence's true positives: each gold event earns the share of its mentions that the
    closest unused prediction has."""
    unused, credit = list(predicted), 0.0
    for truth in gold:
        if candidates := [guess for guess in unused if guess.type == truth.type]:
            size = len(truth.mentions)
            closeness = [2 * _matched(truth, c) / (size + len(c.mentions)) for c in candidates]
            best = candidates[closeness.index(max(closeness))]
            unused.remove(best)
            credit += _matched(truth, best) / size
    return credit


def _matched(truth: _Event, guess: _Event) -> int:
    """As in the task's scorer, only the first remaining mention of a role is ever compared."""
    remaining = list(guess.mentions)
    for mention in truth.mentions:
        first = next((other for other in remaining if other.role == mention.role), None)
        if first and first.word == mention.word:
            remaining.remove(first)
    return len(guess.mentions) - len(remaining)


def _read(path: Path) -> dict[str, list[_Event]]:
    sentences: dict[str, list[_Event]] = {}
    lines = Path(path).read_bytes().removeprefix(BOM_UTF8).splitlines()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            id, events = str(record["id"]), list(map(_event, record["events"]))
        except (ValueError, LookupError, TypeError) as error:
            raise UserError(f"{path}, line {number}: not a FewFC sentence ({error!r})") from error
        if id in sentences:
            raise UserError(f"{path}, line {number}: the id {id!r} is on an earlier line too")
        sentences[id] = events
    return sentences


def _event(item: dict[str, Any]) -> _Event:
    if "trigger" in item:
        spans = [{**item["trigger"], "role": "trigger"}, *item["arguments"]]
        mentions = [_Mention(s["role"], s["text"], (s["start"], s["end"])) for s in spans]
    else:
        mentions = [
            _Mention(str(m["role"]), m["word"], tuple(map(int, m["span"])))
            for m in item["mentions"]
        ]
    if not mentions:
        raise ValueError("an event has no mentions")
    return _Event(str(item["type"]), mentions)
