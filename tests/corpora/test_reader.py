from crudeoil_ee.corpora.reader import hashed_split
from crudeoil_ee.document import Document


def dev_of(keys):
    return {d.text for d in hashed_split([(str(k), Document(str(k))) for k in keys])["dev"]}


def test_neither_order_nor_more_documents_move_a_document():
    dev = dev_of(range(1000))
    assert 70 < len(dev) < 130
    assert dev_of(reversed(range(1000))) == dev
    assert dev_of(range(500)) == {key for key in dev if int(key) < 500}


def test_two_documents_fill_both_parts():
    assert {len(dev_of([key, key + 1])) for key in range(300)} == {1}
