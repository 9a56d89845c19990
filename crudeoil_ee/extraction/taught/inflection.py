"""The forms of an English noun or verb."""

import re
from collections.abc import Container

_IRREGULAR = """begin began begun, blow blew blown, break broke broken, bring brought, build built,
burn burnt, buy bought, catch caught, choose chose chosen, come came, deal dealt, dig dug,
draw drew drawn, drive drove driven, fall fell fallen, fight fought, find found, flee fled,
fly flew flown, forbid forbade forbidden, freeze froze frozen, get got gotten, give gave given,
go goes went gone, grow grew grown, hold held, keep kept, lay laid, lead led, leave left, lend lent,
lose lost, make made, meet met, overthrow overthrew overthrown, pay paid, rebuild rebuilt,
repay repaid, rise rose risen, run ran, seek sought, sell sold, send sent, shoot shot,
shrink shrank shrunk, sink sank sunk, spend spent, spill spilt, spin spun, stand stood,
steal stole stolen, strike struck, swear swore sworn, take took taken, throw threw thrown,
uphold upheld, win won, wind wound, withdraw withdrew withdrawn, write wrote written"""
_IRREGULAR_FORMS = {verb: forms for verb, *forms in map(str.split, _IRREGULAR.split(","))}
_IRREGULAR_LEMMAS = {form: verb for verb, forms in _IRREGULAR_FORMS.items() for form in forms}


def is_past(word: str) -> bool:
    return word.endswith("ed") or word in _IRREGULAR_LEMMAS


def forms(lemma: str) -> set[str]:
    """By rule, so some are no words. Those never occur, and do no harm."""
    if re.search("[^aeiou]y$", lemma):
        regular = {f"{lemma[:-1]}ies", f"{lemma[:-1]}ied", f"{lemma}ing"}
    else:
        stems = {lemma.removesuffix("e")}
        if re.search("(qu|[^aeiou])[aeiou][^aeiouwxy]$", lemma):
            # Whether a longer word doubles its last letter depends on its stress.
            stems = {lemma + lemma[-1], *(stems if len(lemma) > 4 else ())}
        regular = {stem + ending for stem in stems for ending in ("ed", "ing")}
        regular.add(lemma + ("es" if re.search("([sxz]|[cs]h)$", lemma) else "s"))
    return {lemma, *regular, *_IRREGULAR_FORMS.get(lemma, ())}


def lemma_of(word: str, known: Container[str]) -> str:
    """A known word of which it is a form, or else the shortest that it could be a form of."""
    guesses = [word[:-cut] + ending for cut in (1, 2, 3, 4) for ending in ("", "e", "y")]
    fitting = [one for one in guesses if len(one) > 2 and one != word and word in forms(one)]
    listed = _IRREGULAR_LEMMAS.get(word) or next((one for one in fitting if one in known), None)
    return listed or min(
        fitting, key=lambda one: (len(one.rstrip("iy")), one[-1] != "y"), default=word
    )
