"""Cross-validation folds of whole articles."""

import warnings
from collections.abc import Sequence

from crudeoil_ee.document import Document, Event
from crudeoil_ee.errors import UserError, needs_extra

FOLDS = 5
_VALIDATION_PARTS = 8


def article_fold(documents: Sequence[Document], fold: int) -> dict[str, list[str]]:
    """The ids of a fold's "train", "dev" and "test" articles. Dev is an eighth of what is left
    without test. Each part has about the same share of the rare properties."""
    if len(documents) < FOLDS:
        raise UserError(f"{FOLDS} folds need {FOLDS} articles, and there are {len(documents)}")
    rest, test = _hold_out(documents, FOLDS, fold)
    train, dev = _hold_out(rest, min(_VALIDATION_PARTS, len(rest)), 0)
    parts = {"train": train, "dev": dev, "test": test}
    return {name: [str(document.id) for document in part] for name, part in parts.items()}


def _stratum(event: Event) -> str:
    """The event's rarest property."""
    if event.polarity == "NEGATIVE":
        return "NEGATIVE"
    return str(event.intensity if event.intensity != "NEUTRAL" else event.modality)


def _hold_out(
    documents: Sequence[Document], parts: int, part: int
) -> tuple[list[Document], list[Document]]:
    with needs_extra("train", "Cross-validation"):
        from sklearn.model_selection import StratifiedGroupKFold

    groups, strata = [], []
    for index, document in enumerate(documents):
        # The article itself is a row too, so that one with no events has a fold.
        labels = ["article", *map(_stratum, document.events)]
        strata += labels
        groups += [index] * len(labels)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        _, rows = list(StratifiedGroupKFold(parts).split(strata, strata, groups))[part]
    held = {groups[row] for row in rows}
    kept = [document for index, document in enumerate(documents) if index not in held]
    return kept, [documents[index] for index in sorted(held)]
