"""Finds the sentences that are not in a model's language.

A general detector is slow, and unsure of a headline made of names and numbers. This one skips a
sentence only on evidence: another script, or another language's common words.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache, lru_cache

from crudeoil_ee.text.words import URL

# Function words, and the market words that a headline has in their place. Besides English's own,
# none is an English word, so "die", "war", "met", "per" and "net" are missing.
_COMMON_WORDS = {
    "en": """the of and to in on for at by with from as is are was were be been has have had will
        would could may can not no it its this that these they their he she we you who which what
        why how but or if than after before over under up down out off into about amid more says
        said new oil crude price prices market markets stocks output supply demand barrel barrels
        rise rises rose fall falls fell cut cuts gain gains high low week year percent million
        billion refinery pipeline fuel energy exports imports deal sanctions buys sells shares""",
    "es": """el la los las de del y en que por para una un se su sus al es más pero como este esta
        fue según tras ante entre sobre desde hasta hoy petróleo petroleo crudo precio precios
        barril barriles dólares millones sube suben subió cae caen cayó baja bajó cierra opep
        producción mercado ciento recorta dijo semana""",
    "pt": """o os da das dos de em um uma que para por não na nas nos ao aos é e mais foi pelo
        pela após seu sua petróleo preço preços barril barris dólares milhões sobe sobem subiu cai
        caem caiu alta queda fecha opep produção mercado disse semana""",
    "fr": """le la les des du de un une et en au aux est sont dans sur que qui ne pas ce cette ses
        avec après à été selon pétrole brut prix baril barils cours hausse baisse recule chute
        grimpe opep marché semaine réduit""",
    "de": """der das den dem des ein eine einen einem einer und ist sind von mit für auf nicht sich
        im zu zum zur nach bei aus auch um wird werden wurde über wie als dass öl ölpreis ölpreise
        rohöl preis preise prozent steigt steigen stieg gestiegen fällt fiel gefallen sinkt sinken
        weiter deutlich leicht förderung kürzt gegen mehr vor durch unter oder aber noch wegen
        keine sein seine ihre haben hatte soll sollen kann beim vom trotz zwischen erstmals""",
    "nl": """de het een en van voor zijn niet dat te aan naar bij ook uit dan wordt werd heeft om
        op als olie olieprijs olieprijzen prijs procent stijgt stijgen steeg gestegen daalt dalen
        daalde gedaald verder hoger productie verlaagt""",
    "it": """il lo la le gli di del della dei delle che una un è e nel nella sul sulla alla al da
        più sono dopo petrolio greggio prezzo prezzi barile dollari rialzo calo scende""",
    "id": """yang dan di ke dari untuk dengan pada ini itu tidak akan harga minyak mentah naik turun
        persen dunia""",
    "tr": "ve bir bu için ile olarak daha sonra fiyatı fiyatları varil yüzde düştü yükseldi",
    "pl": "się nie na że jest przez oraz dla ropy ropa ceny cena baryłkę",
    "no": """og på til av som er ikke å det har fra etter oljeprisen och att är för inte från efter
        oljepriset olieprisen stiger faller falder""",
}
# These also join the parts of names: "Petroleos de Venezuela", "Port of Rotterdam".
_PARTICLES = (
    "de del della dei la las le les el los da das dos du des di van von der den al y e en o"
)

# English words that are common in those languages too.
_SHARED = {"in", "is", "as", "no", "was", "will", "over", "we", "had", "he"}
# One of these is no proof: English borrows it, or abbreviates to it.
_BORROWED = {
    "brut",
    "prix",
    "chute",
    "para",
    "est",
    "pas",
    "det",
    "dan",
    "alta",
    "aux",
    "til",
    "nos",
}

# The first word of the Unicode names of a language's letters.
_SCRIPTS = {
    "zh": "CJK",
    "ja": "CJK HIRAGANA KATAKANA KATAKANA-HIRAGANA",
    "ko": "HANGUL CJK",
    "el": "GREEK",
    "he": "HEBREW",
    "th": "THAI",
    **dict.fromkeys(("ru", "uk", "be", "bg", "kk"), "CYRILLIC"),
    **dict.fromkeys(("ar", "fa", "ur"), "ARABIC"),
    **dict.fromkeys(("hi", "mr", "ne"), "DEVANAGARI"),
}
# Letters to a word, roughly, so that scripts can be weighed against each other.
_WORD_LENGTHS = {"CJK": 1.5, "HANGUL": 2.5, "HIRAGANA": 3.0, "KATAKANA": 3.0}
_WORD_LENGTH = 5.0

_WORD = re.compile(r"[^\W\d_]+")
# The pieces of "example.de/el-paso" and "@le_desk" are no words of any language.
_ADDRESS = re.compile(rf"{URL}|(?<!\S)\S*?(?:\w\.[a-z]{{2,}}\b|@\w)\S*", re.ASCII)
_BEYOND_LATIN = re.compile(r"[^\x00-\u036f\u1e00-\u2bff]")
# English prose does not go this many lower-case words without a common one.
_LONGEST_RUN = 16


def uncovered(text: str, sentences: list[tuple[int, int]], language: str) -> list[bool]:
    """Which sentences a model of `language`, an ISO 639-1 code, must not read.

    One that gives no evidence either way follows most of its document. For a language that is not
    known here, nothing is skipped.
    """
    if language not in _COMMON_WORDS and language not in _SCRIPTS:
        return [False] * len(sentences)
    verdicts = [_is_foreign(text[start:end], language) for start, end in sentences]
    if True not in verdicts:
        return [False] * len(sentences)
    lead = sum(
        end - start if verdict else start - end
        for (start, end), verdict in zip(sentences, verdicts, strict=True)
        if verdict is not None
    )
    return [lead > 0 if verdict is None else verdict for verdict in verdicts]


def _is_foreign(sentence: str, language: str) -> bool | None:
    plain = sentence.isascii()
    if language in _SCRIPTS:
        return _is_foreign_by_script(sentence, _SCRIPTS[language].split())
    if not plain and _BEYOND_LATIN.search(sentence):
        words = _words_by_script(sentence)
        if sum(words.values()) > 2 * words["LATIN"]:
            return True
    own, foreign, _ = _vocabulary(language)
    if plain or language == "en":
        rough = sentence.lower().split()
        if foreign.isdisjoint(rough) and len(own.intersection(rough)) > 1:
            return False
    return _is_foreign_by_words(sentence, language)


def _is_foreign_by_script(sentence: str, scripts: list[str]) -> bool | None:
    words = _words_by_script(sentence)
    own = sum(words[script] for script in scripts)
    other = sum(words.values()) - own
    # Latin names and tickers stand in every language's news, so they count for little.
    if own and own >= other - 0.8 * words["LATIN"]:
        return False
    return True if other >= 2 else None


def _words_by_script(sentence: str) -> dict[str, float]:
    words: dict[str, float] = defaultdict(float)
    for letter, count in Counter(sentence).items():
        if script := _script(letter):
            words[script] += count / _WORD_LENGTHS.get(script, _WORD_LENGTH)
    return words


@lru_cache(maxsize=16384)
def _script(letter: str) -> str:
    if not letter.isalpha():
        return ""
    # Full-width and mathematical letters are their plain ones.
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").partition(" ")[0]


def _is_foreign_by_words(sentence: str, language: str) -> bool | None:
    own, foreign, particles = _vocabulary(language)
    words = _WORD.findall(_ADDRESS.sub(" ", unicodedata.normalize("NFKC", sentence)))
    shouting = sentence.isupper()
    ours = theirs = 0.0
    lower_case = 0
    proof = False
    seen = set()
    for at, word in enumerate(words):
        lower = word.lower()
        lower_case += word == lower and len(word) > 1
        if lower in own:
            ours += 0.4 if lower in _SHARED else 1
        elif lower in foreign:
            if lower in particles:
                counts = _is_grammar(words, at, particles)
            else:  # Short words in capitals are tickers; capitalised ones may be names.
                counts = word == lower or len(word) > 3 or (not word.isupper() and at == 0)
                proof |= word == lower and len(word) > 2 and word not in _BORROWED
            if counts or (shouting and len(word) > 1 and theirs):
                theirs += 1
                seen.add(lower)
        elif word == lower and language == "en" and not word.isascii():
            theirs += 1
            seen.add(lower)
    if (len(seen) >= 2 and theirs > 1.5 * ours) or (proof and ours < 0.5):
        return True
    if not ours and lower_case >= _LONGEST_RUN and language == "en":
        return True
    return False if ours > theirs else None


def _is_grammar(words: list[str], at: int, particles: frozenset[str]) -> bool:
    """Whether a particle has a lower-case word beside it, and so is no part of a name."""
    word = words[at]
    if at == 0:
        return len(word) > 1 and word.istitle() and len(words) > 1 and words[1].islower()
    neighbours = words[at - 1 : at] + words[at + 1 : at + 2]
    return word.islower() and any(w.islower() and w not in particles for w in neighbours)


@cache
def _vocabulary(language: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The language's own words, all the others', and the particles."""
    own = frozenset(_COMMON_WORDS[language].split())
    every = frozenset(" ".join(_COMMON_WORDS.values()).split())
    return own, every - own, frozenset(_PARTICLES.split())
