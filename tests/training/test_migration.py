"""Archives of format 1. Their events and losses are as the code that trained them gave them."""

import json
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.models import Model

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import FACTS
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.archive_annotator import open_archive
from crudeoil_ee.training.dataset_readers.passages import PassageReader
from crudeoil_ee.training.export.export import export
from crudeoil_ee.training.migration.config import upgraded_model
from crudeoil_ee.training.runner.configs import evaluate
from crudeoil_ee.training.transfer.sources import ArchiveFiles

ROOT = Path(__file__).parents[2]
STORED = ROOT / "fixtures/stored/format1"
PIPELINE, WITH_FACTS = (STORED / name / "model.tar.gz" for name in ("pipeline", "facts"))


def stored_events(archive):
    return load_documents(str(archive.with_name("events.jsonl")))


def labels(documents):
    return [
        (
            (event.type, event.trigger, event.polarity, *(getattr(event, name) for name in FACTS)),
            [(argument.role, argument.start, argument.end) for argument in event.arguments],
        )
        for document in documents
        for event in document.events
    ]


def loss(model, location):
    passages = [instance["passages"].metadata for instance in PassageReader().read(location)]
    return model.run(passages, with_labels=True)["loss"].item()


@pytest.mark.parametrize("archive", [PIPELINE, WITH_FACTS])
def test_gives_the_same_events(archive):
    stored = stored_events(archive)
    assert any(arguments for _, arguments in labels(stored))
    assert labels(Extractor.load(archive).pipe(stored)) == labels(stored)


def test_gives_the_same_losses():
    roles, polarity = open_archive(PIPELINE).model.stages
    models = [roles.parser.model, roles.stages[0], roles, polarity]
    losses = [loss(model, f"{ROOT}/fixtures/crudeoilnews:dev") for model in models]
    assert losses == pytest.approx([0.153591, 0.383057, 1.173143, 0.047078], rel=1e-3)
    with_facts = loss(open_archive(WITH_FACTS).model, WITH_FACTS.with_name("events.jsonl"))
    assert with_facts == pytest.approx(0.283321, rel=1e-3)


def test_one_with_facts_exports(tmp_path):
    export(WITH_FACTS, tmp_path / "model")
    stored = stored_events(WITH_FACTS)
    scores = Comparison(stored, Extractor.load(tmp_path / "model").pipe(stored)).scores
    assert min(scores["AC+"], scores["figure"]) > 0.9


def test_is_a_stage_and_a_start_of_a_new_archive(lab):
    change = f"""{{
      archive(name):: if name == 'first' then '{PIPELINE}' else '{WITH_FACTS}',
      stages:: ['first'], start_from:: 'second', shape:: {{}}, encoder_rate:: 0, epochs:: 1,
    }}"""
    archive = lab.folder / "on_old_ones/model.tar.gz"
    train_model(Params.from_file(lab.write("on_old_ones", "intensity", change)), archive.parent)
    old, new = open_archive(PIPELINE).model, open_archive(archive).model
    torch.testing.assert_close(new.stages[0].state_dict(), old.state_dict())
    name = "encoder.transformer.embeddings.word_embeddings.weight"
    assert torch.equal(new.trainable.state_dict()[name], ArchiveFiles(WITH_FACTS).weights[name])


def test_an_experiment_with_the_short_names_gives_the_migrated_model(tmp_path):
    names = ["tagger", "gcn_roles", "events", "transitions", "event_types", "dependencies"]
    heads = [
        *({"type": name} for name in names),
        {"type": "property", "scope": "window", "weight": 2},
    ]
    (tmp_path / "old.jsonnet").write_text(
        f"(import '{ROOT}/experiments/joint.jsonnet') {{ heads:: {json.dumps(heads)} }}"
    )
    model = evaluate(tmp_path / "old.jsonnet", Settings())["model"]
    old = {"heads": heads, "encoder": {}, "stages": [], "initializer": {"type": "encoder"}}
    assert model == upgraded_model(old)
    assert {head["type"] for head in model["heads"]} <= set(Model.list_available())
