import lzma

import pytest

from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.errors import UserError


@pytest.fixture
def compressed(corpora):
    plain = corpora / "news/articles.jsonl"
    compressed = plain.with_suffix(".jsonl.xz")
    compressed.write_bytes(lzma.compress(plain.read_bytes()))
    plain.unlink()
    return compressed


def test_articles_are_unlabelled_and_versions_of_one_share_a_split(compressed):
    parts = [load_documents(f"news:{split}") for split in ("train", "dev")]
    assert sorted([d.id for d in part] for part in parts) == [["n1", "n3"], ["n2"]]
    (first,) = (d for part in parts for d in part if d.id == "n1")
    assert first.text == "Tankers queue off the cape\n\nFog held nine tankers at anchor."
    assert first.layers == frozenset()


def test_a_file_that_is_cut_short_is_refused(compressed):
    compressed.write_bytes(compressed.read_bytes()[:-30])
    with pytest.raises(UserError, match="cut short"):
        load_documents("news:train")
