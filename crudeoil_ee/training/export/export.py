"""Exports an archive, checks the result against it, and calibrates it."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from sklearn.linear_model import LogisticRegression

from crudeoil_ee.corpora.catalogue import corpus_in, parse_location
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.event_types import INCIDENTS
from crudeoil_ee.extraction import model_folder
from crudeoil_ee.extraction.evaluation import evaluate, without_context
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.model_folder import CARD, MANIFEST, TOKENIZER, Manifest
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator, log_odds
from crudeoil_ee.scoring.calibration import Outcomes
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.scoring.scores import Confusion
from crudeoil_ee.scoring.tally import NONE
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator, open_archive
from crudeoil_ee.training.export.card import model_card
from crudeoil_ee.training.export.graphs import activation_ranges, write_graphs
from crudeoil_ee.training.export.tagger_graph import Ranges
from crudeoil_ee.training.models.joint_extractor import JointExtractor
from crudeoil_ee.training.teaching.shipped import shipped_sentences

_FILES = {MANIFEST, model_folder.TAGGER, model_folder.EVENTS, TOKENIZER, CARD}
_LAYOUTS = ("bert", "roberta", "xlm-roberta")
# int8 flips a few close calls. More than this many, and this share, is a broken export.
_TOLERATED, _TOLERATED_SHARE = 6, 0.1
_INCIDENT_BIASES = (0.0, 1.0, 2.0)
_PROBE = (
    "Brent fell 2% to $71.20 a barrel on Tuesday after U.S. crude inventories rose by 5 million "
    "barrels. OPEC did not cut output in March. Sanctions on Iran could deepen a supply shortage."
)


def export(
    archive_path: Path,
    folder: Path,
    *,
    dev: str | None = None,
    score_on: Sequence[str] = (),
    int8: bool = True,
    include_package: Sequence[str] = (),
) -> str:
    """Returns the model card. `folder` changes only once the export has passed its check."""
    if folder.exists() and (not folder.is_dir() or {p.name for p in folder.iterdir()} - _FILES):
        raise UserError(f"{folder} holds files that are not a model's: export to another folder")
    archive = open_archive(archive_path, include_package)
    model, config = archive.model, archive.config.as_dict(quiet=True)
    _require_joint(model)
    labelled = {location: load_documents(location) for location in score_on}
    dev_location, dev_documents = (
        (dev, load_documents(dev)) if dev else _own_dev(archive_path, config)
    )

    samples = [*(document.text for document in dev_documents), *shipped_sentences()]
    ranges = activation_ranges(model, samples) if int8 else None

    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".export-") as name:
        draft = Path(name) / "model"
        draft.mkdir()
        if any(event.measure for document in dev_documents for event in document.events):
            _favour_incidents(model, draft, dev_documents, ranges)
        _write_model(model, draft, ranges)
        texts = dev_documents or [Document(_PROBE)]
        found = list(Extractor.load(draft).pipe(texts, clean=False))
        agreement = _check(list(Extractor(ArchiveAnnotator(model)).pipe(texts, clean=False)), found)
        if dev_documents:
            agreement += f" The text was `{dev_location}`, which also calibrated the confidences."
            _calibrate(draft, dev_documents)
            labelled = {dev_location: dev_documents, **labelled}
        else:
            agreement += " No labelled data was at hand (`--dev`), so confidences are uncalibrated."
        extractor = Extractor.load(draft)
        comparisons = {k: evaluate(extractor, gold) for k, gold in labelled.items()}
        card = model_card(config, model, agreement, comparisons)
        (draft / CARD).write_text(card, "utf-8")
        if folder.exists():
            shutil.move(folder, Path(name) / "replaced")
        draft.rename(folder)
    return card


def _require_joint(model: Any) -> None:
    heads = model.heads if isinstance(model, JointExtractor) else {}
    is_joint = {"entities", "triggers", "events"} <= set(heads)
    if not is_joint or heads["entities"].needs or heads["triggers"].needs:
        raise UserError(
            "only a joint model, such as that of experiments/joint.jsonnet, can be exported. Run "
            "this one as it is, with: crudeoil-ee extract --model ARCHIVE"
        )
    if (layout := model.assets.encoder["model_type"]) not in _LAYOUTS:
        raise UserError(f"export knows {', '.join(_LAYOUTS)} encoders, and this one is {layout}")


def _own_dev(archive: Path, config: dict[str, Any]) -> tuple[str, list[Document]]:
    """An archive may not choose a file to be read. So its dev data counts only if it is a
    published corpus, or if the folder that it was trained in names the same."""
    location, beside = config.get("validation_data_path"), archive.with_name("config.json")
    if not isinstance(location, str):
        return "", []
    is_ours = beside.is_file() and json.dumps(location).encode() in beside.read_bytes()
    try:
        if is_ours or corpus_in(parse_location(location)[0]):
            return location, load_documents(location)
        return "", []
    except UserError:
        # An archive may be exported far from the data that it was trained on.
        return "", []


def _write_model(model: Any, folder: Path, ranges: Ranges | None) -> None:
    write_graphs(model, folder, ranges)
    (folder / TOKENIZER).write_text(model.assets.tokenizer, "utf-8")
    transitions = {name: model.heads[name].transitions() for name in ("entities", "triggers")}
    manifest = Manifest(
        model.assets.schema,
        model.assets.language,
        model.assets.window,
        model.heads["events"].link_threshold,
        {name: table.tolist() for name, table in transitions.items() if table is not None},
    )
    manifest.write(folder)


@torch.no_grad()
def _favour_incidents(
    model: Any, folder: Path, dev: Sequence[Document], ranges: Ranges | None
) -> None:
    """Incidents are rare and variously worded, so a tagger finds too few. This adds to their tags'
    logits whichever bias gives the best incident F1 on dev."""
    tagger = model.heads["triggers"]
    trained = tagger.projection.bias.clone()
    is_incident = [False, *(label in INCIDENTS for label in tagger.index for _ in "BI")]

    def score(bias: float) -> float:
        tagger.projection.bias.copy_(trained + bias * torch.tensor(is_incident))
        _write_model(model, folder, ranges)
        _calibrate(folder, dev)
        return Comparison(dev, without_context(OnnxAnnotator(folder), dev)).scores.get(
            "incident", 0
        )

    best = max(_INCIDENT_BIASES, key=score)
    tagger.projection.bias.copy_(trained + best * torch.tensor(is_incident))


def _check(expected: Sequence[Document], found: Sequence[Document]) -> str:
    counts = Comparison(expected, found).counts
    measures = [Confusion(counts, name) for name in ("entity", "TC", "AC+")]
    different = sum(m.gold[NONE] + m.predicted[NONE] for m in measures)
    same = sum(m.right.total() for m in measures)
    summary = (
        f"The archive and the export agree on {same:,} entities, triggers and arguments; "
        f"{different:,} more are given by only one of them."
    )
    if different > _TOLERATED + _TOLERATED_SHARE * same:
        raise UserError(f"{summary} That is too many, so nothing was written. Try --float32.")
    return summary


def _calibrate(folder: Path, dev: Sequence[Document]) -> None:
    """Platt scaling of the triggers, where there are enough right and wrong ones to fit it."""
    manifest = Manifest.read(folder)
    outcomes = Outcomes(dev, without_context(OnnxAnnotator(folder), dev))
    if min(outcomes.right.sum(), (~outcomes.right).sum()) < 10:
        return
    odds = [[log_odds(confidence)] for confidence in outcomes.confidence]
    fitted = LogisticRegression().fit(odds, outcomes.right)
    manifest.calibration = round(fitted.coef_.item(), 4), round(fitted.intercept_.item(), 4)
    # An event raises the expected F1 only if its chance of being right is over half that F1.
    manifest.least_confidence = round(outcomes.from_threshold(0).f1 / 2, 2)
    manifest.write(folder)
