"""Names a sentence by its words, whatever its spaces, line breaks, case and style of quotes."""

from collections.abc import Iterable
from hashlib import blake2b

from crudeoil_ee.text.pieces import plain_word


def sentence_key(words: Iterable[str]) -> str:
    plain = " ".join(map(plain_word, words)).lower()
    return blake2b(plain.encode(errors="replace"), digest_size=6).hexdigest()
