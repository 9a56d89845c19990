"""An exported model as a starting point and a teacher, and the facts on their way through it."""

import json
from pathlib import Path

import pytest
import torch

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.document import FACTS
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator
from crudeoil_ee.training.export.export import export
from crudeoil_ee.training.transfer import distillation
from crudeoil_ee.training.transfer.exported import ExportedFiles
from crudeoil_ee.training.transfer.sources import ArchiveFiles, open_model
from crudeoil_ee.values import add_values
from crudeoil_ee.values.families import commodities, family

ROOT = Path(__file__).parents[2]
TRAIN = f"{ROOT}/fixtures/crudeoilnews:train"
CRF = "{ heads:: [h + if 'layer' in h then { decoder: 'crf' } else {} for h in super.heads] }"


def facts(documents):
    return [[getattr(e, name) for name in FACTS] for d in documents for e in d.events]


@pytest.fixture(scope="module")
def folder(lab):
    export(lab.train("joint"), lab.folder / "exported", int8=False)
    return lab.folder / "exported"


@pytest.mark.parametrize(("name", "change"), [("joint", "{}"), ("crf", CRF)])
def test_a_float_export_reads_back_as_its_archives_weights(lab, tmp_path, name, change):
    archive = lab.train(name, "joint", change)
    export(archive, tmp_path / "model", int8=False)
    stored, read = ArchiveFiles(archive).weights, ExportedFiles(tmp_path / "model").weights
    folded = ("position_embeddings", "token_type_embeddings", "_constraint_mask")
    names = [name for name in stored if not any(part in name for part in folded)]
    assert any("rightward" in name for name in names)
    assert [name for name in names if not torch.equal(stored[name], read[name])] == []


@pytest.mark.parametrize("model", [BUNDLED, ROOT / "fixtures/stored/format1/model"])
def test_an_int8_model_reads_back_with_its_events(dev, model):
    read_back = Extractor(ArchiveAnnotator(open_model(model))).pipe(dev)
    scores = Comparison(list(Extractor.load(model).pipe(dev)), read_back).scores
    assert min(scores["entity"], scores["TC"], scores["AC+"]) > 0.9


def test_facts_are_learnt_on_top_of_a_model_folder(lab, folder, tmp_path):
    documents = load_documents(TRAIN)
    for document in documents:
        add_values(document)
        for event in document.events:
            event.commodity = next(iter(commodities(event)), None)
            event.measure = "price" if family(event) == "price" else "other"
            event.status = "denied" if event.polarity == "NEGATIVE" else "actual"
    labels = tmp_path / "facts.jsonl"
    labels.write_text("\n".join(json.dumps(document.to_dict()) for document in documents))
    change = f"""{{
      start_from:: '{folder}/', take:: 'archive', epochs:: 8,
      train_on:: '{labels}', dev_on:: '{labels}', held_out:: [],
    }}"""
    archive = lab.train("facts", "joint", change)
    export(archive, tmp_path / "model", int8=False)
    found = list(Extractor.load(tmp_path / "model").pipe(documents))
    assert Comparison(documents, found).scores["figure"] > 0.7
    assert {"price", "other"} == {measure for measure, *_ in facts(found)}


def test_a_folder_teaches_a_student_with_more_labels_and_reads_once(
    lab, dev, folder, tmp_path, monkeypatch
):
    news = tmp_path / "news"
    news.mkdir()
    (news / "a.jsonl").write_text(
        "\n".join(json.dumps({"text": d.text}) for d in load_documents(TRAIN))
    )
    (tmp_path / "own.txt").write_text("Acme merged.")
    (tmp_path / "own.ann").write_text("T1\tMERGER 5 11\tmerged\nE1\tMERGER:T1\n")
    read, original = [], distillation.Teachers._read

    def counted(self, passages, device):
        read.extend(tuple(passage.words) for passage in passages)
        return original(self, passages, device)

    monkeypatch.setattr(distillation.Teachers, "_read", counted)
    change = f"""{{
      start_from:: '{folder}/', take:: 'archive', teachers:: ['{folder}/'], epochs:: 6,
      train_on:: ['{news}:train', {{ location: '{tmp_path}/own.ann', draw: 20 }}],
    }}"""
    extractor = Extractor.load(lab.train("from_folder", "joint", change))
    assert len(read) == len(set(read)) > 0
    assert Comparison(dev, extractor.pipe(dev)).scores["AC+"] > 0.7
    assert [event.type for event in extractor("Acme merged.").events] == ["MERGER"]
