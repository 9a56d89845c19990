import json
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.common import Params
from allennlp.common.params import with_overrides
from allennlp.training.optimizers import Optimizer
from transformers import AutoConfig, AutoModel

from crudeoil_ee import Extractor
from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.settings import Settings
from crudeoil_ee.training.runner.configs import evaluate
from crudeoil_ee.training.transfer.sources import ArchiveFiles

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def other_encoder(tmp_path_factory):
    """The fixture encoder's shape, with other weights."""
    folder = shutil.copytree(
        ROOT / "fixtures/encoder", tmp_path_factory.mktemp("other") / "encoder"
    )
    AutoModel.from_config(AutoConfig.from_pretrained(folder)).save_pretrained(folder)
    return str(folder)


def test_one_key_names_the_encoder(lab, allennlp, other_encoder, tmp_path):
    config = lab.write("still", "baseline_ed", "{ encoder_rate:: 0, epochs:: 1 }")
    allennlp(
        "train", config, "-s", tmp_path, "-o", json.dumps({"vocabulary.encoder": other_encoder})
    )
    name = "embeddings.word_embeddings.weight"
    trained = ArchiveFiles(tmp_path / "model.tar.gz").weights[f"encoder.transformer.{name}"]
    assert torch.equal(trained, AutoModel.from_pretrained(other_encoder).state_dict()[name])


@pytest.mark.parametrize(
    ("change", "is_overridden", "message"),
    [
        ("start_from:: 'joint', take:: 'archive'", True, "takes over trained heads"),
        ("start_from:: 'joint', take:: 'pruned'", True, "takes over trained heads"),
        ("stages:: ['joint'], heads:: []", True, "only joins trained stages"),
        ("start_from:: 'joint', encoder:: 'OTHER'", False, "it continues .*joint"),
        ("start_from:: 'STORED/', settings+:: { encoder: 'OTHER' }", False, "it continues"),
    ],
)
def test_a_stage_that_cannot_use_the_encoder_says_so(
    lab, allennlp, other_encoder, tmp_path, change, is_overridden, message
):
    lab.train("joint")
    change = change.replace("OTHER", other_encoder)
    change = change.replace("STORED", f"{ROOT}/fixtures/stored/format1/model")
    config = lab.write("unusable", "joint", f"{{ {change} }}")
    overrides = json.dumps({"vocabulary.encoder": other_encoder} if is_overridden else {})
    with pytest.raises(SystemExit, match=f"cannot use the encoder {other_encoder}.*{message}"):
        allennlp("train", config, "-s", tmp_path, "-o", overrides)


def test_fewer_epochs_keep_the_model(lab, allennlp, tmp_path):
    allennlp("train", lab.write("joint"), "-s", tmp_path, "-o", '{"trainer.num_epochs": 1}')
    assert json.loads((tmp_path / "metrics.json").read_bytes())["best_epoch"] == 0
    assert Extractor.load(tmp_path / "model.tar.gz").schema.event_types


@pytest.mark.parametrize(
    ("experiment", "overrides", "width", "expected"),
    [
        ("joint", {}, 384, [2e-4, 2e-3]),
        ("joint", {}, 768, [5e-5, 2e-3]),
        ("parser", {}, 1024, [1e-4, 2e-3]),
        ("combert", {}, 768, [1e-4, 3e-4]),
        ("market", {}, 768, [5e-4, 2e-3]),
        ("joint", {"trainer.optimizer.encoder_rate": 1e-3}, 768, [1e-3, 2e-3]),
    ],
)
def test_the_rate_follows_the_encoders_size(experiment, overrides, width, expected):
    settings = Settings(encoder="my-base-encoder" if width < 768 else "my-encoder")
    computed = evaluate(ROOT / f"experiments/{experiment}.jsonnet", settings)
    config = Params(with_overrides(computed, overrides))
    parameters = [
        ("encoder.transformer.dense.weight", torch.zeros(4 * width, width)),
        ("heads.dense.weight", torch.zeros(800, 800)),
    ]
    optimizer = Optimizer.from_params(config["trainer"]["optimizer"], model_parameters=parameters)
    assert [group["lr"] for group in optimizer.param_groups] == pytest.approx(expected)


@pytest.mark.parametrize(
    "mistake",
    [
        {"vocabulary.encoder": "missing/model.tar.gz"},
        {
            "train_data_path": [
                {"location": f"{ROOT}/fixtures/crudeoilnews:train", "types": ["OIL"]}
            ]
        },
        {"trainer.optimizer.type": "missing"},
    ],
)
def test_a_failed_start_does_not_block_the_next(lab, allennlp, tmp_path, mistake):
    command = ["train", lab.write("short", "baseline_ed", "{ epochs:: 1 }"), "-s", tmp_path]
    with pytest.raises(SystemExit, match=r"missing|no event of type OIL"):
        allennlp(*command, "-o", json.dumps(mistake))
    allennlp(*command)
    files = set(tmp_path.iterdir())
    with pytest.raises(SystemExit, match="not empty"):
        allennlp(*command)
    assert tmp_path / "model.tar.gz" in files == set(tmp_path.iterdir())


def test_run_scores_test_on_even_after_a_killed_start(lab, tmp_path):
    test_on = f"{ROOT}/fixtures/outages/check"
    config = lab.write("elsewhere", "joint", f"{{ test_on:: '{test_on}', epochs:: 1 }}")
    (tmp_path / "elsewhere").mkdir()
    for name in ("config.json", "meta.json", "out.log"):
        (tmp_path / "elsewhere" / name).write_text("{}")
    assert main(["run", str(config), "--runs", str(tmp_path), "--results", str(tmp_path)]) == 0
    labels = json.loads((tmp_path / "elsewhere.json").read_bytes())["labels"]["TC"]
    events = sum(len(document.events) for document in load_documents(test_on))
    assert {k: support for k, (_, support) in labels.items() if support} == {
        "REFINERY_OUTAGE": events
    }
