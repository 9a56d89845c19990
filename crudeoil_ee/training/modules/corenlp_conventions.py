"""Makes a parse by today's English treebanks look like the corpus's.

CrudeOilNews was parsed by CoreNLP with Universal Dependencies 1, and Stanza follows version 2. A
model that learnt on the first would meet unknown labels and other paths between the same words.
"""

import re
from collections.abc import Sequence

from crudeoil_ee.text.passage import Parse

# The Penn Treebank's tokens: "long-term" and "USD84.56" are one each, and "didn't" is two.
TOKEN = re.compile(
    r"""\w+?(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b
    | (?:[a-z]\.){2,}
    | \w+(?:(?:[-./&]|(?<=\d)[,:](?=\d))\w+)*
    | \S""",
    re.IGNORECASE | re.VERBOSE,
)

_TAGS = {"HYPH": ":", "NFP": "SYM", "ADD": "NN", "AFX": "JJ", "GW": "NN", "XX": "NN"}
_TAGS_OF_WORDS = {"to": "TO", **dict.fromkeys("-–—;:/", ":")}
_RELATIONS = {
    "obj": "dobj",
    "obl": "nmod",
    "obl:tmod": "nmod:tmod",
    "obl:npmod": "nmod:npmod",
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "nmod:desc": "compound",
    "flat": "compound",
    "fixed": "mwe",
    **dict.fromkeys(("discourse", "dislocated", "list", "orphan", "reparandum", "vocative"), "dep"),
}
_KEPT_SUBTYPES = {"acl:relcl", "compound:prt", "nmod:npmod", "nmod:poss", "nmod:tmod"}
_NEGATIONS = {"not", "n't", "n’t", "never", "no"}
_SET_OFF_BY_COMMAS = {"conj", "appos", "advcl", "acl:relcl", "parataxis"}


def as_corenlp(words: Sequence[str], parse: Parse) -> Parse:
    words = [word.lower() for word in words]
    tags = [
        _TAGS_OF_WORDS.get(word) or _TAGS.get(tag, tag)
        for word, tag in zip(words, parse.pos, strict=True)
    ]
    parse = Parse(tags, list(parse.heads), list(parse.relations))
    for word in range(len(words)):
        _choose_other_head(parse, word)
    lifted = [word for word in range(len(words)) if _hangs_one_higher(parse, words, word)]
    heads, relations = list(parse.heads), [_relation(parse, words, i) for i in range(len(words))]
    for word in lifted:
        heads[word] = parse.heads[parse.heads[word]]
        if tags[word].startswith("W"):
            relations[word] = "ref"
    return Parse(tags, heads, relations)


def _dependents(parse: Parse, word: int) -> list[int]:
    return [other for other, head in enumerate(parse.heads) if head == word]


def _choose_other_head(parse: Parse, word: int) -> None:
    """A name is headed by its last word, not its first, and "$50" by the number, not the sign."""
    dependents = _dependents(parse, word)
    if names := [other for other in dependents if parse.relations[other].startswith("flat")]:
        heir, relation = names[-1], "compound"
    elif (
        parse.pos[word] == "$" and word + 1 in dependents and parse.relations[word + 1] == "nummod"
    ):
        heir, relation = word + 1, "dep"
    else:
        return
    for other in dependents:
        parse.heads[other] = heir
        if other in names:
            parse.relations[other] = "compound"
    parse.heads[heir], parse.relations[heir] = parse.heads[word], parse.relations[word]
    parse.heads[word], parse.relations[word] = heir, relation


def _hangs_one_higher(parse: Parse, words: Sequence[str], word: int) -> bool:
    """A conjunction hangs from the first conjunct, not the one that follows it. The commas round
    a clause hang from what the clause does, and so does its relative pronoun."""
    head, relation = parse.heads[word], parse.relations[word]
    if head == -1 or parse.heads[head] == -1:
        return False
    if relation == "cc":
        return parse.relations[head] == "conj"
    if words[word] in (",", ";"):
        phrase = [head, *_dependents(parse, head)]
        return parse.relations[head] in _SET_OFF_BY_COMMAS and word in (min(phrase), max(phrase))
    return parse.pos[word] in ("WDT", "WP") and parse.relations[head] == "acl:relcl"


def _relation(parse: Parse, words: Sequence[str], word: int) -> str:
    relation, head_tag = parse.relations[word], parse.pos[parse.heads[word]]
    kind, _, subtype = relation.partition(":")
    if words[word] in _NEGATIONS and relation in ("advmod", "det"):
        return "neg"
    if subtype in ("unmarked", "npmod") and head_tag in ("CD", "$"):
        return "dep"  # "$50 a barrel"
    if subtype == "unmarked":
        # One label now covers both "2% higher" and "fell last week".
        return "nmod:npmod" if head_tag.startswith(("RB", "JJ", "IN")) else "nmod:tmod"
    if relation in _KEPT_SUBTYPES:
        return relation
    return _RELATIONS.get(relation) or _RELATIONS.get(kind, kind)
