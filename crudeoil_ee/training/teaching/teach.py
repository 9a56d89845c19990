"""Writes a model folder that has the starting model's network and the taught types."""

import json
import logging
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from crudeoil_ee.corpora.examples import Example, read_examples, write_examples
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.extraction.model_folder import CARD, TAUGHT, Manifest
from crudeoil_ee.training.teaching.folder import (
    EXAMPLES,
    REVIEW,
    check_replaceable,
    copy_network,
    publish,
)
from crudeoil_ee.training.teaching.lexicon import similar_words
from crudeoil_ee.training.teaching.report import old_events_report, type_report, words_report
from crudeoil_ee.training.teaching.review import news_sentences, review
from crudeoil_ee.training.teaching.rounds import merge_rounds
from crudeoil_ee.training.teaching.shipped import CONFIG, shipped_sentences

_COMPARED_SENTENCES = 300
_STARTING_CARD = "\n# The model that it started from\n"


def teach(
    paths: Sequence[Path],
    start: Path,
    folder: Path,
    *,
    news: Iterable[Document] | None = None,
    config: Path | None = None,
    notify: Callable[[str], None] = lambda remark: None,
) -> str:
    """Returns the report. `folder` changes only when all has gone well."""
    manifest = _starting_manifest(start)
    check_replaceable(folder, start, [*paths, config or CONFIG])
    settings = (config or CONFIG).read_bytes()
    # A Jsonnet file can run code, so one that came with a model is never run unasked.
    if not config and (own := start / CONFIG.name).is_file() and own.read_bytes() != settings:
        notify(f"{own} has other settings; to keep them, give it as --config")
    earlier = read_examples([start / EXAMPLES]) if manifest.taught else []
    examples = merge_rounds(earlier, read_examples(paths), manifest.schema["event_roles"], notify)
    sentences = None if news is None else news_sentences(news)
    if sentences == []:
        raise UserError("the news has no sentence to review")

    target = folder.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".teach-") as name:
        draft = Path(name, "model")
        copy_network(start, manifest, draft)
        write_examples(examples, draft / EXAMPLES)
        (draft / CONFIG.name).write_bytes(settings)
        notify(f"training on {len(examples):,} sentences")
        model, scores = _train(draft / CONFIG.name, Path(name, "run"), config)
        np.savez_compressed(draft / TAUGHT, **model.weights)
        replace(manifest, taught=model.types, sha256={}).write(draft)

        stored = read_examples([draft / EXAMPLES])
        places = {copy.place: one.place for copy, one in zip(stored, examples, strict=True)}
        parts = []
        for kind, taught in model.types.items():
            words = words_report(taught, similar_words(kind, taught, examples))
            parts.append("\n".join(type_report(kind, scores[kind], places) + words))
        parts += _on_other_text(start, draft, folder, examples, sentences)
        report = "\n\n".join(parts) + "\n"
        _write_card(start, draft, list(scores), report)
        publish(draft, target, Path(name, "replaced"))
    return report


def _starting_manifest(start: Path) -> Manifest:
    if start.is_file():
        raise UserError(f"teach starts from a folder. Make one: crudeoil-ee export {start} FOLDER")
    manifest = Manifest.read(start)
    if manifest.language != "en":
        raise UserError(
            f"teach needs a model for English, and {start} reads {manifest.language}. Train it "
            "with a Jsonnet file, as docs/own-schema.md shows"
        )
    return manifest


def _train(config: Path, run: Path, given: Path | None) -> tuple[Any, dict[str, Any]]:
    """`allennlp train`, in this process. Returns the model and its cross-validation."""
    from allennlp.commands.train import train_model_from_file
    from allennlp.common.checks import ConfigurationError

    from crudeoil_ee.training.teaching.components import TaughtTypes

    logging.disable(logging.WARNING)
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            model = train_model_from_file(config, run)
    except (ConfigurationError, RuntimeError, TypeError, ValueError, KeyError) as error:
        if given is None:
            raise
        raise UserError(f"{given}: {str(error).replace(str(config), str(given))}") from error
    finally:
        logging.disable(logging.NOTSET)
    if not isinstance(model, TaughtTypes):
        raise UserError(f'{given}: the model must be of type "taught_types"')
    return model, json.loads((run / "metrics.json").read_bytes())["types"]


def _on_other_text(
    start: Path, draft: Path, folder: Path, examples: Sequence[Example], news: list[str] | None
) -> list[str]:
    manifest = Manifest.read(draft)
    own = [example.document.text for example in examples]
    if news is None:
        texts = own[:_COMPARED_SENTENCES] + shipped_sentences()[:_COMPARED_SENTENCES]
        source = "your examples and shipped sentences"
        advice = "Real news will score lower. Give --news to get its hits, ready to correct."
    else:
        found = review(draft, news, examples)
        texts = found.candidates[:_COMPARED_SENTENCES] + news[:_COMPARED_SENTENCES]
        source = "a sample of your news"
        hits = ", ".join(f"{found.hits[name]:,} {name}" for name in manifest.taught)
        advice = f"In {found.searched:,} sentences of your news it finds {hits}."
        if found.markup:
            (draft / REVIEW).write_text(found.markup, "utf-8")
            again = ["teach", folder / REVIEW, "--model", folder, "-o", folder]
            advice += (
                f" The surest and some doubtful ones are in {folder / REVIEW}. Correct them, and "
                f"run:\n\n    crudeoil-ee {shlex.join(map(str, again))}"
            )
    # As articles, since an event takes some facts from those before it.
    articles = ["\n\n".join(texts[at : at + 10]) for at in range(0, len(texts), 10)]
    before, after = (Extractor.load(model).pipe(articles) for model in (start, draft))
    return [old_events_report(before, after, manifest.taught, source), advice]


def _write_card(start: Path, draft: Path, types: Sequence[str], report: str) -> None:
    earlier = (start / CARD).read_text("utf-8") if (start / CARD).is_file() else ""
    earlier = earlier.rpartition(_STARTING_CARD)[2].removeprefix("# Model card\n")
    opening = (
        f"# Model card\n\n`crudeoil-ee teach` added {', '.join(types)} to the model below, from "
        f"the sentences in `{EXAMPLES}`, with the settings in `{CONFIG.name}`.\n\n"
    )
    (draft / CARD).write_text(opening + report + _STARTING_CARD + earlier, "utf-8")
