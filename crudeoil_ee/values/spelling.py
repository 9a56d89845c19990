"""Cuts the text of an amount into tokens, so that its many spellings read alike."""

import re

from crudeoil_ee.values.phrases import word_set

# The commonest tokens come first, for speed.
_TOKENS = r"""[a-z]++(?=\ ) | [0-9]+(?:[.,][0-9]+)*
    | u\.s\.\$? | [ap]\.m\. | p\.a\b | rs\. | \$(?:us|a|c|nz)(?=\ ?[0-9])
    | (?:m/m|y/y|w/w|q/q|d/d|[sn]?m3|tco2e?)\b | [a-z]+\$? | (?<![a-z])\.[0-9]+ | \S"""
_TOKEN = re.compile(rf"\s*+({_TOKENS})", re.VERBOSE)
_TOKEN_IN_ANY_CASE = re.compile(_TOKENS, re.VERBOSE | re.IGNORECASE)
# These mean something else in lower case: "Mt" is a million "mt", and "BP" is no basis point.
_CASED = word_set("Mt Mboe MBoe MBOE N R Re C P BP CF PT USC DONG Crown Sen")
_MAY_BE_CASED = frozenset(map(str.lower, _CASED))
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "％": "%", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "³": "3"}
)
_MINUS = re.compile(r"(?<![^\s($])-(?=[$€£.0-9]|usd)", re.IGNORECASE)
# An editor adds what a speaker left out: "400,000 (bpd)", and "$70 (a barrel)".
_ADDED_WORDS = re.compile(r"(?:(?<=[0-9] )|(?<=illion )|(?=.(?:per|an?) ))[(\[]([A-Za-z /-]+)[)\]]")
_BID_AND_ASK = re.compile(
    r"(?<![0-9.,/])(\$[0-9,]*[0-9]|[0-9,]*\.[0-9]+)/\$?([0-9][0-9,.]*(?<![,.]))"
)
_WIDEST_SPREAD = 0.05


def tokenise(text: str) -> list[str]:
    if not text.isascii():
        text = text.translate(_PLAIN)
    if "-" in text:
        text = _MINUS.sub(" minus ", text.replace("--", "—").replace(" - ", " — "))
    if "/" in text:
        text = _BID_AND_ASK.sub(_as_range, text)
    if "1,000 c" in text:  # a measure, as in "per 1,000 cubic metres"
        text = text.replace("1,000 c", "1000 c")
    if "(" in text or "[" in text:
        text = _ADDED_WORDS.sub(r" \1 ", text)
    tokens = _TOKEN.findall(text.lower())
    if _MAY_BE_CASED.isdisjoint(tokens):
        return tokens
    return [word if word in _CASED else word.lower() for word in _TOKEN_IN_ANY_CASE.findall(text)]


def _as_range(quote: re.Match[str]) -> str:
    """A dealer gives only the last digits of the second price: "16.50/60" is 16.50 to 16.60."""
    bid, ask = quote[1].lstrip("$").replace(",", ""), quote[2].replace(",", "")
    ask = bid[: max(0, len(bid) - len(ask))] + ask
    is_quote = ask.count(".") <= 1 and 0 < float(ask) - float(bid) < _WIDEST_SPREAD * float(bid)
    return f"{quote[1]}-{ask}" if is_quote else quote[0]
