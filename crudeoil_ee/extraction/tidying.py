"""Makes a sentence's events one to a fact, once their facts are known."""

import re
from dataclasses import replace
from itertools import pairwise

from crudeoil_ee.event_types import INCIDENTS, MOVEMENTS, NUMERIC_ROLES
from crudeoil_ee.text.passage import NO_FACT, EventMention, Mention, Passage, Role
from crudeoil_ee.values.names import Name, Names

_SUBJECT_ROLES = {"commodity": "ITEM", "country": "SUPPLIER_CONSUMER"}
_BEFORE_A_PARTNER = {"exports": "to", "imports": "from"}
# The network is too sure of its arguments. Chosen on dev.
_SURE_FIGURE = 0.7
_AND_GAS = re.compile("(and|&) (natural )?gas", re.IGNORECASE)


def one_event_a_fact(passage: Passage, names: Names) -> None:
    _share_verbs(passage)
    for event in passage.events:
        if event.facts and not event.is_taught:
            event.roles = [role for role in event.roles if not _is_unsure_figure(role, event)]
        if _counts_all_rigs(passage, event):
            event.facts["commodity"] = NO_FACT
            del event.origins["commodity"]
    for index in reversed(range(len(passage.events))):
        if _repeats_an_incident(passage.events[index], passage.events):
            passage.replace_event(index, [])
        else:
            _split(passage, index, names)
    if levels := _second_levels(passage):
        passage.add_events(levels)


def _is_unsure_figure(role: Role, event: EventMention) -> bool:
    """A figure that is itself the trigger stays, as the event would be empty without it."""
    is_figure = role.label in ("DIFFERENCE", "FINAL_VALUE") and not role.entity.overlaps(
        event.trigger
    )
    return is_figure and (role.confidence or 1) < _SURE_FIGURE


def _counts_all_rigs(passage: Passage, event: EventMention) -> bool:
    """ "Oil and gas rigs" are a total, which belongs to neither commodity."""
    origin = event.origins.get("commodity")
    if event.facts.get("measure") != "rigs" or not origin or origin[0] < passage.offsets[0][0]:
        return False
    after = passage.words[passage.words_of(*origin).stop :][:3]
    return bool(_AND_GAS.match(" ".join(after)))


def _second_levels(passage: Passage) -> list[EventMention]:
    """A row has one level, so in "hit $80, and was last at $79" the second needs its own event."""
    levels: list[EventMention] = []
    for event in passage.events:
        reached = [role for role in event.roles if role.label == "FINAL_VALUE"]
        if len(reached) < 2 or event.is_taught or event.facts.get("measure", "other") == "other":
            continue
        others = [other for other in (*passage.events, *levels) if other is not event]
        for role in reached[1:]:
            amount, confidence = role.entity, role.confidence or 1
            is_taken = event.trigger.overlaps(amount) or any(
                other.trigger.overlaps(amount) or any(r.entity is amount for r in other.roles)
                for other in others
            )
            if not is_taken:
                chance = round(confidence * (event.trigger.confidence or 1), 4)
                trigger = Mention(amount.start, amount.end, "LEVEL", chance)
                roles = [r for r in event.roles if r is role or r.label not in NUMERIC_ROLES]
                levels.append(replace(event, trigger=trigger, roles=roles))
    return levels


def _split(passage: Passage, index: int, names: Names) -> None:
    """ "Gasoline and diesel stocks fell" is two events. A figure has only one subject."""
    event = passage.events[index]
    if event.facts.get("measure") in (None, "other", "spread") or any(
        role.label in NUMERIC_ROLES for role in event.roles
    ):
        return
    for name, label in _SUBJECT_ROLES.items():
        listed = [role for role in event.roles if role.label == label]
        if len(listed) < 2 or not _is_list(passage, [role.entity for role in listed]):
            continue
        if name == "country" and _has_partners(passage, event, listed):
            continue
        subjects: dict[str, tuple[Role, Name]] = {}
        for role in listed:
            for found in names.between(name, *passage.span_of(role.entity))[:1]:
                subjects.setdefault(found.id, (role, found))
        if len(subjects) > 1 and event.facts[name] in subjects:
            copies = [
                replace(
                    event,
                    roles=[role for role in event.roles if role is own or role not in listed],
                    facts=event.facts | {name: found.id},
                    origins=event.origins | {name: (found.start, found.end)},
                )
                for own, found in subjects.values()
            ]
            passage.replace_event(index, copies)
            return


def _share_verbs(passage: Passage) -> None:
    """In "cut May by 70 and June by 210", the move on the bare number goes the way of the verb."""
    moves = [
        event.trigger
        for event in passage.events
        if event.facts and MOVEMENTS.get(event.trigger.label)
    ]
    for verb, move in pairwise(moves):
        if passage.words[move.start][0].isdigit():
            move.label = verb.label


def _repeats_an_incident(event: EventMention, events: list[EventMention]) -> bool:
    """ "Knocked" and "offline" are one outage, which the surer word keeps."""

    def told(event: EventMention) -> tuple[object, ...]:
        roles = [
            (r.entity.start, r.label) for r in event.roles if r.label in ("FACILITY", "VOLUME")
        ]
        return event.trigger.label, event.facts.get("country"), event.facts.get("status"), roles

    return (
        event.trigger.label in INCIDENTS
        and bool(event.facts)
        and any(
            (other.trigger.confidence or 0) > (event.trigger.confidence or 0)
            and told(other) == told(event)
            for other in events
        )
    )


def _is_list(passage: Passage, mentions: list[Mention]) -> bool:
    between = passage.words[mentions[-2].end : mentions[-1].start]
    return len(between) <= 3 and any(word.lower() in ("and", ",", "&") for word in between)


def _has_partners(passage: Passage, event: EventMention, listed: list[Role]) -> bool:
    """In "Iran's exports to Japan and India fell", neither buyer is the exporter."""
    words = passage.words[max(0, listed[0].entity.start - 2) : listed[-1].entity.start]
    return _BEFORE_A_PARTNER.get(event.facts["measure"]) in words
