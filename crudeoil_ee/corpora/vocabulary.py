"""How alike two corpora are, by their commonest words."""

import re
from collections import Counter
from collections.abc import Iterable

from crudeoil_ee.document import Document
from crudeoil_ee.text.words import URL

VOCABULARY_SIZE = 10_000

_WORD = re.compile(r"[^\W\d_]{2,}")
_FUNCTION_WORDS = """
    about above after again against all also am among an and another any are aren as at be because
    been before being below between both but by can cannot could couldn did didn do does doesn doing
    don down during each either few for from further had hadn has hasn have haven having he her here
    hers herself him himself his how however if in into is isn it its itself just ll may me might
    more most must my myself neither no nor not now of off on once only onto or other our ours
    ourselves out over own per re same shall she should shouldn since so some such than that the
    their theirs them themselves then there these they this those though through to too under until
    up upon us ve very was wasn we were weren what when where whether which while who whom whose why
    will with within without would wouldn yet you your yours yourself yourselves
"""
_STOP_WORDS = frozenset(_FUNCTION_WORDS.split())


def top_words(documents: Iterable[Document], *, size: int = VOCABULARY_SIZE) -> frozenset[str]:
    """In lower case, and without stop words, numbers and addresses. Ties go by the alphabet."""
    counts: Counter[str] = Counter()
    for document in documents:
        counts.update(_WORD.findall(re.sub(URL, " ", document.text).lower()))
    ranked = sorted(counts.keys() - _STOP_WORDS, key=lambda word: (-counts[word], word))
    return frozenset(ranked[:size])


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """The percentage of the words in either that are in both."""
    return 100 * len(first & second) / (len(first | second) or 1)
