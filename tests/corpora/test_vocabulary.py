from crudeoil_ee.corpora.vocabulary import overlap, top_words
from crudeoil_ee.document import Document


def test_the_top_words_leave_out_stop_words_numbers_and_addresses():
    documents = [Document("The the the Zinc zinc 42 42 42 tin lead https://x.org/ore/ore/ore")]
    assert top_words(documents, size=2) == {"zinc", "lead"}


def test_overlap_is_the_share_of_either_that_is_in_both():
    assert overlap(frozenset("abc"), frozenset("cd")) == 25
