"""Turns words into an encoder's word pieces."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

from tokenizers import Tokenizer

from crudeoil_ee.text.words import URL

MAX_PIECES = 512
_MAX_WORD_PIECES = 12
# The corpora have straight quotes and plain hyphens only.
_PLAIN = str.maketrans("‘’`“”„‐‑‒–—−", "'''\"\"\"------", "\u00ad")
_URL = re.compile(URL)


def plain_word(word: str) -> str:
    """The word as a model sees it."""
    return "url" if _URL.match(word) else word.translate(_PLAIN)


class PieceEncoder:
    """Encodes each word alone, so that the space around it changes nothing."""

    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # "[SEP]" in an article is text.
        self._tokenizer.encode_special_tokens = True
        self._first, self._last = self._tokenizer.encode("").ids
        self._encode_word = lru_cache(maxsize=50_000)(self._encode_new_word)

    def _encode_new_word(self, word: str) -> tuple[int, ...]:
        # Lone surrogates cannot reach the tokenizer.
        plain = plain_word(word[:100]).encode(errors="replace").decode()
        for spelling in (plain, "?"):
            if ids := self._tokenizer.encode(" " + spelling, add_special_tokens=False).ids:
                break
        return tuple(ids[:_MAX_WORD_PIECES])

    def __call__(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The piece ids, and the position of each word's first piece among them."""
        pieces = list(map(self._encode_word, words))
        if sum(map(len, pieces)) > MAX_PIECES - 2:
            # Every word is still read, by its first pieces.
            pieces = [word[: (MAX_PIECES - 2) // len(words)] for word in pieces]
        starts = list(accumulate(map(len, pieces[:-1]), initial=1))
        return [self._first, *chain.from_iterable(pieces), self._last], starts
