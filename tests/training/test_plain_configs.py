"""Each registered model, trained alone from the plain config in docs/training.md."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch
from allennlp.models import Model
from allennlp.modules.span_extractors import EndpointSpanExtractor
from transformers import AutoModel

from crudeoil_ee.training.archive_annotator import open_archive
from crudeoil_ee.training.assets import AssetsVocabulary
from crudeoil_ee.training.dataset_readers.fields import FIELDS
from crudeoil_ee.training.dataset_readers.passages import PassageReader

ROOT = Path(__file__).parents[2]
CORPUS, ENCODER = f"{ROOT}/fixtures/crudeoilnews", f"{ROOT}/fixtures/encoder"
OTHER_LABELS = f"{ROOT}/fixtures/outages/check"
# Each with the score that it must report, and the output that it must fill.
MODELS = [
    ({"type": "bio_crf_tagger", "layer": "entities"}, "entity", "entities"),
    ({"type": "gcn_role_classifier", "size": 16}, "AC+", "events"),
    ({"type": "property_classifier", "name": "modality"}, "modality_mcc", "events"),
    ({"type": "event_classifier", "size": 16}, "AC+", "events"),
    ({"type": "transition_extractor", "size": 32}, "TC", "entities"),
    ({"type": "event_type_classifier"}, "types", "readings"),
    ({"type": "event_ner"}, "mentions", "readings"),
    ({"type": "dependency_parser", "arc_size": 16}, "LAS", "parse"),
    ({"type": "masked_language"}, "perplexity", "words"),
    ({"type": "joint_extractor"}, "AC+", "entities"),
]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture(scope="module")
def instances():
    return list(PassageReader().read(f"{CORPUS}:dev"))


@pytest.fixture(scope="module")
def vocab(instances):
    return AssetsVocabulary.build(instances, ENCODER)


def build(vocab, **config):
    return Model.from_params(Params(config), vocab=vocab)


def tensors(instances, vocab):
    batch = Batch(instances)
    batch.index_instances(vocab)
    return batch.as_tensor_dict()


@pytest.mark.parametrize(("model", "score", "output"), MODELS, ids=[m["type"] for m, *_ in MODELS])
def test_trains_saves_loads_and_predicts(tmp_path, model, score, output):
    config = json.loads(blocks("training.md", "json")[0])
    config |= {"train_data_path": f"{CORPUS}:train", "validation_data_path": f"{CORPUS}:dev"}
    config["model"], config["vocabulary"]["encoder"] = dict(model), ENCODER
    config["trainer"]["optimizer"] |= {"encoder_rate": 3e-3, "head_rate": 3e-2}
    config["data_loader"]["batch_size"] = 8
    config["trainer"]["num_epochs"] = 4
    trained = train_model(Params(config), tmp_path).eval()
    first, last = (json.loads((tmp_path / f"metrics_epoch_{n}.json").read_text()) for n in (0, 3))
    assert 0 < last["best_validation_loss"] < first["validation_loss"]
    assert f"validation_{score}" in last

    archive = open_archive(tmp_path / "model.tar.gz")
    assert type(archive.model) is Model.by_name(model["type"])
    dev = list(archive.dataset_reader.read(f"{CORPUS}:dev"))
    found = archive.model.forward_on_instances(dev)
    assert found == trained.forward_on_instances(dev)
    assert any(one[output] for one in found)
    assert archive.model.forward_on_instance(dev[0])["loss"] >= 0


@pytest.mark.parametrize("model", [m for m, *_ in MODELS if m["type"] != "gcn_role_classifier"])
def test_labels_that_training_never_saw_have_a_loss(vocab, model):
    batch = tensors(list(PassageReader().read(OTHER_LABELS)), vocab)
    assert build(vocab, **model).forward(**batch)["loss"].isfinite()


@pytest.mark.parametrize("model", [m for m, *_ in MODELS], ids=lambda model: model["type"])
def test_a_batch_with_no_labels_can_be_trained_on(vocab, model):
    batch = tensors([PassageReader().text_to_instance("Traders met.")], vocab)
    loss = build(vocab, **model)(**batch)["loss"]
    loss.backward()
    assert loss.isfinite()


def test_a_new_model_has_the_encoders_weights(vocab):
    weights = build(vocab, type="joint_extractor").encoder.transformer.state_dict()
    pretrained = AutoModel.from_pretrained(ENCODER).state_dict()
    assert all(torch.equal(tensor, pretrained[name]) for name, tensor in weights.items())


def test_heads_are_taken_over_only_with_their_labels():
    source = f"{ROOT}/fixtures/stored/format1/model.tar.gz"
    few = list(PassageReader().read(f"{CORPUS}:augmented"))
    config = {"type": "bio_crf_tagger", "layer": "triggers", "initializer": "archive"}
    with pytest.raises(ConfigurationError, match="keep_labels"):
        build(AssetsVocabulary.build(few, source), **config)
    model = build(AssetsVocabulary.build(few, source, keep_labels=True), **config)
    earlier = open_archive(source).model
    assert torch.equal(model.projection.weight, earlier.heads["triggers"].projection.weight)
    assert model.assets.pos_tags == earlier.assets.pos_tags


def test_fields_hold_indices_into_the_vocabulary(vocab, instances):
    batch = tensors(instances, vocab)
    passage = batch["passages"][1]
    [event] = passage.events
    roles = [
        vocab.get_token_from_index(i, "role_labels") for i in batch["roles"][1, 0].tolist() if i > 0
    ]
    assert roles == [role.label for role in sorted(event.roles, key=lambda r: r.entity.start)]
    start, end, kind = batch["triggers"][1, 0].tolist()
    assert (start, end) == (event.trigger.start, event.trigger.end)
    assert vocab.get_token_from_index(kind, "event_labels") == event.trigger.label


def test_the_property_classifier_calls_any_span_extractor(vocab, instances):
    extractor = {"type": "endpoint", "combination": "x,y,x*y"}
    model = build(vocab, type="property_classifier", name="polarity", span_extractor=extractor)
    assert isinstance(model.span_extractor, EndpointSpanExtractor)
    calls = []
    model.span_extractor.register_forward_hook(lambda _, inputs, __: calls.append(inputs[1]))
    batch = tensors(instances, vocab)
    model(**batch)
    triggers = [event.trigger for passage in batch["passages"] for event in passage.events]
    assert [spans.tolist() for spans in calls] == [[[[t.start, t.end - 1]] for t in triggers]]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"type": "event_ner", "sise": 3}, "EventNer has no setting 'sise'"),
        ({"type": "property_classifier", "name": "mood"}, "one of polarity"),
        ({"type": "joint_extractor", "heads": ["event_ner"] * 2}, "two heads have the name"),
        ({"type": "joint_extractor", "heads": ["joint_extractor"]}, "must be a TaskModel"),
        ({"type": "joint_extractor", "loss_weights": [1]}, "give 3 loss_weights"),
        ({"type": "joint_extractor", "heads": [{"type": "event_ner", "encoder": {}}]}, "its heads"),
        ({"type": "pipeline", "stages": ["first.tar.gz"]}, "in the vocabulary's stages"),
        ({"type": "event_model", "heads": []}, "only for old archives"),
    ],
)
def test_a_wrong_model_says_what_is_wrong(vocab, config, message):
    with pytest.raises(ConfigurationError, match=message):
        build(vocab, **config)


def test_roles_with_no_parse_say_how_to_get_one(vocab):
    batch = tensors(list(PassageReader().read(OTHER_LABELS)), vocab)
    with pytest.raises(ConfigurationError, match="with a parser"):
        build(vocab, type="gcn_role_classifier")(**batch)


def test_the_tensors_page(lab, monkeypatch, capsys):
    lab.train("joint")
    monkeypatch.chdir(lab.folder)
    exec(blocks("tensors.md", "python")[0])
    page = (ROOT / "docs/tensors.md").read_text("utf-8")
    assert f"It prints `{capsys.readouterr().out.splitlines()[-1]}`" in page
    assert [name for name in FIELDS if f"`{name}`" not in page] == []


def test_the_walk_through_of_adding_a_model(lab, allennlp, tmp_path, monkeypatch):
    shutil.copytree(lab.train("combo2_emd_ed").parent, tmp_path / "runs/combo2_emd_ed")
    shutil.copytree(ROOT / "experiments", tmp_path / "experiments", ignore=lambda *_: ["results"])
    shutil.copytree(ROOT / "fixtures/articles", tmp_path / "fixtures/articles")
    monkeypatch.chdir(tmp_path)
    Path("my_roles.py").write_text(blocks("training.md", "python")[0])
    tiny = f"+ (import '{ROOT}/fixtures/configs/tiny.libsonnet')"
    Path("experiments/pair_roles.jsonnet").write_text(blocks("training.md", "jsonnet")[1] + tiny)
    train, predict = (shlex.split(c)[1:] for c in blocks("training.md", "console")[0].splitlines())
    allennlp(*train)
    metrics = json.loads(Path("runs/pair_roles/metrics.json").read_text())
    assert metrics["best_validation_AC+"] > 0.6
    allennlp(*predict, "--output-file", "found.jsonl")
    assert '"role": "ITEM"' in Path("found.jsonl").read_text()
