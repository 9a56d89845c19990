"""Parts of a dependency tree. A tree is each word's head, with -1 for a root."""

from collections.abc import Sequence

from crudeoil_ee.text.passage import Mention


def _ancestry(heads: Sequence[int], word: int) -> list[int]:
    line = []
    while word != -1:
        line.append(word)
        word = heads[word]
    return line


def pruned_subtree(heads: Sequence[int], first: Mention, second: Mention, k: int) -> set[int]:
    """The words of both mentions, the paths that join them, and all within `k` edges of those."""
    words = [*range(first.start, first.end), *range(second.start, second.end)]
    lines = [_ancestry(heads, word) for word in words]
    shared = set.intersection(*map(set, lines))
    kept = {word for line in lines for word in line} - shared
    kept.update([word for word in lines[0] if word in shared][:1])
    for _ in range(k):
        children = {word for word, head in enumerate(heads) if head in kept}
        kept |= children | {heads[word] for word in kept if heads[word] != -1}
    return kept


def descendants(heads: Sequence[int], mention: Mention) -> set[int]:
    """The mention's words, and all that hangs from them."""
    own = set(range(mention.start, mention.end))
    return {word for word in range(len(heads)) if own.intersection(_ancestry(heads, word))}
