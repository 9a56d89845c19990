"""Reads a number, in figures or in words, from a list of tokens."""

import re

from crudeoil_ee.values.phrases import word_set

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split())} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
PARTS = _PARTS | {f"{word}s": size for word, size in _PARTS.items()}
SCALES = {
    word: scale
    for scale, words in {
        12.0: "dozen",
        1e2: "hundred",
        1e3: "thousand k",
        1e5: "lakh lakhs lac",
        1e6: "million millions mln mn mil mill mio mm m",
        1e7: "crore crores cr",
        1e9: "billion billions bln bn bil b",
        1e12: "trillion trillions tln trln trn tn",
    }.items()
    for word in words.split()
}
ARTICLES = word_set("a an")
# "Another million barrels" has no number of its own.
_ONE_MORE, _SPOKEN_SCALES = (
    word_set("another extra additional further"),
    word_set("million billion"),
)
# Commas part thousands, or in India lakhs and crores. "71,20" is a decimal comma or a misprint.
_GROUPS = re.compile(r"(?!0,)(?:[0-9]{1,3}(?:,[0-9]{3})*|[0-9]{1,2}(?:,[0-9]{2})+),[0-9]{3}")
# Markets quote in halves down to 64ths. "2018/19" and "16.50/60" are something else.
_DENOMINATORS = word_set("2 3 4 8 16 32 64")


def is_figure(token: str) -> bool:
    return token[-1:].isdigit() and token.isascii() and not token[0].isalpha()


def read_number(tokens: list[str], at: int) -> tuple[float | None, int]:
    """The number at `at`, without its scale, and the position after it.

    `tokens` must end with a few empty strings, which spares every reader a bounds check.
    """
    token = tokens[at]
    if is_figure(token):
        return _read_figures(tokens, at)
    if token in PARTS and tokens[at + 1] in ARTICLES:
        return 1 / PARTS[token], at + 2
    if token == "half":
        return 0.5, _past_filler(tokens, at + 1)
    if token == "nil":
        return 0, at + 1
    if token in _SPOKEN_SCALES and at and tokens[at - 1] in _ONE_MORE:
        return 1, at
    number = 1 if token in ARTICLES else NUMBER_WORDS.get(token)
    if number is None:
        return None, at
    at += 1
    following = past_hyphen(tokens, at)
    if number >= 20 and 0 < NUMBER_WORDS.get(tokens[following], 0) < 10:
        return number + NUMBER_WORDS[tokens[following]], following + 1
    if tokens[following] in PARTS:
        return number / PARTS[tokens[following]], _past_filler(tokens, following + 1)
    return _add_spoken_fraction(number, tokens, at)


def read_scale(tokens: list[str], at: int) -> tuple[float, int]:
    scale = 1.0
    while True:
        following = past_hyphen(tokens, at)
        word = tokens[following]
        if SCALES.get(word, 0) <= scale:
            return scale, at
        # In "5 b/d" and "5 million b" the letter is barrels.
        if len(word) == 1 and (scale > 1 or tokens[following : following + 2] == ["b", "/"]):
            return scale, at
        scale, at = scale * SCALES[word], following + 1


def past_hyphen(tokens: list[str], at: int) -> int:
    return at + 1 if tokens[at] == "-" else at


def _read_figures(tokens: list[str], at: int) -> tuple[float | None, int]:
    token = tokens[at]
    if tokens[at + 1] == "/" and is_figure(tokens[at + 2]):
        return _fraction(tokens, at), at + 3
    whole, _, decimals = token.partition(".")
    if "," in whole and not _GROUPS.fullmatch(whole):
        return None, at
    if whole[:1] == "0" and len(whole) > 2:  # the end of "300 000", or a time of day
        return None, at
    if "." in decimals or "," in decimals:
        return None, at
    number = float(token.replace(",", ""))
    at += 1
    following = past_hyphen(tokens, at)
    if tokens[following + 1] == "/" and (part := _fraction(tokens, following)):
        if not decimals:
            return number + part, following + 3
        if len(decimals) == 2:  # grain is quoted in fractions of a cent: "$4.52-3/4"
            return round(number + part / 100, 8), following + 3
    return _add_spoken_fraction(number, tokens, at)


def _fraction(tokens: list[str], at: int) -> float | None:
    top, _, bottom = tokens[at : at + 3]
    if top.isascii() and top.isdigit() and bottom in _DENOMINATORS and int(top) < int(bottom):
        return int(top) / int(bottom)
    return None


def _add_spoken_fraction(number: float, tokens: list[str], at: int) -> tuple[float, int]:
    """Reads "and a half", with or without hyphens."""
    conjunction = past_hyphen(tokens, at)
    if tokens[conjunction] == "and":
        count = past_hyphen(tokens, conjunction + 1)
        part = past_hyphen(tokens, count + 1)
        top = 1 if tokens[count] == "a" else NUMBER_WORDS.get(tokens[count])
        if top and tokens[part] in PARTS:
            return number + top / PARTS[tokens[part]], part + 1
    return number, at


def _past_filler(tokens: list[str], at: int) -> int:
    """What stands between a fraction and its unit: "of a", "of one", "-a-"."""
    following = at + 1 if tokens[at] in ("of", "-") else at
    return following + 1 if tokens[following] in ("a", "an", "one") else at
