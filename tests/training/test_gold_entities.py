from dataclasses import replace

import pytest

from crudeoil_ee import Extractor
from crudeoil_ee.extraction.evaluation import evaluate


@pytest.mark.parametrize("name", ["joint", "combo2_arp"])
def test_an_archive_takes_gold_entities_in_place_of_its_own(lab, dev, name):
    # Only the arguments are left, and its own tagger would find more.
    fewer = [replace(document, entities=[]) for document in dev]
    scores = evaluate(Extractor.load(lab.train(name)), fewer).scores
    assert scores["paper_roles_gold_entities_f1"] > 0.7


def test_the_transition_system_has_no_score_with_gold_entities(lab, dev):
    fewer = [replace(document, entities=[]) for document in dev]
    scores = evaluate(Extractor.load(lab.train("mtl_transition")), fewer).scores
    assert "paper_roles_gold_entities_f1" not in scores
    assert "paper_roles_predicted_entities_f1" in scores
