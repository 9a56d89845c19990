"""Cross-validation folds of whole articles."""

import warnings
from collections.abc import Sequence
from itertools import combinations

from crudeoil_ee.document import Document, Event
from crudeoil_ee.errors import UserError, needs_extra

FOLDS = 5
_VALIDATION_PARTS = 8


def article_fold(documents: Sequence[Document], fold: int) -> dict[str, list[str]]:
    """The ids of a fold's "train", "dev" and "test" articles. Dev is an eighth of what is left
    without test. Each part has about the same share of the rare properties, and copies of
    one article stay together."""
    if (size := len(set(_originals(documents)))) < FOLDS:
        raise UserError(f"{FOLDS} folds need {FOLDS} articles, and there are {size}")
    rest, test = _hold_out(documents, FOLDS, fold)
    train, dev = _hold_out(rest, min(_VALIDATION_PARTS, len(set(_originals(rest)))), 0)
    parts = {"train": train, "dev": dev, "test": test}
    return {name: [str(document.id) for document in part] for name, part in parts.items()}


def _stratum(event: Event) -> str:
    """The event's rarest property."""
    if event.polarity == "NEGATIVE":
        return "NEGATIVE"
    return str(event.intensity if event.intensity != "NEUTRAL" else event.modality)


def _originals(documents: Sequence[Document]) -> list[int]:
    """The index of each article's first copy: the corpus has some under several names. Copies
    share most of their sentences, and other articles a few stock ones."""
    texts = [{d.text[s.start : s.end] for s in d.sentences} for d in documents]
    originals = list(range(len(documents)))
    for (i, first), (j, second) in combinations(enumerate(texts), 2):
        if 2 * len(first & second) > min(len(first), len(second)):
            kept, merged = sorted((originals[i], originals[j]))
            originals = [kept if group == merged else group for group in originals]
    return originals


def _hold_out(
    documents: Sequence[Document], parts: int, part: int
) -> tuple[list[Document], list[Document]]:
    with needs_extra("train", "Cross-validation"):
        from sklearn.model_selection import StratifiedGroupKFold

    originals = _originals(documents)
    groups, strata = [], []
    for original, document in zip(originals, documents, strict=True):
        # The article itself is a row too, so that one with no events has a fold.
        labels = ["article", *map(_stratum, document.events)]
        strata += labels
        groups += [original] * len(labels)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        _, rows = list(StratifiedGroupKFold(parts).split(strata, strata, groups))[part]
    held = {groups[row] for row in rows}
    pairs = list(zip(originals, documents, strict=True))
    return [d for group, d in pairs if group not in held], [
        d for group, d in pairs if group in held
    ]
