"""All the scores of predicted documents against labelled ones, as data and as tables."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from crudeoil_ee.document import PROPERTIES, Document, unmarked_labels
from crudeoil_ee.errors import UserError
from crudeoil_ee.scoring.calibration import Outcomes
from crudeoil_ee.scoring.facts import FACT_SCORES
from crudeoil_ee.scoring.scores import Confusion, intervals, scores, total
from crudeoil_ee.scoring.tally import (
    NONE,
    ON_GOLD_ENTITIES,
    Tally,
    candidate_pairs,
    tally,
    without_labels,
)

# (title, strict score, paper-style score)
_ROWS = [
    ("entity F1", "entity", None),
    ("entities and triggers, pooled F1", None, "paper_pooled_f1"),
    *((name, name, None) for name in ("TI", "TC", "AI", "AC", "AI+")),
    ("AC+ / roles F1", "AC+", "paper_roles_f1"),
    ("roles MCC", None, "paper_roles_mcc"),
    *(
        (f"roles {score}, authors' protocol, {side} entities", None, name)
        for side in ("predicted", "gold")
        for score in ("F1", "MCC")
        for name in [f"paper_roles_{side}_entities_{score.lower()}"]
    ),
    *(
        row
        for name in PROPERTIES
        for row in (
            (f"{name} F1", f"{name}_f1", f"{name}_f1"),
            (f"{name} MCC", f"{name}_mcc", f"{name}_mcc"),
        )
    ),
    ("link F1", "link", None),
    ("cue accuracy", "cue", None),
    *((f"{name} F1", name, None) for name in FACT_SCORES),
]
_THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95)


def label_scores(counts: Tally) -> dict[str, dict[str, dict[str, float]]]:
    """Precision, recall, F1 and support, by measure and label."""
    tables = {}
    for measure in ("entity", "TC", "AC+", "role pairs", *PROPERTIES):
        labels = Confusion(counts, measure).per_label()
        if measure != "role pairs":
            labels.pop(NONE, None)
        if labels:
            tables[measure] = {label: score._asdict() for label, score in labels.items()}
    return tables


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Aligned, so that it reads as well in a terminal."""
    cells = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(map(str.ljust, row, widths)) for row in cells)
    return "\n".join(f"| {line} |" for line in lines)


class Comparison:
    """Documents are paired by their text, which must be the same for spans to be comparable.
    `with_gold_entities` holds, in the order of `gold`, what the model finds when it is given the
    gold entities."""

    def __init__(
        self,
        gold: Sequence[Document],
        predicted: Iterable[Document],
        *,
        with_gold_entities: Sequence[Document] | None = None,
    ) -> None:
        if not gold:
            raise UserError("there are no labelled documents to compare with")
        candidates = list(predicted)
        by_text = {document.text: document for document in candidates}
        by_both = {(document.id, document.text): document for document in candidates}
        if missing := [document for document in gold if document.text not in by_text]:
            raise UserError(
                f"{len(missing)} of {len(gold)} labelled documents have no prediction with the "
                f"same text, such as {missing[0].id!r}. Extract from the output of "
                "`crudeoil-ee data dump`."
            )
        paired = [
            by_both.get((document.id, document.text)) or by_text[document.text] for document in gold
        ]
        unmarked = unmarked_labels(gold)
        paired = [without_labels(document, unmarked) for document in paired]
        self._tallies = list(map(tally, gold, paired))
        if with_gold_entities:
            for counts, truth, found in zip(self._tallies, gold, with_gold_entities, strict=True):
                if "events" in truth.layers:
                    guess = without_labels(found, unmarked)
                    counts.update(candidate_pairs(truth, guess, ON_GOLD_ENTITIES))
        self.counts = total(self._tallies)
        self.scores = scores(self.counts)
        self.outcomes = Outcomes(gold, paired)

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        return intervals(self._tallies)

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "documents": len(self._tallies),
            "scores": self.scores,
            "intervals": self.intervals,
            "labels": label_scores(self.counts),
        }
        if len(self.outcomes.right):
            record["calibration_error"] = self.outcomes.calibration_error()
        return record

    def markdown(self, *, per_label: bool = False) -> str:
        rows = [(title, self._cell(strict), self._cell(paper)) for title, strict, paper in _ROWS]
        header = (f"documents: {len(self._tallies)}", "strict (95% interval)", "paper-style")
        parts = [markdown_table(header, (row for row in rows if row[1] or row[2]))]
        if len(self.outcomes.right):
            kept = {f"{level:.2f}": self.outcomes.from_threshold(level) for level in _THRESHOLDS}
            parts += [
                f"Calibration error of events: {self.outcomes.calibration_error():.3f}",
                markdown_table(
                    ("minimum confidence", "event precision", "event recall"),
                    ((k, f"{v.precision:.3f}", f"{v.recall:.3f}") for k, v in kept.items()),
                ),
            ]
        for measure, labels in label_scores(self.counts).items() if per_label else ():
            parts.append(
                markdown_table(
                    (measure, "precision", "recall", "F1", "support"),
                    (
                        (
                            label,
                            *(f"{s[k]:.3f}" for k in ("precision", "recall", "f1")),
                            str(s["support"]),
                        )
                        for label, s in labels.items()
                    ),
                )
            )
        return "\n\n".join(parts)

    def _cell(self, name: str | None) -> str:
        if name not in self.scores:
            return ""
        low, high = self.intervals[name]
        return f"{self.scores[name]:.3f} ({low:.3f}–{high:.3f})"
