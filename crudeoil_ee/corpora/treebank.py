"""Undoes CoreNLP's preprocessing: Penn Treebank tokens, and the enhanced dependency graph."""

import re
from collections import Counter
from collections.abc import Sequence

from crudeoil_ee.text.words import Offsets

_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "`": "'",
}
_UNESCAPED = {text: escape for escape, text in _ESCAPES.items() if escape.endswith("B-")}
_UNESCAPED |= {"“": "``", "”": "''", "‘": "`"}
_JOINS_LEFT = re.compile(r"[,.;:!?%/']+|-R.B-|n't|'(?:s|re|ll|ve|d|m)", re.IGNORECASE)
_JOINS_RIGHT = re.compile(r"[A-Z]{0,2}\$|[€£¥#/]|``?|-L.B-")
_EDGE = re.compile(r"(.+)/dep=(-?\d+)/gov=(-?\d+)")
_KEPT_SUBTYPES = {"nmod:poss", "nmod:tmod", "nmod:npmod", "acl:relcl", "compound:prt"}


def detokenise(tokens: Sequence[str], *, final_stop: bool = True) -> tuple[str, list[Offsets]]:
    """Natural text, and each token's place in it. A token that the tokeniser added is empty."""
    text, offsets, previous = "", [], ""
    for index, token in enumerate(tokens):
        word = _ESCAPES.get(token, token).replace("\xa0", " ")
        # CoreNLP repeats the stop of a closing "U.S.".
        if token == "." and (text.endswith(".") or (index == len(tokens) - 1 and not final_stop)):
            word = ""
        joined = (
            _JOINS_LEFT.fullmatch(token)
            or _JOINS_RIGHT.fullmatch(previous)
            or (previous[-1:].isdigit() and re.match(r"[.,]\d", token))  # USD84 .56
            or (token == "+" and previous.isupper())  # OPEC +
        )
        if text and not joined:
            text += " "
        offsets.append((len(text), len(text) + len(word)))
        text += word
        previous = token
    return text, offsets


def join_words(words: Sequence[str]) -> tuple[str, list[Offsets]]:
    """`detokenise`, for corpora that leave some brackets and quotes unescaped."""
    tokens, is_quoting = [], False
    for word in words:
        if word == '"':
            word = "''" if is_quoting else "``"
        elif word.startswith(("’", "n’")):
            word = word.replace("’", "'")
        tokens.append(_UNESCAPED.get(word, word))
        if tokens[-1] in ("``", "''"):
            is_quoting = tokens[-1] == "``"
        elif word.count('"') % 2:
            is_quoting = not is_quoting
    return detokenise(tokens)


def graph_to_tree(edges: Sequence[str], size: int, repairs: Counter[str]) -> list[tuple[int, str]]:
    """One (head, relation) a token, with one root and no cycle."""
    choices: list[list[tuple[int, str]]] = [[] for _ in range(size)]
    for edge in edges:
        match = _EDGE.fullmatch(edge)
        if match and 0 <= int(match[2]) < size and -1 <= int(match[3]) < size:
            choices[int(match[2])].append((int(match[3]), match[1]))
        else:
            repairs["parse edges that point outside their sentence, dropped"] += 1
    repairs["tokens with several heads, given one"] += sum(len(c) > 1 for c in choices)
    for token, heads in enumerate(choices):
        # Enhancement copies a head onto each conjunct, and a subject onto each controlled verb.
        heads.sort(key=lambda h: (not h[1].startswith("conj"), "xsubj" in h[1], abs(h[0] - token)))

    root = next((i for i, heads in enumerate(choices) if any(h == -1 for h, _ in heads)), 0)
    tree = {root: (-1, "root")}
    while len(tree) < size:
        loose = [token for token in range(size) if token not in tree]
        ready = [(t, choices[t][0]) for t in loose if choices[t] and choices[t][0][0] in tree]
        ready = ready or [(t, c) for t in loose for c in choices[t] if c[0] in tree][:1]
        if not ready:
            repairs["tokens with no path to the root, attached to it"] += 1
            ready = [(min(loose, key=lambda token: len(choices[token])), (root, "dep"))]
        for token, (head, relation) in ready:
            tree[token] = (head, relation if relation in _KEPT_SUBTYPES else relation.split(":")[0])
    return [tree[token] for token in range(size)]
