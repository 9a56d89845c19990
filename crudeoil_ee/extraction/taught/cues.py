"""Describes how a candidate stands to a trigger, in place of a parse. A cue is a short text, such
as "passive, after, lead by", so its weight holds for any network."""

from collections.abc import Iterator, Sequence

from crudeoil_ee.corpora.markup import PHRASE
from crudeoil_ee.extraction.taught.candidates import ARTICLES, FUNCTION_WORDS, NAMED
from crudeoil_ee.extraction.taught.inflection import is_past
from crudeoil_ee.text.passage import Mention
from crudeoil_ee.text.pieces import plain_word

_WORD, _TRIGGER, _EDGE = "<word>", "<trigger>", "<edge>"
_INSIDE_A_PHRASE = {_WORD, "-", "'s", *ARTICLES}
_BE = {"is", "are", "was", "were", "be", "been", "being"}
_BEFORE_A_VERB = {"to", "will", "would", "could", "may", "might", "can", "should", "must", "not"}
_CLAUSE_STARTS = {
    *("who", "which", "that", "when", "where", "while", "after", "before", "since", "as", "if"),
    *("because", "although", "though", "but", "said", "says", "say", "told", "according"),
    *';:"',
}
_KINDS = {
    PHRASE: "word",
    **dict.fromkeys((*NAMED, "COUNTRY", "GROUP"), "name"),
    **dict.fromkeys(("MONEY", "QUANTITY", "PRODUCTION_UNIT", "PRICE_UNIT"), "amount"),
}
_MARGIN = 3


def candidate_cues(
    texts: Sequence[str], trigger: Mention, candidates: Sequence[Mention]
) -> Iterator[list[str]]:
    """A list for each candidate."""
    # With a margin at the end, the places just before the first word are at its edge too.
    words = [plain_word(text).lower() for text in texts] + [_EDGE] * _MARGIN
    marks = [_WORD if w[:1].isalnum() and w not in FUNCTION_WORDS else w for w in words]
    form = _form(words[trigger.start], marks, trigger)
    marks[trigger.start : trigger.end] = [_TRIGGER] * (trigger.end - trigger.start)
    kinds = [_KINDS.get(candidate.label, "other") for candidate in candidates]
    first_after = sum(candidate.start < trigger.start for candidate in candidates)
    seen: set[str] = set()
    for row, (candidate, kind) in enumerate(zip(candidates, kinds, strict=True)):
        start, end, label = candidate.start, candidate.end, candidate.label
        if row < first_after:
            side, between, rivals = (
                "before",
                marks[end : trigger.start],
                kinds[row + 1 : first_after],
            )
        else:
            side, between, rivals = "after", marks[trigger.end : start], kinds[first_after:row]
        path = [mark for mark in between if mark not in _INSIDE_A_PHRASE and mark != "."]
        # What opens and closes the phrase that it is in.
        lead = next(m for m in (*marks[:start][::-1], _EDGE) if m not in _INSIDE_A_PHRASE)
        rest, tail = next((n, m) for n, m in enumerate(marks[end:]) if m not in (_WORD, "-"))
        following = next(
            (one.label for one in candidates[row + 1 : row + 2] if one.start == end), ""
        )
        standing = [
            f"{kind} distance {len(between).bit_length()}",
            f"{kind} rivals {min(2, rivals.count(kind))}",
            f"{kind} first {kind not in seen}",
            f"lead {lead}",
            f"tail {tail}",
            kind,
        ]
        sided = [
            *standing,
            f"type {label}",
            f"{kind} clauses {min(2, sum(mark in _CLAUSE_STARTS for mark in between))}",
            f"{kind} rest {min(3, rest)}",
            f"{kind} lead {lead} tail {tail}",
            f"commas {min(3, between.count(','))}",
            f"steps {min(5, len(path))}",
            f"path {' '.join(path) if len(path) < 4 else 'long'}",
            f"trigger follows {marks[trigger.start - 1]}",
            f"trigger precedes {marks[trigger.end]}",
            *(f"nearest {mark}" for mark in (path[-1:] if side == "before" else path[:1])),
            *(f"over {mark}" for mark in sorted(set(path))),
        ]
        if row and lead in ("and", ","):
            sided.append(f"listed by {lead} {candidates[row - 1].label == label}")
        yield [
            f"type {label}",
            f"head {words[end - 1]}",
            f"follows {words[start - 1]}",
            f"precedes {words[end]}",
            f"{kind} precedes {marks[end]}",
            f"{kind} touches {following}",
            f"{kind} ends {words[end - 1][-2:]}",
            f"{kind} lead {lead}",
            f"{label} lead {lead}",
            f"bracketed {marks[:start].count('(') > marks[:start].count(')')}",
            *(f"{side}, {cue}" for cue in sided),
            *(f"{form}, {side}, {cue}" for cue in standing),
        ]
        # A dateline or an owner is not the sentence's subject.
        if words[end] not in ("(", ")", ",", "'s"):
            seen.add(kind)


def _form(word: str, marks: Sequence[str], trigger: Mention) -> str:
    """ "Bought by" and "purchase of" put their parties on other sides than "buys" does."""
    before = [marks[trigger.start - back] for back in range(1, _MARGIN + 1)]
    after = marks[trigger.end]
    if is_past(word):
        if _BE.intersection(before) or after == "by":
            return "passive"
        is_reduced = before[0] in (",", "(") or after in ("in", "to", "on", "for", "at")
        return "participle" if is_reduced else "past"
    if word.endswith("ing"):
        return "gerund"
    if before[0] in _BEFORE_A_VERB or after in ARTICLES:
        return "verb"
    is_noun = after in ("of", "by", "into", ".", ",") or {*ARTICLES, "'s", "of"} & {*before}
    return "noun" if is_noun else "bare"
