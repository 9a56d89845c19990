"""The words that can trigger a taught type, from those that its examples mark."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from crudeoil_ee.corpora.examples import Example
from crudeoil_ee.extraction.model_folder import TaughtType
from crudeoil_ee.extraction.taught.candidates import FUNCTION_WORDS
from crudeoil_ee.extraction.taught.inflection import forms, lemma_of
from crudeoil_ee.text.words import find_words
from crudeoil_ee.training.teaching.shipped import priors

# The least likeness of a word with the same root, and of any other that is worth a question.
_SAME_ROOT, _SIMILAR = 0.42, 0.35
_ROOT_LETTERS = 5
_PARTICLES = FUNCTION_WORDS | {"up", "down", "out", "back", "away", "aside"}


def lexicon(
    triggers: Iterable[list[str]], unmarked: Collection[str], threshold: float
) -> TaughtType:
    """A type with no roles yet. It takes each form of a trigger word, and of a word with the same
    root unless the examples have that `unmarked`. Words are in lower case."""
    particles: dict[str, set[str]] = defaultdict(set)
    phrases, marked = [], {}
    for trigger in triggers:
        head = head_of(trigger)
        lemma = marked[head] = lemma_of(head, priors().words)
        # The "M" of "M&A" is as little use alone as the "take" of "take over".
        has_particle = head == trigger[0] != trigger[-1] and (len(trigger) == 2 or len(head) == 1)
        particles[lemma] |= _forms(trigger[1]) if has_particle else {""}
        # A particle that other examples do without still belongs to the trigger.
        for form in sorted(forms(lemma)) if len(trigger) > 1 else ():
            phrases.append(tuple(form if word == head else word for word in trigger))
    lemmas = list(particles)
    words = {
        form: at
        for at, lemma in enumerate(lemmas)
        for other, likeness in priors().similar(lemma).items()
        if likeness >= _SAME_ROOT
        and _is_derived(other, lemma)
        and forms(other).isdisjoint(unmarked)
        for form in forms(other)
    }
    words |= {form: at for at, lemma in enumerate(lemmas) for form in forms(lemma)}
    words |= {word: lemmas.index(lemma) for word, lemma in marked.items()}
    needed = [[] if "" in own else sorted(own) for own in particles.values()]
    listed = [list(phrase) for phrase in dict.fromkeys(phrases)]
    return TaughtType(lemmas, dict(sorted(words.items())), needed, listed, [], threshold)


def similar_words(name: str, taught: TaughtType, examples: Iterable[Example]) -> dict[str, int]:
    """Lemmas that the type lacks, from the likeliest, each with the position of its like. Only the
    user can say which should trigger: "sell" is as like "buy" as "purchase" is."""
    unmarked = {
        word
        for example in examples
        if name in (example.types or {name})
        for word in words_of(example.document.text)
    }
    totals: dict[str, float] = defaultdict(float)
    likes: dict[str, int] = {}
    for at, lemma in enumerate(taught.lemmas):
        for other, likeness in priors().similar(lemma).items():
            is_new = other not in taught.words and forms(other).isdisjoint(unmarked)
            if is_new and likeness >= _SIMILAR and not taught.particles[at]:
                totals[other] += likeness
                likes.setdefault(other, at)
    return {other: likes[other] for other in sorted(totals, key=lambda other: -totals[other])}


def head_of(trigger: list[str]) -> str:
    """Of "take over", the rarer word is the one that tells."""
    return max(reversed(trigger), key=_rarity)


def words_of(text: str) -> set[str]:
    return {text[start:end].lower() for start, end in find_words(text, 0, len(text))}


def _rarity(word: str) -> int:
    is_content = word.isalpha() and word not in _PARTICLES
    return priors().words.get(word, len(priors().words)) if is_content else -1


def _forms(word: str) -> set[str]:
    """Those of "cuts" in "job cuts". A true particle has none."""
    return forms(lemma_of(word, priors().words)) if _rarity(word) >= 0 else {word}


def _is_derived(word: str, lemma: str) -> bool:
    """As "acquisition" is from "acquire". A "bidder" or an "investigator" is no event."""
    letters = min(_ROOT_LETTERS, len(word), len(lemma))
    is_person = word.endswith(("er", "or", "ee", "ist")) and not lemma.startswith(word)
    return word[:letters] == lemma[:letters] and not is_person
