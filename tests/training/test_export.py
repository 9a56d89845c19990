import numpy as np
import pytest
import torch
from torch import nn

from crudeoil_ee import Extractor, UserError
from crudeoil_ee.cli.main import main
from crudeoil_ee.extraction.onnx_graphs import Tagger
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.export import export as exporting
from crudeoil_ee.training.export import tagger_graph
from crudeoil_ee.training.transfer.exported import ExportedFiles
from crudeoil_ee.training.transfer.pruning import prune
from crudeoil_ee.training.transfer.sources import ArchiveFiles

CRF = "{ heads:: [h + if 'layer' in h then { decoder: 'crf' } else {} for h in super.heads] }"
PRUNED = """{
  start_from:: 'joint', take:: 'pruned', epochs:: 3,
  shape+:: { attention_heads: 2, feedforward: 24 },
}"""


@pytest.mark.parametrize(("name", "change"), [("joint", "{}"), ("crf", CRF), ("pruned", PRUNED)])
def test_a_float_export_equals_its_archive(lab, dev, tmp_path, name, change):
    archive = lab.train(name, "joint", change)
    exporting.export(archive, tmp_path / "model", int8=False)
    texts = [*dev, "rose", "Diesel fell 4% and Brent rose 1% after Canada cut output, as WTI slid."]
    expected, found = (list(Extractor.load(m).pipe(texts)) for m in (archive, tmp_path / "model"))
    scores = Comparison(expected, found).scores
    assert [scores[name] for name in ("entity", "AC+", "link", "polarity_f1")] == [1, 1, 1, 1]
    for one, other in zip(expected[0].events, found[0].events, strict=True):
        assert one.confidence == pytest.approx(other.confidence, abs=1e-3)


def test_the_command_writes_an_int8_model_with_its_card(lab, dev, tmp_path):
    folder = tmp_path / "model"
    for _ in range(2):  # an earlier export is replaced
        assert main(["export", str(lab.train("joint")), str(folder)]) == 0
    assert Comparison(dev, Extractor.load(folder).pipe(dev)).scores["AC+"] > 0.7
    assert b"QAttention" in (folder / "tagger.onnx").read_bytes()
    card = (folder / "README.md").read_text("utf-8")
    assert all(part in card for part in ("academic research", "AC+", "agree on"))


@pytest.fixture(scope="module")
def int8_folder(lab):
    with pytest.MonkeyPatch.context() as patch:
        # The tiny encoder has no outliers, so smooth every input.
        patch.setattr(tagger_graph, "_OUTLIER_RATIO", 0)
        exporting.export(lab.train("joint"), lab.folder / "int8")
    return lab.folder / "int8"


def test_a_batch_gives_each_passage_the_bits_that_it_has_alone(int8_folder, monkeypatch):
    tagger, random = Tagger(int8_folder / "tagger.onnx"), np.random.default_rng(0)
    passages = [
        (random.integers(5, 100, length).tolist(), list(range(1, length - 1, step)))
        for length in (3, 4, 9, 33, 130)
        for step in (1, 2, 3, 1, 5)
    ]
    alone = [tagger([passage]) for passage in passages]
    runs, run = [], tagger.session.run
    monkeypatch.setattr(tagger.session, "run", lambda *given: runs.append(1) or run(*given))
    together = tagger(passages)
    assert len(runs) == 6
    for name in ("entity_tags", "trigger_tags", "states"):
        parts = [np.vstack(getattr(tagged, name)) for tagged in alone]
        assert np.array_equal(np.vstack(getattr(together, name)), np.vstack(parts))


def test_int8_weights_read_back_to_within_their_rounding(lab, int8_folder):
    stored, read = ArchiveFiles(lab.train("joint")).weights, ExportedFiles(int8_folder).weights
    names = [name for name in read if "position_" not in name and "token_type" not in name]
    errors = [(stored[name] - read[name]).norm() / stored[name].norm() for name in names]
    assert 0 < max(errors) < 0.02


def test_a_wrong_export_is_refused(lab, tmp_path, monkeypatch):
    write_graphs = exporting.write_graphs

    def write_another_model(model, folder, ranges):
        bias = model.heads["triggers"].projection.bias.data
        bias[0] += 100
        write_graphs(model, folder, ranges)
        bias[0] -= 100

    monkeypatch.setattr(exporting, "write_graphs", write_another_model)
    with pytest.raises(UserError, match="nothing was written"):
        exporting.export(lab.train("joint"), tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_other_files_are_not_replaced(lab, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="another folder"):
        exporting.export(lab.train("joint"), tmp_path)


def test_a_staged_model_is_refused(lab, tmp_path):
    with pytest.raises(UserError, match="only a joint model"):
        exporting.export(lab.train("combo2_arp"), tmp_path / "model")


@torch.no_grad()
def test_pruning_hands_a_copys_work_to_its_original():
    torch.manual_seed(0)
    first, second, inputs = nn.Linear(6, 8), nn.Linear(8, 3), torch.randn(500, 6)
    first.weight[4:], first.bias[4:] = 2 * first.weight[:4], 2 * first.bias[:4]
    expected = second(first(inputs).relu())
    prune([first], second, first(inputs).relu(), keep=4, group=2)
    assert first.weight.shape == (4, 6)
    assert torch.allclose(second(first(inputs).relu()), expected, atol=0.01)
