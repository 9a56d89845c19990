import csv
import gzip
import re
import shlex
import shutil
from base64 import b64decode
from pathlib import Path

from crudeoil_ee import Extractor
from crudeoil_ee.cli.main import main
from crudeoil_ee.corpora.locations import load_documents, own_schema
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.archive_annotator import open_archive
from crudeoil_ee.training.dataset_readers.passages import PassageReader

ROOT = Path(__file__).parents[2]
LESSONS = f"{ROOT}/fixtures/outages/lessons"


def test_the_walk_through(tmp_path, monkeypatch, capsys, dev):
    page = (ROOT / "docs/own-schema.md").read_text("utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    assert blocks["jsonnet"] == (ROOT / "fixtures/configs/outages.jsonnet").read_text()
    for name in ("fixtures", "experiments"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("results"))
    monkeypatch.chdir(tmp_path)
    for command in blocks["console"].splitlines():
        assert main(shlex.split(command)[1:]) == 0

    with open("runs/try/events.csv", encoding="utf-8-sig") as file:
        rows = {row["type"]: row for row in csv.DictReader(file)}
    outage = rows["REFINERY_OUTAGE"]
    assert (outage["site"], outage["place"]) == ("Alder refinery", "Canada")
    assert rows["MOVEMENT_UP_GAIN"]["item"] == "Diesel"
    packed = re.findall(r'gzip" id="\w+">(.*?)<', Path("runs/try/report.html").read_text("utf-8"))
    assert any(b"Refinery outage" in gzip.decompress(b64decode(data)) for data in packed)
    before, after = (
        Comparison(dev, Extractor.load(model).pipe(dev)).scores["AC+"]
        for model in ("runs/try/joint/model.tar.gz", "runs/try/model")
    )
    assert after >= before - 0.05 > 0.6

    again = shlex.split(blocks["console"].splitlines()[0])[1:]
    assert main(again) == 0
    Path("fixtures/outages/lessons/fires.ann").touch()
    assert main(again) == 1
    assert "outdated run" in capsys.readouterr().err


def test_annotation_conf_adds_to_what_the_labels_show(tmp_path):
    (tmp_path / "a.txt").write_text("Gold shone")
    (tmp_path / "a.ann").write_text(
        "T1\tMetal 0 4\tGold\nT2\tRally 5 10\tshone\nE1\tRally:T2 Item:T1"
    )
    seen = own_schema(str(tmp_path), load_documents(str(tmp_path)))
    assert (seen.event_roles, seen.role_types) == ({"RALLY": ("ITEM",)}, {"ITEM": ("METAL",)})
    conf = "[entities]\nMetal\nCurrency\n[events]\nRally\tItem:Metal|Currency\nSlump\tItem:Metal"
    (tmp_path / "annotation.conf").write_text(conf)
    for location in map(str, (tmp_path, tmp_path / "a.ann")):
        declared = own_schema(location, load_documents(location))
        assert declared.allows("SLUMP", "ITEM", "CURRENCY")
    assert own_schema(f"{ROOT}/fixtures/crudeoilnews:dev", []) is None


def test_types_that_were_not_offered_are_not_taught_as_absent(lab):
    model = open_archive(lab.train("joint")).model
    passages = (instance["passages"].metadata for instance in PassageReader().read(LESSONS))
    [unmarked] = [passage for passage in passages if passage.words[:2] == ["Brent", "fell"]]
    taggers = [model.heads[name] for name in ("entities", "triggers")]
    assert all(tagger.run([unmarked], with_labels=True)["loss"] < 1 for tagger in taggers)
    unmarked.marked = None
    assert all(tagger.run([unmarked], with_labels=True)["loss"] > 3 for tagger in taggers)
