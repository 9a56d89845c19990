"""Resolves a date against the publication day, with the help of its sentence."""

import re
from datetime import date

from crudeoil_ee.document import Value
from crudeoil_ee.values.date_phrases import MONTHS, WEEKDAYS, Readings, read_phrase
from crudeoil_ee.values.periods import Period, shifted
from crudeoil_ee.values.phrases import (
    LONGEST_SPAN,
    split_words,
    text_after,
    word_at,
    word_set,
    words_before,
)
from crudeoil_ee.values.tense import Tense, tense_at

# The rest of a date of which only the start is marked: "March" 2018, "November" last year.
_REST = re.compile(
    r"(?:(?<=week)\s(?:ended|ending|to)\s(?:on\s)?[a-z]{3,9}(?=\.?\s\d))?"
    r"(?:\.?\s[0-3]?\d(?:st|nd|rd|th)?\b(?![-.,:]\d|\s?(?:%|p[ec]|[mb]i?ll?|cent|dl)))?"
    r"(?:,?\s(?:of\s)?(?:(?:19|20)\d\d\b(?![.,]\d|\s?gmt)|(?:last|this|next)\s(?:year|week)\b))?"
)
# The date counts from some other date, or it is no date.
_RELATIVE = re.compile(
    r"\s(?:a|one|two)\syears?\s(?:earlier|ago|before|later)|\s?(?:gmt|[ec][ds]?t)\b"
)
# "from June" to December 2014
_YEAR_FURTHER_ON = re.compile(
    r"(?:,?\s(?:and|to|or|through|until)\s|-|,\s)(?:early\s|late\s|mid-)?[A-Z][a-z]{2,8}\.?"
    r"(?:\s\d\d?,?)?\s(?:of\s)?(?:(?:19|20)\d\d\b|(?:last|next)\syear)"
)
_OPENING_YEAR = re.compile(r"\b(?:In|During|Back in) ((?:19|20)\d\d)\b[^.]*\Z")
_NOT_CALENDAR = word_set("fiscal financial fy previous preceding prior same every each")
_COMPARISONS = word_set("from than versus vs vs. with over period")
_CONTRACTS = word_set(
    "delivery deliveries settlement contract contracts futures brent wti nymex expiry options"
)
# "Friday's high" and "the low from October 27" lie behind, even in a forecast.
_LEVELS = word_set("high highs low lows peak close settlement")
_ITS_LEVEL = re.compile(r"['’]s\s(?:high|low|peak|clos|settle)")
_DEADLINES = word_set("until till through by")
_INTENTION = re.compile(
    r"\b(?:(?:is|are|be|been) (?:\w+ )?(?:planning|preparing|considering|weighing|targeting|eyeing)"
    r"|intends?)\b(?:[^.;]|\.\d)*\Z"
)
# "…, two sources said" is when it was told, not when it happens.
_ATTRIBUTION = re.compile(r",[\"”]? [^,.]{,60}\b(?:said|told|added|reported|showed)\b")
_OWN_DAY = (["earlier", "in"], ["later", "in"], ["early", "in"], ["late", "in"])
# Within this many days, a date with no year is the near one, not one almost a year away.
_NEAR = 62


def read_date(
    text: str, start: int, end: int, *, today: date | None, contract: bool = False
) -> Value | None:
    """`contract` says that the span is known to be a contract's month."""
    if end - start > LONGEST_SPAN:
        return None
    phrase = text[start:end].lower()
    before = words_before(text, start, 32)
    after = text_after(text, end, 32)
    previous = word_at(before, -1)
    if previous in _NOT_CALENDAR or before[-2:] == ["the", "following"] or _RELATIVE.match(after):
        return None
    if phrase in ("the day", "the week", "the month", "the year") and before[-2:] in _OWN_DAY:
        return _value(_own_period(text, start, phrase[4:], before[-2], today))
    if phrase.endswith("ago") and previous in _COMPARISONS:
        return None  # counted back from the period that is reported on, not from today
    if previous in ("last", "next", "this"):
        phrase = f"{'the ' if word_at(before, -2) == 'the' else ''}{previous} {phrase}"
    rest = _rest(phrase, after, previous)
    readings = read_phrase(phrase + rest, today) if rest else None
    if readings is None and not (rest and phrase in MONTHS):
        readings = read_phrase(phrase, today)
    if readings is None:
        return None
    behind, ahead, cycle = readings
    if today is None or behind == ahead:
        # In March, the highest "since March" looks back a year, or means this month's start.
        unsure = previous == "since" and phrase in MONTHS and not rest
        return None if unsure else _value(behind)
    if (previous == "from" and word_at(before, -2) in _LEVELS) or _ITS_LEVEL.match(after):
        return _value(behind)
    if cycle == "week":
        return _value(_choose_day(readings, text, start, end, today, previous))
    if phrase.rstrip(".") in MONTHS and (contract or _names_a_contract(before, after)):
        # Last month's contract has just expired. Only December's is quoted so far ahead.
        just_over = (today - behind[1]).days <= 31 and behind[0].month != 12
        return None if just_over else _value(ahead)
    if _YEAR_FURTHER_ON.match(text, end) or _opens_with_another_year(text, start, today):
        return None
    if "since" in before[-2:] or "ended" in phrase or "ended" in before[-2:]:
        return _value(behind)
    return _value(_choose_year(readings, text, start, end, today, previous))


def _value(period: Period | None) -> Value | None:
    return {"from": period[0].isoformat(), "to": period[1].isoformat()} if period else None


def _rest(phrase: str, after: str, previous: str) -> str:
    found = _REST.match(phrase + after, len(phrase))
    rest = found[0] if found else ""
    # The number of "in March 20 ships sailed" is no day.
    return "" if previous == "in" and phrase in MONTHS and len(rest) < 5 else rest


def _names_a_contract(before: list[str], after: str) -> bool:
    return before[-2:] == ["delivery", "in"] or word_at(after.split(), 0).strip(".,") in _CONTRACTS


def _opens_with_another_year(text: str, start: int, today: date) -> bool:
    opening = _OPENING_YEAR.search(text, max(0, start - 120), start)
    return opening is not None and int(opening[1]) != today.year


def _tense(text: str, start: int, end: int, previous: str) -> Tense | None:
    """A plan or a deadline lies ahead, although the verb that reports it is in the past."""
    tense = tense_at(text, start, end)
    if tense == "future":
        return tense
    first = max(0, start - 140)
    if plan := _INTENTION.search(text, first, start):
        clause = text[plan.start() : end]
        return tense_at(clause, start - plan.start(), len(clause)) or "future"
    if previous in _DEADLINES and (told := _ATTRIBUTION.search(text, end, end + 140)):
        return tense_at(text[first : told.start()], start - first, end - first)
    return tense


def _choose_day(
    readings: Readings, text: str, start: int, end: int, today: date, previous: str
) -> Period | None:
    behind, ahead, _ = readings
    if previous == "since":
        return behind
    tense = _tense(text, start, end, previous)
    days_ago = (today - behind[1]).days
    if tense == "future":
        # "will be higher than on Monday", "expects Monday's fall to last"
        looks_back = previous in _COMPARISONS or text.startswith(("'s", "’s"), end)
        return (
            None if days_ago <= (3 if looks_back else 1) and (ahead[0] - today).days > 3 else ahead
        )
    # Tomorrow's weekday with a past verb is most often news from a later time zone.
    if tense == "past":
        return behind if days_ago < 6 else None
    return behind if 0 < days_ago <= 2 and previous not in _DEADLINES else None


def _choose_year(
    readings: Readings, text: str, start: int, end: int, today: date, previous: str
) -> Period | None:
    behind, ahead, _ = readings
    since, until = (today - behind[1]).days, (ahead[0] - today).days
    tense = _tense(text, start, end, previous)
    if tense == "past":
        # "Oil rose before the June meeting", in May, is not about last year.
        return behind if until > _NEAR else None
    if previous in _DEADLINES and (tense == "future" or since > _NEAR):
        return ahead
    if tense == "future":
        # "will publish the January minutes": without a preposition, it is not the verb's time.
        return ahead if until <= _NEAR or (since > _NEAR and not _modifies(previous)) else None
    return behind if since <= _NEAR else ahead if until <= _NEAR else None


def _modifies(previous: str) -> bool:
    return previous in ("the", "its", "their") or previous.endswith(("'s", "’s"))


def _own_period(text: str, start: int, unit: str, side: str, today: date | None) -> Period | None:
    """ "earlier in the day" is today, unless the sentence is about another day."""
    if today is None:
        return None
    for word in split_words(text[max(0, start - 160) : start + 80]):
        if (
            unit == "day"
            and word.endswith("day")
            and WEEKDAYS.get(word, today.weekday()) != today.weekday()
        ):
            return None
        if word in ("yesterday", "last") or (
            unit != "day" and (word in MONTHS or word[:2] in ("19", "20"))
        ):
            return None
    first, last = shifted(today, unit, 0)
    return {"earlier": (first, today), "later": (today, last)}.get(side, (first, last))
