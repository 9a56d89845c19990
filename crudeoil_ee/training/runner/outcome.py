"""Scores a trained run."""

import json
import re
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import Any

import torch

from crudeoil_ee.corpora.fewfc import FewFC
from crudeoil_ee.corpora.locations import load_documents, open_location
from crudeoil_ee.document import Document
from crudeoil_ee.extraction.evaluation import with_gold_entities
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.scoring.ccks import ccks_document_scores
from crudeoil_ee.scoring.comparison import Comparison, label_scores
from crudeoil_ee.scoring.scores import scores
from crudeoil_ee.scoring.tally import Tally
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator
from crudeoil_ee.training.models.passage_model import PassageModel
from crudeoil_ee.training.runner.plan import Run, training_parts

_BATCH_SIZE = 64
_BEST = "best_validation_"


def outcome(run: Run, model: PassageModel) -> dict[str, Any]:
    """`dev` is the best epoch's validation, and `scores` are on the experiment's `test_on`."""
    device = torch.device(run.settings.device or ("cuda" if torch.cuda.is_available() else "cpu"))
    model.to(device).eval()
    metrics = json.loads((run.folder / "metrics.json").read_bytes())
    hours, minutes, seconds = re.findall(r"[\d.]+", metrics.get("training_duration", "0:0:0"))[-3:]
    result: dict[str, Any] = {
        "minutes": round(60 * int(hours) + int(minutes) + float(seconds) / 60, 1),
        "device": torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu",
        "dev": {k.removeprefix(_BEST): v for k, v in metrics.items() if k.startswith(_BEST)},
    }
    result["dev"].pop("loss", None)
    dev, test = run.config["validation_data_path"], run.config.get("test_data_path")
    if not test:
        return result
    if not _is_fewfc(test):
        parts = training_parts(run.config)
        new = {
            label for part in parts for key in ("types", "without") for label in part.get(key, ())
        }
        return result | _strict_scores(model, load_documents(test), new)
    if "roles" in model.gives and not model.needs:
        result["dev"] |= _on_fewfc(model, load_documents(dev)) if _is_fewfc(dev) else {}
        result["scores"] = _on_fewfc(model, load_documents(test))
    return result


def _is_fewfc(location: str) -> bool:
    return isinstance(open_location(location)[0], FewFC)


def _read(model: PassageModel, gold: list[Document]) -> list[Document]:
    return list(Extractor(ArchiveAnnotator(model)).pipe(gold, clean=False))


def _on_fewfc(model: PassageModel, gold: list[Document]) -> dict[str, float]:
    return {f"ccks_{k}": v for k, v in ccks_document_scores(gold, _read(model, gold)).items()}


def _strict_scores(model: PassageModel, gold: list[Document], new: Set[str]) -> dict[str, Any]:
    """From raw text, unless the model must be given triggers or a parse. Where training set some
    event types apart, they and the rest are also scored alone."""
    if model.needs:
        counts, apart = _with_given_labels(model, gold), {}
    else:
        found = _read(model, gold)
        given = (
            with_gold_entities(ArchiveAnnotator(model), gold) if "roles" in model.gives else None
        )
        counts = Comparison(gold, found, with_gold_entities=given).counts
        apart = _new_and_old(gold, found, new) if new else {}
    return {
        "given": sorted(model.needs),
        "scores": {k: v for k, v in scores(counts).items() if model.scores.is_scored(k)} | apart,
        "labels": {
            measure: _commonest_first(labels)
            for measure, labels in label_scores(counts).items()
            if model.scores.is_scored(measure)
        },
    }


def _with_given_labels(model: PassageModel, gold: list[Document]) -> Tally:
    passages = [p for document in gold for p in labelled_passages(document, model.assets.window)]
    model.scores.reset()
    for start in range(0, len(passages), _BATCH_SIZE):
        batch = passages[start : start + _BATCH_SIZE]
        predicted = list(map(model.given, batch))
        model.annotate(predicted)
        model.scores(predicted, batch)
    return model.scores.counts


def _new_and_old(gold: list[Document], found: list[Document], new: Set[str]) -> dict[str, float]:
    apart: dict[str, float] = {}
    for side, is_new in (("new", True), ("old", False)):
        own = Comparison(_only(gold, new, is_new), _only(found, new, is_new)).scores
        apart |= {f"{side}_{name}": own[name] for name in ("TC", "AC+") if name in own}
    return apart


def _only(documents: Iterable[Document], types: Set[str], among: bool) -> list[Document]:
    return [
        replace(d, events=[e for e in d.events if (e.type in types) == among], links=[])
        for d in documents
    ]


def _commonest_first(labels: dict[str, dict[str, float]]) -> dict[str, list[float]]:
    """Each label's F1 and support."""
    ranked = sorted(labels.items(), key=lambda item: -item[1]["support"])
    return {label: [score["f1"], score["support"]] for label, score in ranked}
