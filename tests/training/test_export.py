import pytest
import torch
from torch import nn

from crudeoil_ee import Extractor, UserError
from crudeoil_ee.cli.main import main
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.export import export as exporting
from crudeoil_ee.training.transfer.pruning import prune

CRF = "{ heads:: [h + if h.type == 'tagger' then { decoder: 'crf' } else {} for h in super.heads] }"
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


def test_a_wrong_export_is_refused(lab, tmp_path, monkeypatch):
    write_graphs = exporting.write_graphs

    def write_another_model(model, folder, **options):
        bias = model.heads["triggers"].projection.bias.data
        bias[0] += 100
        write_graphs(model, folder, **options)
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
