import io
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data.tokenizers import PretrainedTransformerTokenizer
from allennlp.models.archival import load_archive
from allennlp.training import GradientDescentTrainer

from crudeoil_ee.training.compat.archive_guard import STOCK_VARIABLE

ROOT = Path(__file__).parents[2]
ALLENNLP = Path(sys.executable).with_name("allennlp")
# Ends the process at its first attempt to use the network.
NO_NETWORK = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
"""


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_an_archive_is_whole_and_the_command_works_anywhere(lab, tmp_path, monkeypatch):
    shutil.copy(lab.train("combo2_arp"), tmp_path)
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    (tmp_path / "news.txt").write_bytes(
        b"Brent fell 2% to $61.20 a\r\nbarrel on Monday.\r\nDiesel rose 3%."
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("HF_HUB_OFFLINE")
    hidden = lab.runs.rename(lab.runs.with_name("hidden"))
    try:
        command = [ALLENNLP, "predict", "model.tar.gz", "news.txt", "--output-file", "out.jsonl"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    finally:
        hidden.rename(lab.runs)
    assert done.returncode == 0, done.stderr
    assert [line for line in done.stderr.splitlines() if " - INFO - " not in line] == []
    first, second = records(tmp_path / "out.jsonl")
    assert "$61.20 a\r\nbarrel" in [a["text"] for a in first["events"][0]["arguments"]]
    assert second["events"][0]["type"] == "MOVEMENT_UP_GAIN"


def test_predict_reads_json_lines(lab, allennlp, tmp_path):
    source, output = tmp_path / "news.jsonl", tmp_path / "out.jsonl"
    source.write_text(
        '{"id": "a", "text": "Brent fell 2%."}\n\n{"id": "b", "text": "Traders met."}\n'
    )
    allennlp("predict", lab.train("joint"), source, "--output-file", output, "--batch-size", 2)
    assert [(r["id"], len(r["events"])) for r in records(output)] == [("a", 1), ("b", 0)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_predict_reads_text_as_windows_saves_it(lab, allennlp, tmp_path, encoding):
    source, output = tmp_path / "news.txt", tmp_path / "out.jsonl"
    lines = ["“Brent fell 2%,” Norway’s traders said.", "Diesel rose 3%."]
    source.write_text("\r\n".join(lines), encoding)
    allennlp("predict", lab.train("joint"), source, "--output-file", output)
    assert [record["text"] for record in records(output)] == lines


def test_predict_names_a_bad_record(lab, allennlp, tmp_path):
    (tmp_path / "news.jsonl").write_text('{"text": "Brent fell."}\n{"text": \n')
    with pytest.raises(SystemExit, match="line 2"):
        allennlp("predict", lab.train("joint"), tmp_path / "news.jsonl")


def test_evaluate(lab, allennlp, tmp_path):
    output = tmp_path / "scores.json"
    archive = lab.train("combo2_arp")
    allennlp("evaluate", archive, f"{ROOT}/fixtures/crudeoilnews:dev", "--output-file", output)
    assert json.loads(output.read_text())["AC+"] == pytest.approx(lab.metrics("combo2_arp")["AC+"])


def test_recover(lab, allennlp, tmp_path, monkeypatch):
    lab.train("combo2_arp")
    often = "trainer+: { checkpointer+: { save_every_num_seconds: 0 } }"
    config = lab.write("recovered", "combo2_arp", f"{{ epochs:: 3, validate_from:: 2, {often} }}")
    train_epoch = GradientDescentTrainer._train_epoch
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            GradientDescentTrainer,
            "_train_epoch",
            lambda s, e: train_epoch(s, e) if e < 2 else 1 / 0,
        )
        allennlp("train", config, "-s", tmp_path)
    before = (tmp_path / "metrics_epoch_1.json").read_text()
    allennlp("train", config, "-s", tmp_path, "--recover")
    assert (tmp_path / "metrics_epoch_1.json").read_text() == before
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert (metrics["epoch"], metrics["best_epoch"]) == (2, 2)
    assert (tmp_path / "model.tar.gz").exists()


def test_distributed_training_on_two_processes(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    change = "{ distributed: { cuda_devices: [-1, -1] }, epochs:: 20 }"
    lab.train("distributed", "joint", change)
    assert (lab.runs / "distributed/out_worker1.log").exists()
    assert lab.metrics("distributed")["AC+"] > 0.7


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("../escaped", tarfile.REGTYPE),
        ("{folder}/escaped", tarfile.REGTYPE),
        ("link", tarfile.SYMTYPE),
    ],
)
def test_an_archive_that_would_escape_is_refused(tmp_path, monkeypatch, name, kind):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    member = tarfile.TarInfo(name.format(folder=tmp_path))
    member.type, member.linkname = kind, str(tmp_path)
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(member, io.BytesIO())
    with pytest.raises(ConfigurationError, match="outside"):
        load_archive(tmp_path / "model.tar.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["model.tar.gz"]


def test_a_stock_allennlp_model_trains(tmp_path, monkeypatch):
    (tmp_path / "tags.txt").write_text("brent###B-X fell###O\ndiesel###B-X rose###O\n")
    encoder = {
        "type": "pretrained_transformer_mismatched",
        "model_name": f"{ROOT}/fixtures/encoder",
    }
    config = {
        "dataset_reader": {"type": "sequence_tagging", "token_indexers": {"tokens": dict(encoder)}},
        "train_data_path": str(tmp_path / "tags.txt"),
        "validation_data_path": str(tmp_path / "tags.txt"),
        "model": {
            "type": "allennlp_models.tagging.CrfTagger",
            "text_field_embedder": {"token_embedders": {"tokens": dict(encoder)}},
            "encoder": {"type": "pass_through", "input_dim": 32},
        },
        "data_loader": {"batch_size": 2},
        "trainer": {
            "num_epochs": 8,
            "optimizer": {"type": "huggingface_adamw", "lr": 0.01},
            "learning_rate_scheduler": {"type": "reduce_on_plateau"},
        },
    }
    train_model(Params(config), tmp_path / "run")
    assert json.loads((tmp_path / "run/metrics.json").read_text())["validation_accuracy"] == 1
    with pytest.raises(ConfigurationError, match=f"pretrained_transformer.*{STOCK_VARIABLE}=1"):
        load_archive(tmp_path / "run/model.tar.gz")
    monkeypatch.setenv(STOCK_VARIABLE, "1")
    weights = torch.load(tmp_path / "run/best.th")
    assert torch.equal(
        load_archive(tmp_path / "run/model.tar.gz").model.crf.transitions,
        weights["crf.transitions"],
    )


def test_allennlps_tokenizer_works():
    tokens = PretrainedTransformerTokenizer(f"{ROOT}/fixtures/encoder").tokenize("Brent fell")
    assert [token.text for token in tokens] == ["[CLS]", "brent", "fell", "[SEP]"]
