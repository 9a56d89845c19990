"""The method of Ning et al., on a made-up corpus in FewFC's format."""

import json
import re
import subprocess
import sys
from random import Random

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.scoring.ccks import ccks_document_scores
from crudeoil_ee.training.transfer.sources import ArchiveFiles

FIRMS = ["风筝厂", "绳索公司", "竹竿集团", "纸坊", "灯笼行", "蜡烛店", "雨伞厂"]
BASE = {"质押": "{sub}把股票{trigger}给{obj}。", "起诉": "{sub}昨天{trigger}了{obj}。"}
NEW = {
    "收购": "{sub}将{trigger}{obj}。",
    "中标": "{sub}{trigger}{obj}的工程。",
    "担保": "{sub}为{obj}作{trigger}。",
    "判决": "法院{trigger}{obj}赔偿{sub}。",
    "签署合同": "{sub}与{obj}{trigger}。",
}
TWO_PURCHASES = "{sub}将{trigger}{obj}和{obj}。"


def sentence(kind, template, random):
    text, mentions, firms = "", [], random.sample(FIRMS, 3)
    for index, part in enumerate(re.split(r"\{(\w+)\}", template)):
        word = part if index % 2 == 0 else kind if part == "trigger" else firms.pop()
        if index % 2:
            mentions.append({"word": word, "span": [len(text), len(text + word)], "role": part})
        text += word
    shared = [m for m in mentions if m["role"] != "obj"]
    events = [{"type": kind, "mentions": [*shared, m]} for m in mentions if m["role"] == "obj"]
    return {"content": text, "events": events}


@pytest.fixture(scope="module")
def chinese(lab, tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("chinese"), Random(0)
    new = [*NEW.items(), ("收购", TWO_PURCHASES)]
    (folder / "fewfc").mkdir()
    characters = set()
    for name, templates, size in [
        ("train_base", BASE.items(), 15),
        ("train_trans_5_type", new, 30),
        ("test_trans", new, 3),
    ]:
        records = [sentence(*item, random) for item in templates for _ in range(size)]
        lines = (json.dumps({"id": f"{name}{n}", **record}) for n, record in enumerate(records))
        (folder / f"fewfc/{name}.json").write_text("\n".join(lines))
        characters.update(*(record["content"] for record in records))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(characters)]
    BertTokenizer(vocab={p: n for n, p in enumerate(pieces)}).save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 64}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    BertModel(config).save_pretrained(folder / "encoder")
    change = f"{{ settings+:: {{ data: '{folder}' }}, encoder:: '{folder}/encoder' }}"
    return type(lab)(folder, change)


@pytest.mark.parametrize("name", ["fewfc/transfer", "fewfc/joint"])
def test_learns_the_new_types(chinese, name):
    gold = load_documents(f"{chinese.folder}/fewfc:test_trans")
    found = Extractor.load(chinese.train(name)).pipe(gold)
    assert ccks_document_scores(gold, found)["f1"] > 0.9


def test_an_event_ner_takes_the_encoder_and_starts_a_fresh_crf(chinese):
    still = "{ encoder_rate:: 0, head_rate:: 0, epochs:: 1 }"
    after = ArchiveFiles(chinese.train("still", "fewfc/event_ner@bid-1", still)).weights
    base = ArchiveFiles(chinese.train("fewfc/base_ner")).weights
    assert all(torch.equal(after[k], v) for k, v in base.items() if k.startswith("encoder."))
    # O, and B and I of the trigger and two roles: for one type, and for all seven.
    assert [len(w["heads.event_ner.crf.transitions"]) for w in (after, base)] == [7, 43]


def test_predict_reads_raw_chinese_and_keeps_events_apart(chinese, tmp_path):
    text = "法院判决纸坊赔偿雨伞厂。  灯笼行将收购风筝厂和蜡烛店。"
    (tmp_path / "news.txt").write_text(text, "utf-8")
    files = [chinese.train("fewfc/transfer"), tmp_path / "news.txt"]
    options = ["--silent", "--output-file", tmp_path / "found.jsonl"]
    subprocess.run([sys.executable, "-m", "allennlp", "predict", *files, *options], check=True)
    events = json.loads((tmp_path / "found.jsonl").read_bytes())["events"]
    assert [
        (event["type"], {a["role"]: text[a["start"] : a["end"]] for a in event["arguments"]})
        for event in events
    ] == [
        ("判决", {"obj": "纸坊", "sub": "雨伞厂"}),
        ("收购", {"sub": "灯笼行", "obj": "风筝厂"}),
        ("收购", {"sub": "灯笼行", "obj": "蜡烛店"}),
    ]
