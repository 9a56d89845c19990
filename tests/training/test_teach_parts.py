"""The parts of `teach` that need no network."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from crudeoil_ee.extraction.taught.candidates import argument_candidates, surest_roles
from crudeoil_ee.extraction.taught.cues import candidate_cues
from crudeoil_ee.extraction.taught.features import rows_of
from crudeoil_ee.text.passage import Mention, Role, cut_passages
from crudeoil_ee.training.teaching.lexicon import lexicon
from crudeoil_ee.training.teaching.regression import regression
from crudeoil_ee.training.teaching.selection import most_informative
from crudeoil_ee.training.teaching.shipped import priors


@pytest.mark.parametrize(
    ("marked", "taken", "left"),
    [
        ("bought", "buy buys buying", "buyer sell"),
        ("acquire", "acquiring acquisition acquisitions", "own"),
        ("sacked", "sack sacks sacking", "sac"),
        ("bid", "bids bidding", "bidder biding"),
        ("investigation", "investigated", "investigators invest"),
        ("redundancies", "redundancy", "redundant"),
        ("downgraded", "downgrades", "upgraded"),
    ],
)
def test_a_trigger_brings_its_forms_and_no_other_word(marked, taken, left):
    words = lexicon([[marked]], (), 0.5).words.keys()
    assert words >= {marked, *taken.split()} and words.isdisjoint(left.split())


def test_a_derived_word_is_left_out_if_the_examples_do_not_mark_it():
    assert "acquisitions" not in lexicon([["acquire"]], {"acquisition"}, 0.5).words


def test_a_particle_is_needed_unless_an_example_does_without():
    assert lexicon([["stepped", "down"]], (), 0.5).particles == [["down"]]
    assert lexicon([["cut", "off"], ["m", "&", "a"]], (), 0.5).particles[0] == ["off"]
    assert "&" in lexicon([["m", "&", "a"]], (), 0.5).particles[0]
    optional = lexicon([["bought", "out"], ["buy"]], (), 0.5)
    assert optional.particles == [[]] and ["buys", "out"] in optional.phrases


def test_a_partly_tagged_name_is_one_candidate_and_the_priors_know_its_cues():
    text = "It said Tolland Gas Holdings was sued by Marsh & Lowe."
    [passage] = cut_passages(text, (0, len(text)))
    passage.entities = [Mention(2, 3, "ORGANIZATION"), Mention(3, 4, "COMMODITY")]
    candidates = argument_candidates(passage, trigger := Mention(6, 7, "SUIT"))
    assert candidates == [Mention(2, 5, "ORGANIZATION"), Mention(8, 11, "NAME")]
    known = rows_of(priors().background["cues"])
    for cues in candidate_cues(passage.words, trigger, candidates):
        assert sum(cue in known for cue in cues) > 0.75 * len(cues)


def test_a_role_keeps_its_surest_arguments_and_a_list_counts_as_one():
    words = ["Eni", "and", "BP", "bought", "Adria", "from", "Calder", "via", "Orion"]
    found = [(0, "BUYER", 0.6), (2, "BUYER", 0.9), (4, "TARGET", 0.7), (6, "TARGET", 0.8)]
    roles = [Role(Mention(at, at + 1, "X"), *rest) for at, *rest in [*found, (8, "BUYER", 0.8)]]

    def kept(**fillers):
        return [words[role.entity.start] for role in surest_roles(roles, fillers, words)]

    assert kept(BUYER=1, TARGET=1) == ["Eni", "BP", "Calder"]
    assert kept(BUYER=1, TARGET=2) == ["Eni", "BP", "Adria", "Calder"]


def test_the_regression_agrees_with_scikit_learns():
    random = np.random.default_rng(0)
    features, labels = random.normal(size=(40, 4)), random.integers(3, size=40)
    weights = regression(features, np.eye(3)[labels], 0.5)
    theirs = LogisticRegression(C=2, fit_intercept=False, tol=1e-8).fit(features, labels)
    assert pytest.approx(theirs.coef_, abs=1e-3) == weights.T


def test_the_review_takes_one_of_each_common_kind_that_is_not_known():
    vectors = np.repeat(np.eye(4), [9, 6, 5, 1], 0)
    chosen = most_informative(vectors, np.full(21, 0.5), vectors[:3], 2)
    assert vectors[chosen].argmax(1).tolist() == [1, 2]


def test_no_test_sentence_is_also_taught_from_or_tuned_on():
    for file in (Path(__file__).parents[2] / "labels/teach").glob("*.jsonl"):
        keys = [json.loads(line)["key"] for line in file.read_bytes().splitlines()]
        assert len(keys) == len(set(keys)) > 200
