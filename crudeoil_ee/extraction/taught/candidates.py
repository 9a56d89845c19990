"""The spans that could be arguments of a taught event, and the choice among them."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

import numpy as np

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.text.passage import Mention, Passage, Role

# The type of capitalised words that the network took for no entity.
NAME = "NAME"
NAMED = {"ORGANIZATION", "FACILITY", "PERSON", "LOCATION", "STATE_OR_PROVINCE", NAME}
ARTICLES = {"a", "an", "the", "its", "their", "his", "her", "our"}
FUNCTION_WORDS = ARTICLES | set(
    """this that these those it they he she we i you them who which whom whose what when where while
    after before since as if because although though but and or nor of in on at to for from by with
    into over against between off near under about through during amid than not is are was were be
    been being has have had will would could may might can should must do does did said says say
    told according also""".split()  # noqa: SIM905
)
_SMALL_IN_HEADLINES = {"with", "from", "into", "over", "near", "amid", "than"}
_LIST_WORDS = {",", "and", "or", "&", "the"}


def argument_candidates(passage: Passage, trigger: Mention) -> list[Mention]:
    """Each entity or name, and each other content word, since a new role may take any words."""
    words = passage.words
    entities = [entity for entity in passage.entities if not entity.overlaps(trigger)]
    taken = {at for span in (trigger, *entities) for at in range(span.start, span.end)}
    content = [
        at
        for at, word in enumerate(words)
        if word[0].isalnum() and word.lower() not in FUNCTION_WORDS
    ]
    # In a headline, capitals tell nothing.
    is_cased = any(word.islower() and len(word) > 3 for word in {*words} - _SMALL_IN_HEADLINES)
    others = [
        Mention(at, at + 1, NAME if is_cased and at and words[at][0].isupper() else PHRASE)
        for at in content
        if at not in taken
    ]
    candidates: list[Mention] = []
    for mention in sorted(entities + others, key=lambda mention: mention.start):
        if is_cased and candidates and _goes_on(last := candidates[-1], mention, words):
            is_better = last.label == NAME and mention.label in NAMED
            candidates[-1] = Mention(
                last.start, mention.end, (mention if is_better else last).label
            )
        else:
            candidates.append(mention)
    return candidates


def _goes_on(name: Mention, following: Mention, words: Sequence[str]) -> bool:
    """The network often tags only a part of a company's name: "Tolland" of "Tolland Gas Ltd"."""
    after = words[following.end : following.end + 2]
    is_ticker = len(after) == 2 and after[0] == "." and after[1].isupper()
    return (
        not is_ticker
        and list(words[name.end : following.start]) in ([], ["&"])
        and (words[name.end - 1][0] + words[following.start][0]).isupper()
        and name.label in NAMED - {"PERSON"}
        and following.label in (NAME, "COMMODITY", "ORGANIZATION", "FACILITY")
    )


def decode_roles(
    candidates: Sequence[Mention], chances: np.ndarray, names: Sequence[str]
) -> list[Role]:
    """`chances` has a row a candidate, and a column for "none" and each name. Candidates that touch
    and have the same role are one argument."""
    best = np.where(chances[:, 0] < 0.5, chances[:, 1:].argmax(1) + 1, 0)
    gaps = np.cumsum([0, *(left.end < right.start for left, right in pairwise(candidates))])
    roles = []
    for (label, _), run in groupby(range(len(best)), lambda row: (best[row], gaps[row])):
        if label:
            rows = list(run)
            parts = candidates[rows[0] : rows[-1] + 1]
            # "Tolland Energy" is no commodity, but "about $5 million" is money.
            kind = max(parts, key=lambda part: part.end - part.start).label
            filler = Mention(parts[0].start, parts[-1].end, PHRASE if kind == NAME else kind)
            roles.append(
                Role(filler, names[label - 1], round(float(chances[rows, label].max()), 4))
            )
    return roles


def surest_roles(
    roles: Sequence[Role], fillers: Mapping[str, int], words: Sequence[str]
) -> list[Role]:
    """No more arguments for a role than an example gave it. A list, "Eni and BP", counts as one."""
    lists = [[role] for role in roles[:1]]
    for before, role in pairwise(roles):
        between = words[before.entity.end : role.entity.start]
        if before.label == role.label and _LIST_WORDS.issuperset(between):
            lists[-1].append(role)
        else:
            lists.append([role])
    lists.sort(key=lambda listed: -max(role.confidence or 0 for role in listed))
    kept = [
        role
        for name, most in fillers.items()
        for listed in [listed for listed in lists if listed[0].label == name][:most]
        for role in listed
    ]
    return sorted(kept, key=lambda role: role.entity.start)
