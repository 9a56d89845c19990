import json

import pytest

from crudeoil_ee.corpora.catalogue import corpus_of
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.errors import UserError


def test_a_bare_name_is_looked_up_in_the_data_folder(corpora):
    assert load_documents("sentivent:dev") == load_documents(f"{corpora}/sentivent/:dev")


def test_any_folder_with_annotations_is_crudeoilnews(oil):
    oil.add("Gold-standard/a.json", oil.sentence("Diesel rose ."))
    assert [d.text for d in load_documents(f"{oil.folder}:train")] == ["Diesel rose"]
    assert "academic research" in corpus_of(f"{oil.folder}:train").terms


def test_json_lines_come_back_as_they_were_written(corpora, tmp_path):
    (document,) = load_documents("sentivent:train")
    path = tmp_path / "labels.jsonl"
    path.write_text(json.dumps(document.to_dict()))
    document.sentences = []
    assert load_documents(str(path)) == [document]
    assert corpus_of(str(path)) is None


def test_brat_files_are_brat_even_in_a_folder_named_as_a_corpus(tmp_path):
    folder = tmp_path / "news"
    folder.mkdir()
    (folder / "a.txt").write_text("Diesel rose.")
    (folder / "a.ann").write_text("T1\tCommodity 0 6\tDiesel\n")
    for path in (folder, folder / "a.ann"):
        assert [e.text for d in load_documents(str(path)) for e in d.entities] == ["Diesel"]
        assert corpus_of(str(path)) is None


def test_a_file_of_fewfc_is_credited(corpora):
    assert corpus_of(str(corpora / "fewfc/original/dev_base.json")).name == "fewfc"


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("crudeoilnews:train", "is missing. Get it with: crudeoil-ee data fetch crudeoilnews$"),
        ("elsewhere/socc:train", "crudeoil-ee data fetch socc --from PATH, where PATH holds"),
        ("sentivent", "needs a split, as in sentivent:train"),
        ("sfu-review:test", "no split 'test': choose from train, dev$"),
        ("sentivnet:dev", "sentivnet is no file, folder or corpus"),
        ("corpora", "holds no brat files"),
        ("corpora/README.md", "line 1: not valid JSON"),
    ],
)
def test_a_wrong_location_says_what_to_do(corpora, monkeypatch, location, message):
    monkeypatch.chdir(corpora.parent)
    with pytest.raises(UserError, match=message):
        load_documents(location)
