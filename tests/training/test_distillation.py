import json
from pathlib import Path

import pytest
from allennlp.common.checks import ConfigurationError

from crudeoil_ee import Extractor
from crudeoil_ee.corpora.locations import load_documents
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.transfer.sources import ArchiveFiles

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def on_unlabelled_text(lab):
    """A student with the teacher's labels and fresh heads, which sees no labelled sentence."""
    news = lab.folder / "news"
    news.mkdir()
    documents = load_documents(f"{ROOT}/fixtures/crudeoilnews:train")
    (news / "a.jsonl").write_text("\n".join(json.dumps({"text": d.text}) for d in documents))
    return f"""{{
      teachers:: ['joint', 'joint'], train_on:: '{news}:train', epochs:: 25,
      vocabulary+: {{ encoder: '{lab.train("joint")}', keep_labels: true }},
    }}"""


def test_a_student_learns_from_teachers_alone(lab, dev, on_unlabelled_text):
    archive = lab.train("taught", "joint", on_unlabelled_text)
    scores = Comparison(dev, Extractor.load(archive).pipe(dev)).scores
    assert min(scores["entity"], scores["AC+"], scores["modality_mcc"]) > 0.6
    assert ArchiveFiles(archive).weights.keys() == ArchiveFiles(lab.train("joint")).weights.keys()


def test_a_teacher_with_other_heads_is_refused(lab, on_unlabelled_text):
    lab.train("combo2_emd_ed")
    with pytest.raises(ConfigurationError, match="same heads and labels"):
        lab.train("mistaught", "joint", on_unlabelled_text + "+ { teachers:: ['combo2_emd_ed'] }")
