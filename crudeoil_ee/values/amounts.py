"""Reads prices, quantities, rates, money, percentages and counts."""

import re
from typing import NamedTuple

from crudeoil_ee.document import Value
from crudeoil_ee.values.numbers import (
    ARTICLES,
    NUMBER_WORDS,
    PARTS,
    SCALES,
    is_figure,
    past_hyphen,
    read_number,
    read_scale,
)
from crudeoil_ee.values.phrases import (
    LONGEST_SPAN,
    Phrases,
    text_after,
    word_at,
    word_set,
    words_before,
)
from crudeoil_ee.values.units import (
    AMBIGUOUS_M,
    MEASURES,
    OTHER_SYMBOLS,
    OTHER_UNITS,
    PERIOD_ADVERBS,
    PERIODS,
    SYMBOLS,
    UNITS,
)

_TOKEN = re.compile(r"u\.s\.\$?|[ap]\.m\.|[a-z]+\$?|[0-9]+(?:[.,][0-9]+)*|(?<![a-z])\.[0-9]+|\S")
_MINUS = re.compile(r"(?<![^\s($])-(?=[$€£.0-9]|usd)")
_GLUED = re.compile(r"(?:[\w$€£¥₹₽+~<>/−–-]|(?<=[\d.])[.,]|\.(?=[\d$s]))+\Z", re.ASCII | re.I)
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "％": "%", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
)
# "590 000". Past the span's end, a group counts only if it cannot be a number of its own.
_GROUPED = re.compile(r"(?<![\w.,/])[1-9][0-9]{,2}(?:[ \xa0\u2009\u202f][0-9]{3})+(?![0-9]|,[0-9])")
_LATER_GROUPS = re.compile(r"(?:(?: 0|[\xa0\u2009\u202f][0-9])[0-9]{2}(?![0-9]))*")
_PADDING = [""] * 8

_LEADS = {
    "above": "more than, over, above, at least, upwards of, in excess of, greater than, exceeding, "
    "exceeded, higher than, north of, no less than, not less than, beyond, >",
    "below": "less than, under, below, beneath, fewer than, lower than, at most, as much as, "
    "as many as, no more than, not more than, by up to, of up to, up to, sub -, <",
    "about": "about, around, roughly, approximately, nearly, almost, near, near -, close to, some, "
    "circa, estimated, an estimated, ~",
    "range": "between",
    "": "just, only, another, further, a further, an additional, an extra, a little, little, "
    "slightly, well, average, averaged, averaging, from, by, at, to, of, up, down, as low as, "
    "as high as, as little as, (",
}
_LEAD = Phrases(_LEADS)
_BOUNDS = {
    tuple(phrase.split()): bound
    for bound in ("above", "below", "about", "range")
    for phrase in _LEADS[bound].split(",")
    if phrase != " up to"  # Outside the span, it is "edged up to $70".
}
_LAST_BOUND_WORDS = frozenset(phrase[-1] for phrase in _BOUNDS)
_OF_A_COMMODITY = word_set(
    "of crude oil natural gas gasoline diesel fuel lng gold coal condensate liquids products"
)
_RELATIVE_TIME = word_set("earlier later ago before after prior ahead")
_STARTS_A_PHRASE = word_set("this in on last today than")
_PART_OF_A_NUMBER = word_set("half few several hundred thousand") | NUMBER_WORDS.keys()


class _Figure(NamedTuple):
    """One end of a range, or a whole amount. What the text does not give is None or 1."""

    number: float
    scale: float
    unit: str | None
    factor: float
    per: str | None
    end: int


def read_amount(text: str, start: int, end: int) -> Value | None:
    """The amount at text[start:end]. A sign, bound or unit may lie just outside the span."""
    if not 0 < end - start <= LONGEST_SPAN:
        return None
    if start and not text[start - 1].isspace():
        glued = _GLUED.search(text, max(0, start - 24), start)
        start = glued.start() if glued else start
    before = words_before(text, start, 24)
    previous = word_at(before, -1)
    if text[end - 1].isdigit() and (groups := _LATER_GROUPS.match(text, end, end + 12)):
        end = groups.end()
    span = text[start:end].lower()
    if not (previous.isdigit() and len(previous) <= 3):  # or the span has missed the first group
        span = _GROUPED.sub(lambda number: "".join(number[0].split()), span)
    if previous in SYMBOLS or previous == "minus":
        span = f"{before.pop()} {span}"
    elif previous in OTHER_SYMBOLS:
        return None
    tokens = _tokenise(span + text_after(text, end, 56).partition(", ")[0]) + _PADDING
    inside = len(_tokenise(span))

    at, bound = _read_leads(tokens)
    if at == 0 and not is_figure(tokens[0]) and previous in _PART_OF_A_NUMBER:
        return None
    if at >= inside:
        return None
    bound = bound or _bound_before(before)
    first = _read_figure(tokens, at)
    if first is None:
        return None
    if first.unit is None and tokens[first.end - 1] in PARTS:
        # "by a third" is a share; "a third week" is not.
        if "by" not in (previous, tokens[0]) and tokens[first.end] != "of" and not bound:
            return None
        first = first._replace(unit="%", factor=100.0)
    elif first.unit is None and tokens[at] in ARTICLES and first.scale == 1:
        return None

    joint = past_hyphen(tokens, first.end) if tokens[first.end + 1] == "to" else first.end
    word = tokens[joint]
    if word in ("-", "—", "to", "minus") or (
        word == "and" and (bound == "range" or joint < inside)
    ):
        second = _read_figure(tokens, past_hyphen(tokens, joint + 1))
        # Outside the span, "to" most often leads from a change to a level: "up $1 to $70".
        joined = word == "-" or joint + 1 < inside
        if second and tokens[joint + 1] not in ARTICLES:
            if joined:
                return _range(first, second, tokens, inside, ordered=bound != "range")
            if _lacks_its_scale(first, second):
                return None
    if not _is_complete(first, tokens, inside):
        return None
    value = {"amount": _amount(first), "unit": _unit(first)}
    if bound and bound != "range":
        value["bound"] = bound
    return value


def _tokenise(text: str) -> list[str]:
    if not text.isascii():
        text = text.translate(_PLAIN)
    if "-" in text:
        text = _MINUS.sub(" minus ", text.replace("--", "—").replace(" - ", " — "))
    return _TOKEN.findall(text)


def _read_leads(tokens: list[str]) -> tuple[int, str]:
    at, bound = 0, ""
    while True:
        lead, at = _LEAD.match(tokens, at)
        if lead is None:
            return at + (tokens[at] in ARTICLES and _starts_a_figure(tokens[at + 1])), bound
        bound = lead or bound


def _starts_a_figure(token: str) -> bool:
    return is_figure(token) or token in SYMBOLS


def _bound_before(before: list[str]) -> str:
    if before and before[-1] in _LAST_BOUND_WORDS:
        for length in (3, 2, 1):
            if bound := _BOUNDS.get(tuple(before[-length:])):
                return bound
    return ""


def _read_figure(tokens: list[str], at: int) -> _Figure | None:
    sign, unit, factor = 1, None, 1.0
    for _ in range(3):
        token = tokens[at]
        if token in SYMBOLS and (unit is None or token == "$"):
            unit = unit or SYMBOLS[token]
        elif token in ("minus", "negative"):
            sign = -1
        elif token not in ("+", "plus"):
            break
        at += 1
    number, at = read_number(tokens, at)
    if number is None:
        return None
    scale, at = read_scale(tokens, at)

    named_at = past_hyphen(tokens, at)
    named, after = UNITS.match(tokens, named_at)
    if not named and tokens[named_at].upper() == SYMBOLS.get(tokens[named_at]):  # "132.50 BRL"
        named, after = (SYMBOLS[tokens[named_at]], 1.0), named_at + 1
    per = None
    if named and unit is None:
        (unit, factor), at = named, after
        if tokens[named_at] in AMBIGUOUS_M and (scale > 1 or number > _largest_m(tokens, named_at)):
            return None
    elif named and unit and _is_currency(named[0]) and tokens[named_at] not in ("won", "marks"):
        if not is_figure(tokens[after]):  # "$5 CAD", but not "$5 $6"
            unit, at = named[0] if unit == "USD" else unit, after
    elif named and unit and named[0] in ("%", "bbl", "bbl/d"):
        if named[0] != "bbl" or scale > 1:
            return None
        per, at = "bbl", after  # "$70 bbl"
    if unit not in ("%", "pp") and per is None:
        per, at = _read_per(tokens, at, unit)
    return _Figure(sign * number, scale, unit, factor, per, at)


def _largest_m(tokens: list[str], at: int) -> float:
    """More than the world uses in a day, or stores, cannot be millions."""
    return 5000 if tokens[at] == "mb" and tokens[at + 1] not in ("/", "per", "a") else 125


def _is_currency(unit: str) -> bool:
    return len(unit) == 3 and unit.isupper()


def _read_per(tokens: list[str], start: int, unit: str | None) -> tuple[str | None, int]:
    """ "a barrel", "/d", "of crude per day". "?" stands for one that is not known."""
    at = start
    if tokens[at] == "(" and ")" in tokens[at : at + 6]:  # "450 yuan ($65) a tonne"
        at = tokens.index(")", at) + 1
    if tokens[at] == "of":
        while tokens[at] in _OF_A_COMMODITY:
            at += 1
    at = past_hyphen(tokens, at)
    link = tokens[at]
    money = unit is None or _is_currency(unit)
    if link in PERIOD_ADVERBS and not money and not tokens[at + 1].isalpha():
        return PERIOD_ADVERBS[link], at + 1
    if link not in ("a", "an", "per", "/", "each", "every"):
        return None, start
    at = past_hyphen(tokens, at + 1)
    if money:
        measure, after = MEASURES.match(tokens, at)
        if measure:
            return measure, after
    period = PERIODS.get(tokens[at])
    if period is None:
        return ("?", at) if link in ("per", "/") else (None, start)
    if link == "a" and tokens[at + 1] in _RELATIVE_TIME:
        # "5 million barrels a year earlier" is no rate; "barrels a day before the war" is one.
        daily_flow = period == "d" and not money and tokens[at + 1] != "ago"
        if not daily_flow or (
            tokens[at + 1] in ("earlier", "later") and tokens[at + 2] not in _STARTS_A_PHRASE
        ):
            return None, start
    if unit and "/" in unit:
        return None, start  # "1 million bpd a year" grows by that much; its unit stays.
    return period, at + 1


def _is_complete(figure: _Figure, tokens: list[str], inside: int) -> bool:
    """Whether nothing that was left unread could change the amount."""
    following = tokens[past_hyphen(tokens, figure.end)]
    if figure.per == "?" or following == "s":  # "in the $60s"
        return False
    if figure.unit is None:
        if following in OTHER_UNITS or (figure.per and figure.per not in PERIODS.values()):
            return False
        # A lone "m" after thousands is metres.
        if tokens[figure.end - 1] == "m" and figure.number >= 1000:
            return False
    if following in SCALES or (following in (":", "/") and is_figure(tokens[figure.end + 1])):
        return False
    if is_figure(following) and len(following) == 3 and figure.per is None and figure.scale == 1:
        return not is_figure(tokens[figure.end - 1])  # the rest of "300 500 bpd"
    if figure.end < inside and following not in ("(", "in", "for", "on", "last"):
        return not any(is_figure(token) for token in tokens[figure.end : inside])
    return True


def _lacks_its_scale(first: _Figure, second: _Figure) -> bool:
    """Whether `first` may be the "1.5" of "1.5 to 2 million"."""
    alike = first.unit in (None, second.unit) and first.number < second.number < 5 * first.number
    return alike and first.scale == 1 and second.scale > 1


def _range(
    first: _Figure, second: _Figure, tokens: list[str], inside: int, *, ordered: bool
) -> Value | None:
    """Each end borrows what only the other says: "$60-70 a barrel", "1.5 to 2 million bpd"."""
    if first.unit is None:
        first = first._replace(unit=second.unit, factor=second.factor)
    elif second.unit is None:
        second = second._replace(unit=first.unit, factor=first.factor)
    if first.scale == 1 and first.number < 1000 and first.number < 5 * second.number:
        first = first._replace(scale=second.scale)
    first = first._replace(per=first.per or second.per)
    if _unit(first) != _unit(second) or not _is_complete(second, tokens, inside):
        return None
    low, high = _amount(first), _amount(second)
    # Ends that are far apart or in falling order are a change and a level, or a clipped quote.
    if (ordered and low >= high) or 0 < 20 * min(low, high) < max(low, high):
        return None
    low, high = sorted((low, high))
    return {"amount": _rounded((low + high) / 2), "unit": _unit(first), "low": low, "high": high}


def _amount(figure: _Figure) -> float:
    size = figure.scale * figure.factor
    return float(figure.number) if size == 1 else _rounded(figure.number * size)


def _rounded(number: float) -> float:
    # 4.1 * 1e6 is 4099999.9999999995.
    return float(f"{number:.14g}")


def _unit(figure: _Figure) -> str | None:
    return f"{figure.unit}/{figure.per}" if figure.unit and figure.per else figure.unit
