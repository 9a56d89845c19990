from dataclasses import replace
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.modules.span_extractors import SelfAttentiveSpanExtractor

from crudeoil_ee import Extractor, UserError
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.training.archive_annotator import ArchiveAnnotator, open_archive
from crudeoil_ee.training.modules.event_scorer import MaskedSpanExtractor
from crudeoil_ee.training.tensors import span_masks
from crudeoil_ee.training.transfer.sources import ArchiveFiles

ROOT = Path(__file__).parents[2]
CHAINS = ["joint", "combo2_arp", "baseline_arp", "stl_arp", "combo1_ed_arp", "mtl_transition"]
SOURCE = "{ train_on:: self.split('train'), dev_on:: self.split('dev') }"


def labels(passage):
    def plain(mention):
        return mention.start, mention.end, mention.label

    events = [
        (plain(f.trigger), [(plain(r.entity), r.label) for r in f.roles], f.properties, f.cues)
        for f in passage.events
    ]
    return list(map(plain, passage.entities)), events, [k[:2] for k in passage.links], passage.parse


@pytest.mark.parametrize("name", CHAINS)
def test_learns_and_reads_raw_text(lab, dev, name):
    scores = Comparison(dev, Extractor.load(lab.train(name)).pipe(dev)).scores
    assert scores["AC+"] > 0.7
    # Training validates with the scorer's code, on predicted spans.
    assert scores["AC+"] == pytest.approx(lab.metrics(name)["AC+"])


@pytest.mark.parametrize("name", CHAINS)
def test_a_batch_equals_single_passages(lab, dev, name):
    model = open_archive(lab.train(name)).model
    together, alone = ([p.blank() for d in dev for p in labelled_passages(d)] for _ in range(2))
    model.annotate(together)
    for passage in alone:
        model.annotate([passage])
    assert any(passage.events for passage in alone)
    assert list(map(labels, together)) == list(map(labels, alone))


@pytest.mark.parametrize("name", ["joint", "combo2_arp"])
def test_saving_and_loading_keeps_the_predictions(lab, dev, name, tmp_path):
    lab.train(name)
    params = Params.from_file(lab.write("again", name, "{ epochs:: 4 }"))
    trained = list(Extractor(ArchiveAnnotator(train_model(params, tmp_path))).pipe(dev))
    assert trained[0].entities
    assert list(Extractor.load(tmp_path / "model.tar.gz").pipe(dev)) == trained


def test_earlier_stages_stay_as_they_were(lab):
    first = open_archive(lab.train("combo2_emd_ed")).model.state_dict()
    second = open_archive(lab.train("combo2_arp")).model.state_dict()
    assert all(torch.equal(tensor, second[f"stages.0.{name}"]) for name, tensor in first.items())


def test_the_encoder_comes_from_the_earlier_stage(lab):
    first = ArchiveFiles(lab.train("combo2_emd_ed")).weights
    frozen = lab.train("frozen", "combo2_arp", "{ encoder_rate:: 0, epochs:: 1 }")
    second = ArchiveFiles(frozen).weights
    names = [name for name in first if name.startswith("encoder.")]
    assert names
    assert all(torch.equal(first[name], second[name]) for name in names)


def test_a_missing_stage_names_its_command(lab, tmp_path):
    path = lab.write("orphan", "combo2_arp", f"{{ settings+:: {{ runs: '{tmp_path}' }} }}")
    with pytest.raises(
        ConfigurationError, match=r"allennlp train experiments/combo2_emd_ed\.jsonnet -s"
    ):
        train_model(Params.from_file(path), tmp_path / "combo2_arp")


def test_the_parser_learns(lab):
    lab.train("parser")
    assert lab.metrics("parser")["LAS"] > 0.7


def test_channels_and_softmax_are_switches(lab):
    channels = "{ pos: 4, entity: 5, dependency: 6 }"
    head = f"{{ type: 'tagger', layer: 'triggers', decoder: 'softmax', channels: {channels} }}"
    change = f"{{ heads:: [{head}], parser:: self.trained_parser }}"
    tagger = open_archive(lab.train("channels", "stl_ed", change)).model.trainable
    assert (tagger.crf, tagger.projection.in_features) == (None, 32 + 15)
    assert lab.metrics("channels")["TC"] > 0.7


@pytest.mark.parametrize("name", ["polarity", "modality_window", "intensity_subtree"])
def test_property_scopes(lab, name):
    with pytest.raises(UserError, match="must be given"):
        Extractor.load(lab.train(name))
    assert lab.metrics(name)[f"{name.partition('_')[0]}_mcc"] > 0.5


def test_the_pipeline_joins_roles_and_transferred_properties(lab):
    for name in ("polarity", "modality"):
        lab.train(f"source_{name}_sentivent", change=SOURCE)
    [event] = Extractor.load(lab.train("pipeline"))("Norway did not cut output on Monday.").events
    assert (event.polarity, event.modality, event.intensity) == ("NEGATIVE", "ASSERTED", "NEUTRAL")
    assert "ATTRIBUTE" in {argument.role for argument in event.arguments}


def test_adaptive_pretraining_lowers_perplexity_and_starts_a_tagger(lab):
    lab.train("combert", change=SOURCE[:-1] + ", held_out:: [], epochs:: 25 }")
    assert lab.metrics("combert")["perplexity"] < 60  # chance is 141
    lab.train("combert_emd_ed")
    assert lab.metrics("combert_emd_ed")["TC"] > 0.7


def test_new_labels_are_added_after_the_old(lab):
    before = lab.train("few", "joint", "{ train_on:: self.split('augmented'), epochs:: 1 }")
    change = "{ start_from:: 'few', take:: 'archive', epochs:: 1, head_rate:: 0 }"
    after = lab.train("more", "joint", change)
    old, new = (Extractor.load(archive).schema.event_types for archive in (before, after))
    assert new[: len(old)] == old != new
    old, new = (
        ArchiveFiles(a).weights["heads.triggers.projection.weight"] for a in (before, after)
    )
    assert torch.equal(new[: len(old)], old)


@pytest.mark.parametrize("name", ["joint", "combo2_emd_ed"])
def test_gaps_in_the_labels_are_not_taught(lab, dev, name):
    model = open_archive(lab.train(name)).model
    full = list(labelled_passages(dev[0]))[1]
    for head, emptied, layer in [
        ("entities", replace(full, entities=[]), "events"),
        ("triggers", replace(full, events=[]), "all_entities"),
    ]:
        assert model.heads[head].run([emptied], with_labels=True)["loss"] > 3
        partial = replace(emptied, layers={layer})
        assert model.heads[head].run([partial], with_labels=True)["loss"] < 0.5


def test_span_pooling_is_allennlps():
    extractor, states = MaskedSpanExtractor(4), torch.randn(2, 6, 4)
    spans = torch.tensor([[1, 4], [5, 6]])
    inclusive = (spans - torch.tensor([0, 1])).unsqueeze(1)
    expected = SelfAttentiveSpanExtractor.forward(extractor, states, inclusive).squeeze(1)
    assert torch.allclose(
        extractor.pool(states, span_masks(spans, torch.arange(6))), expected, atol=1e-6
    )


def test_trains_in_bfloat16_where_the_processor_has_it(lab, dev, monkeypatch):
    model = open_archive(lab.train("joint")).model.train()
    seen = []
    layer = model.encoder.transformer.encoder.layer[0].intermediate
    layer.register_forward_hook(lambda module, inputs, output: seen.append(output.dtype))
    for has_it in (False, True):
        monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda has_it=has_it: has_it)
        loss = model.run(list(labelled_passages(dev[0])), with_labels=True)["loss"]
        assert loss.dtype == torch.float32
        assert loss.isfinite()
    assert seen == [torch.float32, torch.bfloat16]
