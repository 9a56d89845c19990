"""What `teach` tells of its result, on the terminal and in the model card."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from crudeoil_ee.document import Document
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.outputs.printable import printable

_FEW_TRIGGERS, _FEW_LOOK_ALIKES = 50, 3
_PLACES_SHOWN = _WORDS_SHOWN = 10


def type_report(name: str, score: Mapping[str, Any], places: Mapping[str, str]) -> list[str]:
    """`score` is from `cross_validate`. `places` maps its places to the user's own."""
    counts = Counter(score["counts"])
    lines = [f"{name}, by cross-validation over your examples:"]
    for kind in ("triggers", "arguments"):
        marked, found, right = counts[kind], counts[f"{kind}_found"], counts[f"{kind}_right"]
        if marked:
            lines.append(
                f"- {kind}: F1 {2 * right / (marked + found):.2f}. It found {right} of {marked}, "
                f"and gave {found - right} wrong."
            )
    if unseen := counts["unseen"]:
        lines.append(
            f"- It missed {unseen} because the other examples lack the trigger word. The model "
            "itself has every example's word."
        )
    if wrong := list(dict.fromkeys(places[place] for place in score["wrong"])):
        lines.append(f"- It erred on {_listed(wrong)}.")
    if counts["look_alikes"] < _FEW_LOOK_ALIKES:
        lines.append(
            f"- Too few look-alikes ({counts['look_alikes']}) to measure false alarms. Add "
            "unmarked sentences that use the trigger words in another sense."
        )
    if counts["triggers"] < _FEW_TRIGGERS:
        lines.append(f"- {counts['triggers']} events give only a rough score.")
    return lines


def words_report(taught: TaughtType, similar: Iterable[str]) -> list[str]:
    words = [
        f"{lemma} {min(particles, key=len, default='')}".strip()
        for lemma, particles in zip(taught.lemmas, taught.particles, strict=True)
    ]
    lines = [f"- Its triggers are forms of: {', '.join(words)}."]
    if others := ", ".join(islice(similar, _WORDS_SHOWN)):
        lines.append(f"- Add an example of any of these that should trigger too: {others}.")
    return list(map(printable, lines))


def _listed(places: list[str]) -> str:
    by_file: dict[str, list[str]] = {}
    for place in places[:_PLACES_SHOWN]:
        start, _, number = place.rpartition(" ")
        by_file.setdefault(start, []).append(number)
    shown = "; ".join(f"{start} {', '.join(numbers)}" for start, numbers in by_file.items())
    return printable(shown) + f" and {len(places) - _PLACES_SHOWN} more" * (
        len(places) > _PLACES_SHOWN
    )


def old_events_report(
    before: Iterable[Document], after: Iterable[Document], taught: Collection[str], source: str
) -> str:
    """Compares every field of the events whose types the network has itself."""
    old, new = (_old_events(documents, taught) for documents in (before, after))
    return (
        f"The old types, on {source}: of {old.total():,} events, {(old - new).total():,} changed "
        f"or went, and {(new - old).total():,} came."
    )


def _old_events(documents: Iterable[Document], taught: Collection[str]) -> Counter[str]:
    return Counter(
        repr(replace(event, id=""))
        for document in documents
        for event in document.events
        if event.type not in taught
    )
