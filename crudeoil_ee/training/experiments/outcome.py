"""Scores a trained run."""

import json
import re
from typing import Any

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.scoring.comparison import Comparison, label_scores
from crudeoil_ee.scoring.scores import scores
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator, open_archive
from crudeoil_ee.training.experiments.plan import Run

_BATCH_SIZE = 16


def outcome(run: Run) -> dict[str, Any]:
    """`dev` is the best epoch's validation. Runs on CrudeOilNews also get `scores` on its test
    part: from raw text, unless the model must be given triggers or a parse."""
    metrics = json.loads((run.folder / "metrics.json").read_bytes())
    prefix = "best_validation_"
    hours, minutes, seconds = re.findall(r"[\d.]+", metrics.get("training_duration", "0:0:0"))[-3:]
    result: dict[str, Any] = {
        "minutes": round(60 * int(hours) + int(minutes) + float(seconds) / 60, 1),
        "dev": {k.removeprefix(prefix): v for k, v in metrics.items() if k.startswith(prefix)},
    }
    result["dev"].pop("loss", None)
    test, is_crude_oil = re.subn(
        r"(crudeoilnews:(?:fold\d/)?)dev$", r"\1test", run.config["validation_data_path"]
    )
    if not is_crude_oil:
        return result
    model, gold = open_archive(run.archive).model, load_documents(test)
    if model.needs:
        passages = [
            p for document in gold for p in labelled_passages(document, model.assets.window)
        ]
        for start in range(0, len(passages), _BATCH_SIZE):
            model(passages[start : start + _BATCH_SIZE])
        counts = model.scores.counts
    else:
        counts = Comparison(gold, Extractor(ArchiveAnnotator(model)).pipe(gold)).counts
    return result | {
        "given": sorted(model.needs),
        "scores": {name: value for name, value in scores(counts).items() if model.is_scored(name)},
        "labels": {
            measure: _commonest_first(labels)
            for measure, labels in label_scores(counts).items()
            if model.is_scored(measure)
        },
    }


def _commonest_first(labels: dict[str, dict[str, float]]) -> dict[str, list[float]]:
    """Each label's F1 and support."""
    ranked = sorted(labels.items(), key=lambda item: -item[1]["support"])
    return {label: [score["f1"], score["support"]] for label, score in ranked}
