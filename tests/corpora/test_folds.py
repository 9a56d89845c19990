import re

import pytest

from crudeoil_ee.corpora.crudeoilnews import CrudeOilNews
from crudeoil_ee.corpora.crudeoilnews.folds import FOLDS
from crudeoil_ee.errors import UserError

ARTICLES = 30


def add_article(oil, number, name, split="train"):
    """Every sentence of an article, and of its near-copy, names the article's own field."""
    polarity = "Negative" if number % 6 == 0 else "Positive"
    events = [oil.event("E1", "rose", 1, polarity=polarity)] if number % 7 != 1 else []
    sentences = [oil.sentence(f"Field{number} {verb} .") for verb in ("opened", "pumped")]
    sentences.append(oil.sentence(f"Field{number} rose .", events=events))
    oil.add(f"Gold-standard/{name}.json", *sentences, oil.sentence("Trade was thin ."), split=split)
    copy = oil.sentence(f"Field{number} soared .")
    oil.add(f"Augmented/{name}.json", copy, parent=f"Gold-standard/{name}.json")


@pytest.fixture
def corpus(oil):
    for number in range(ARTICLES):
        add_article(oil, number, number, ("train", "train", "train", "dev", "test")[number % 5])
    return CrudeOilNews(oil.folder)


def fields(corpus, split):
    return {field for d in corpus.split(split) for field in re.findall(r"Field\d+", d.text)}


@pytest.mark.parametrize("fold", range(FOLDS))
def test_no_part_of_a_fold_holds_anything_of_its_test_articles(corpus, fold):
    train, augmented, dev, test = (
        fields(corpus, f"fold{fold}/{part}") for part in ("train", "augmented", "dev", "test")
    )
    assert test and dev
    assert not test & (train | augmented | dev)
    assert not dev & train
    assert augmented == train
    assert len(train | dev | test) == ARTICLES


def test_each_article_is_tested_once_and_negations_are_spread(corpus):
    tests = [corpus.split(f"fold{fold}/test") for fold in range(FOLDS)]
    assert sorted(d.id for part in tests for d in part) == sorted(d.id for d in corpus.whole())
    negated = [sum(e.polarity == "NEGATIVE" for d in part for e in d.events) for part in tests]
    assert negated == [1] * FOLDS


def test_folds_do_not_depend_on_the_order_of_the_files(oil, corpus):
    oil.splits["train"].reverse()
    oil.add("Gold-standard/unnamed.json", split=None)
    assert CrudeOilNews(oil.folder).split("fold2/test") == corpus.split("fold2/test")


def test_too_few_articles_are_refused(oil):
    add_article(oil, 0, "only")
    with pytest.raises(UserError, match="5 folds need 5 articles"):
        CrudeOilNews(oil.folder).split("fold0/train")


def test_an_article_under_two_names_stays_on_one_side(oil):
    for number in range(ARTICLES):
        add_article(oil, number % 15, number)
    corpus = CrudeOilNews(oil.folder)
    for fold in range(FOLDS):
        train, augmented, dev, test = (
            fields(corpus, f"fold{fold}/{part}") for part in ("train", "augmented", "dev", "test")
        )
        assert test and not test & (train | augmented | dev)
        assert dev and not dev & (train | augmented)
