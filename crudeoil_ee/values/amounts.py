"""Reads prices, quantities, rates, money, percentages and counts."""

import re
from typing import NamedTuple

from crudeoil_ee.document import Value
from crudeoil_ee.figures import OPPOSITE_BOUNDS
from crudeoil_ee.values.currencies import CURRENCIES, SYMBOLS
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
from crudeoil_ee.values.phrases import LONGEST_SPAN, Phrases, word_at, word_set, words_before
from crudeoil_ee.values.rates import UNKNOWN, read_goods, read_per
from crudeoil_ee.values.spelling import tokenise
from crudeoil_ee.values.unit_context import unit_in_context
from crudeoil_ee.values.units import AMBIGUOUS_M, MEASURES, OTHER_UNITS, PERIODS, UNITS

_GLUED = re.compile(r"(?:[\w$€£¥₹₽₦₩₺₨+~<>/−–-]|(?<=[\d.])[.,]|\.(?=[\d$s]))+\Z", re.ASCII | re.I)
# "590 000". Past the span's end, a group counts only if it cannot be a number of its own.
_GROUPED = re.compile(r"(?<![\w.,/])[1-9][0-9]{,2}(?:[ \xa0\u2009\u202f][0-9]{3})+(?![0-9]|,[0-9])")
_LATER_GROUPS = re.compile(r"(?:(?: 0|[\xa0\u2009\u202f][0-9])[0-9]{2}(?![0-9]))*")
_PADDING = [""] * 8
# How far after a span its unit may end, as in "of oil and 200 million cubic feet of gas a day".
_REACH = 64
_CLAUSE_END = re.compile(r", |\n\n")

_LEADS = {
    "above": "more than, over, above, at least, upwards of, in excess of, greater than, exceeding, "
    "exceeded, higher than, north of, no less than, not less than, beyond, excess of, top, tops, "
    "topped, topping, >",
    "below": "less than, under, below, beneath, fewer than, lower than, at most, as much as, "
    "as many as, no more than, not more than, by up to, of up to, up to, sub -, <",
    "about": "about, around, roughly, approximately, nearly, almost, near, near -, close to, some, "
    "circa, estimated, an estimated, round, abt, closer to, virtually, past, ~",
    "range": "between",
    "": "just, only, another, further, a further, an additional, an extra, a little, little, "
    "slightly, well, average, averaged, averaging, from, by, at, to, of, up, down, as low as, "
    "as high as, as little as, extra, additional, the, or, us, u.s., (, —",
}
_LEAD = Phrases(_LEADS)
_BOUNDS = {
    tuple(phrase.split()): bound
    for bound in ("above", "below", "about", "range")
    for phrase in _LEADS[bound].split(",")
    # Outside the span, these are "edged up to $70", "the top 10" and "the past 5".
    if phrase.strip() not in ("up to", "top", "past", "round")
}
_LAST_BOUND_WORDS = frozenset(phrase[-1] for phrase in _BOUNDS)
_PART_OF_A_NUMBER = word_set("half few several hundred thousand") | NUMBER_WORDS.keys()
_BEFORE_A_UNIT = word_set("net gross standard normal dry wet more additional")
# After a scale these are something else: "2 million p.a.", and "bp" for "bpd".
_SMALL_UNITS = word_set("p c bp")
_EQUIVALENTS = {"bbl": "boe", "bbl/d": "boe/d", "t": "toe"}
# Oil and gold are priced in dollars, and an exchange rate is in its sentence's currency.
_NEEDS_NO_CURRENCY = frozenset({"bbl", "oz", "USD", "EUR", *PERIODS.values()})
# These may be verbs: "a count of 500 marks a low", and "a reading of 48 points to a slump".
_VERBS_BEFORE_AN_OBJECT = word_set("marks won")
_BEFORE_A_LEVEL = word_set("of at above below under over near")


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
    span = text[start:end]
    if not (previous.isdigit() and len(previous) <= 3):  # or the span has missed the first group
        span = _GROUPED.sub(lambda number: "".join(number[0].split()), span)
    if (previous in SYMBOLS and previous != "yuan") or previous == "minus":
        span = f"{before.pop()} {span}"
    after = _CLAUSE_END.split(text[end : end + _REACH], 1)[0]
    tokens, inside = tokenise(span + after) + _PADDING, len(tokenise(span))
    if _is_verb(tokens, inside, previous):
        tokens = tokens[:inside] + _PADDING
    value = _read_value(tokens, inside, before)
    if value and value["unit"] and value["unit"] != "%":
        value["unit"] = unit_in_context(value["unit"], text, start, end)
    return value


def _is_verb(tokens: list[str], at: int, previous: str) -> bool:
    """Whether the word at `at` only looks like a unit."""
    word, following = tokens[at : at + 2]
    if word in _VERBS_BEFORE_AN_OBJECT:
        is_per = MEASURES.match(tokens, at + 2)[0] or tokens[at + 2] in PERIODS
        return following == "the" or (following in ARTICLES and not is_per)
    if word != "points" or following != "to" or previous not in _BEFORE_A_LEVEL:
        return False
    return not _starts_a_figure(tokens[_read_leads(tokens, at + 2)[0]])


def _read_value(tokens: list[str], inside: int, before: list[str]) -> Value | None:
    """The first `inside` tokens are the span's, and `before` are the words that precede it."""
    previous = word_at(before, -1)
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
        is_share = "by" in (previous, tokens[0]) or tokens[first.end] in ("of", "to", "from")
        if not (is_share or bound) or previous == "for":
            return None
        first = first._replace(unit="%", factor=100.0)
    elif first.unit is None and tokens[at] in ARTICLES and first.scale == 1:
        return None

    joint = past_hyphen(tokens, first.end) if tokens[first.end + 1] == "to" else first.end
    word = tokens[joint]
    if word in ("-", "—", "to", "minus") or (
        word in ("and", "or") and (bound == "range" or joint < inside)
    ):
        second = _read_figure(tokens, past_hyphen(tokens, joint + 1))
        # Outside the span, "to" most often leads from a change to a level: "up $1 to $70".
        joined = word == "-" or joint + 1 < inside
        if second and tokens[joint + 1] not in ARTICLES:
            if word == "-" and _lacks_its_thousands(first, second):
                first = first._replace(number=1000 * first.number)
            if joined:
                return _range(first, second, tokens, inside, ordered=bound != "range")
            if _lacks_its_scale(first, second):
                return None
    if not _is_complete(first, tokens, inside):
        return None
    if tokens[first.end : first.end + 2] == ["below", "zero"]:
        first, bound = first._replace(number=-first.number), OPPOSITE_BOUNDS.get(bound, bound)
    value = {"amount": _amount(first), "unit": _unit(first)}
    if bound and bound != "range":
        value["bound"] = bound
    return value


def _read_leads(tokens: list[str], at: int = 0) -> tuple[int, str]:
    bound = ""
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
    named_at += tokens[named_at] in _BEFORE_A_UNIT
    word = tokens[named_at]
    named, after = UNITS.match(tokens, named_at)
    if not named and word.upper() == SYMBOLS.get(word) and len(word) == 3:  # "132.50 BRL"
        named, after = (SYMBOLS[word], 1.0), named_at + 1
    per = None
    if named and unit is None:
        unit, at = named[0], after
        size = _size(named[1], word, number, scale, tokens[after : after + 2])
        if size is None:
            return None
        factor = size
    elif named and unit and named[0] in CURRENCIES and word not in ("won", "marks", *_SMALL_UNITS):
        if not is_figure(tokens[after]):  # "$5 CAD", but not "$5 $6"
            unit, at = named[0] if unit == "USD" else unit, after
    elif named and unit and named[0] in ("%", "bbl", "bbl/d"):
        if named[0] != "bbl" or scale > 1:
            return None
        per, at = "bbl", after  # "$70 bbl"
    if unit not in ("%", "pp", "pt") and per is None:
        unit, per, at = _read_rate(tokens, at, unit)
    return _Figure(sign * number, scale, unit, factor, per, at)


def _size(
    size: float, word: str, number: float, scale: float, following: list[str]
) -> float | None:
    """How many of its unit the word stands for after this number. None if that is not sure."""
    if word in AMBIGUOUS_M:
        most, least = AMBIGUOUS_M[word]
        is_daily = word.endswith("d") or following[1] in ("d", "day")
        if not is_daily:  # more than the world stores cannot be millions
            most = 5000 if word == "mb" and following[0] not in ("/", "per", "a") else most
        if scale == 1 and number <= most:
            return size
        return size / 1000 if scale == 1 and is_daily and number > least else None
    if word in ("mt", "Mt"):  # a metric ton, or a million of them
        if scale > 1 or number >= 10_000:
            return 1.0
        return size if word == "Mt" else None
    return None if word in _SMALL_UNITS and scale > 1 else size


def _read_rate(tokens: list[str], at: int, unit: str | None) -> tuple[str | None, str | None, int]:
    """The unit, which the words after it may change, what it is per, and the position after."""
    per, end = read_per(tokens, at, unit)
    if unit is None or unit in CURRENCIES:
        return unit, per, end
    goods, past_goods = read_goods(tokens, at)
    words = goods or read_goods(tokens, end)[0]
    if "oil" in words and words[-1] in ("equivalent", "equivalents"):
        unit = _EQUIVALENTS.get(unit, unit)
    again, after = UNITS.match(tokens, end + (tokens[end] == "("))
    if again and again[0].partition("/")[0] == unit.partition("/")[0]:
        # A second spelling may say more than the first: "barrels of oil equivalent (boepd)".
        unit = again[0] if "/" in again[0] and not per else unit
        end = tokens.index(")", after) + 1 if ")" in tokens[after : after + 3] else after
    if goods and not per and "/" not in unit and tokens[past_goods] == "and":
        # In "9,000 barrels of oil and 20 million cubic feet of gas a day", both are daily.
        other = _read_figure(tokens, _read_leads(tokens, past_goods + 1)[0])
        if other and other.per in PERIODS.values() and "of" in tokens[past_goods : other.end]:
            per = other.per
    return unit, per, end


def _is_complete(figure: _Figure, tokens: list[str], inside: int) -> bool:
    """Whether nothing that was left unread could change the amount."""
    following = tokens[past_hyphen(tokens, figure.end)]
    if figure.per in (UNKNOWN, figure.unit or UNKNOWN) or following == "s":  # "in the $60s"
        return False
    if figure.unit is None:
        if following in OTHER_UNITS or (figure.per and figure.per not in _NEEDS_NO_CURRENCY):
            return False
        if following.isalpha() and tokens[figure.end + 1] == "/":  # a unit that is not known
            return False
        # A lone "m" after thousands is metres.
        if tokens[figure.end - 1] == "m" and figure.number >= 1000:
            return False
    if following in SCALES and figure.unit != "%":
        return False
    if following in (":", "/") and is_figure(tokens[figure.end + 1]):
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


def _lacks_its_thousands(first: _Figure, second: _Figure) -> bool:
    """Whether `first` is the "500" of "500-700,000"."""
    is_bare = first.scale == second.scale == 1 and first.number < 1000 and second.number % 1000 == 0
    return is_bare and 1000 * first.number < second.number < 5000 * first.number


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
