"""The readers of the corpora that polarity and modality are transferred from."""

import shutil

import pytest

from crudeoil_ee.corpora.catalogue import CORPORA
from crudeoil_ee.corpora.locations import load_documents, open_location
from crudeoil_ee.errors import UserError
from crudeoil_ee.text.alignment import labelled_passages

NAMES = [name for name in CORPORA if name not in ("crudeoilnews", "fewfc", "news")]

pytestmark = pytest.mark.usefixtures("corpora")


def read(location):
    reader, split = open_location(location)
    documents = reader.split(split) if split else reader.whole()
    events = [event for document in documents for event in document.events]
    return {e.trigger.text: (e.polarity, e.modality) for e in events}, +reader.repairs


@pytest.mark.parametrize("name", NAMES)
def test_each_has_a_train_and_dev_that_training_can_read(name):
    train, dev = (load_documents(f"{name}:{split}") for split in ("train", "dev"))
    assert not {d.id for d in train} & {d.id for d in dev}
    for document in train + dev:
        assert document.layers == {"events"}
        sentences = {(sentence.start, sentence.end) for sentence in document.sentences}
        for event in document.events:
            assert document.text[event.trigger.start : event.trigger.end] == event.trigger.text
            assert (event.sentence.start, event.sentence.end) in sentences
            if name != "sentivent":
                assert (event.type, event.trigger) == ("STATEMENT", event.sentence)
        assert sum(len(p.events) for p in labelled_passages(document)) == len(document.events)


def test_sentivent():
    (document,) = load_documents("sentivent:train")
    assert document.id == "kit00"
    assert document.text == (
        "Kiteco (KIT) didn't lift its $2 dividend 📈.\n\n"
        '"We may take Ropeco\'s yard over in a debt-funded step," it said.'
    )
    assert [e.type for e in document.events] == ["DIVIDEND", "MERGER_ACQUISITION", "FINANCING"]
    assert read("sentivent:train") == (
        {
            "dividend": ("NEGATIVE", "ASSERTED"),
            "take Ropeco's yard over": ("POSITIVE", "OTHER"),
            "debt": ("POSITIVE", "ASSERTED"),
        },
        {
            "discontinuous triggers, given the span that covers them": 2,
            "trigger parts in another sentence, left out": 1,
        },
    )


def test_sentivent_reads_webannos_zips_and_one_export_a_document(corpora):
    expected = load_documents("sentivent:dev")
    folder = corpora / "sentivent/export/kit01_sales.txt.xmi"
    shutil.move(shutil.make_archive(corpora / "webanno1export", "zip", folder), folder)
    (folder / "b.xmi").unlink()
    shutil.copytree(folder, folder.with_name("kit01_sales.txt__second.xmi"))
    assert load_documents("sentivent:dev") == expected
    assert read("sentivent")[1]["further exports of one document, dropped"] == 1


def test_sentivent_says_when_it_lacks_a_document_or_its_authors_split(corpora):
    (corpora / "sentivent/splits.tsv").write_text("document_id\tsplit\nkit77\ttrain\n")
    with pytest.raises(UserError, match="such as kit77"):
        read("sentivent")
    (corpora / "sentivent/splits.tsv").unlink()
    assert read("sentivent")[1]["documents with no splits.tsv, split by their id"] == 3
    assert [len(load_documents(f"sentivent:{s}")) for s in ("train", "dev", "test")] == [1, 1, 1]


def test_conandoyle():
    assert [d.id for d in load_documents("conandoyle-neg:train")] == ["mill01", "mill02"]
    assert read("conandoyle-neg:train")[0] == {
        '"I didn\'t wind the clock," said the miller.': ("NEGATIVE", None),
        '"It struck nine.': ("POSITIVE", None),
        "The lamp was lit.": ("POSITIVE", None),
    }
    assert read("conandoyle-neg:test")[0] == {"The gate was never oiled.": ("NEGATIVE", None)}


def test_sfu_review():
    assert read("sfu-review") == (
        {
            "The lid doesn't shut (at all).": ("NEGATIVE", "ASSERTED"),
            'It might be "rustic" – who knows.': ("POSITIVE", "OTHER"),
            "It boils fast.": ("POSITIVE", "ASSERTED"),
            "Five * from me.": ("POSITIVE", "ASSERTED"),
        },
        {
            "sentences with control characters for punctuation, mended": 2,
            "words that kept a tagger's /SYM, mended": 1,
            "empty sentences, dropped": 1,
        },
    )


def test_wikipedia_conll2010():
    test, repairs = read("wikipedia-conll2010:test")
    assert test == {
        "The ferry stopped in 1903.": (None, "ASSERTED"),
        "The ferry was widely thought to be slow.": (None, "OTHER"),
    }
    assert repairs == {"empty sentences, dropped": 1}
    assert read("wikipedia-conll2010:train")[0] | read("wikipedia-conll2010:dev")[0] == {
        'The bridge (built in 1902), is called "Long Tom".': (None, "ASSERTED"),
        "It carries a road and/or a tramway.": (None, "ASSERTED"),
        "Some say that the bridge sings.": (None, "OTHER"),
    }


def test_wikipedia_szeged_keeps_an_articles_paragraphs_together():
    labels, _ = read("wikipedia-szeged")
    assert labels["The bridge may be older."] == (None, "OTHER")
    assert labels["It has nine arches."] == (None, "ASSERTED")
    parts = [[d.id for d in load_documents(f"wikipedia-szeged:{s}")] for s in ("train", "dev")]
    assert sorted(parts) == [["Ferry_2"], ["Long Tom_1", "Long Tom_3"]]


def test_socc(corpora):
    assert read("socc") == (
        {
            "Tolls no longer work": ("NEGATIVE", None),
            "NEG is an acronym": ("POSITIVE", None),
            "Build more trams": ("POSITIVE", None),
        },
        {"files outside the negation folder, not read": 1},
    )
    shutil.rmtree(corpora / "socc/Negation_annotation")
    with pytest.raises(UserError, match="'pos' is not one of SOCC's negation labels"):
        read("socc")


@pytest.mark.parametrize("name", NAMES)
def test_windows_line_ends_and_byte_order_marks_change_nothing(corpora, name):
    expected = read(name)
    for file in (corpora / name).rglob("*.*"):
        if file.is_file():
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert read(name) == expected


@pytest.mark.parametrize("content", [b"<a><b", b"\xff\xfe\xfd", b""])
@pytest.mark.parametrize(
    "file",
    [
        "sentivent/export/kit00_kites.txt.xmi/a.xmi",
        "conandoyle-neg/dev/CD-SCO-dev.txt",
        "sfu-review/KETTLES/no1done.xml",
        "wikipedia-szeged/wiki.xml",
        "socc/Negation_annotation/tolls.tsv",
    ],
)
def test_a_damaged_file_is_refused(corpora, file, content):
    (corpora / file).write_bytes(content)
    with pytest.raises(UserError, match=f"{file}|no documents"):
        read(f"{file.partition('/')[0]}:dev")


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "Label;Text\nUncertain ;Fees may rise.\nNEGATIVE;Fees did not rise.\n", "utf-16"
    )
    assert read(str(path))[0] == {
        "Fees may rise.": (None, "OTHER"),
        "Fees did not rise.": ("NEGATIVE", None),
    }
    assert len(load_documents(f"{path}:dev")) == 1


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,label\nFees may rise.,1\n", "row 2: the label '1' is not one of certain"),
        ("text,score\nFees may rise.,1\n", 'no column "label"'),
        ("text,label\n,certain\n", "row 2: it has no text"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, table, message):
    (tmp_path / "mine.csv").write_text(table)
    with pytest.raises(UserError, match=message):
        load_documents(str(tmp_path / "mine.csv"))
