"""Stanza's models are not at hand, so each parse is written as today's treebanks would have it."""

import pytest
import stanza

from crudeoil_ee.text.passage import cut_passages
from crudeoil_ee.training.modules.parsers import Parser


def adapted(text, stanzas, language="en"):
    """Both parses are written as word/tag/head/relation, with heads from 1."""
    rows = [word.split("/") for word in stanzas.split()]
    words = [
        {"id": number, "text": word, "xpos": tag, "head": int(head), "deprel": relation}
        for number, (word, tag, head, relation) in enumerate(rows, 1)
    ]

    def pipeline(sentences):
        assert sentences == [[word["text"] for word in words]]
        return stanza.Document([words])

    parser = Parser.by_name("stanza")(language)
    parser.pipeline = pipeline
    [passage] = cut_passages(text, (0, len(text)))
    parser.annotate([passage])
    parse = passage.parse
    columns = zip(passage.words, parse.pos, parse.heads, parse.relations, strict=True)
    return " ".join(f"{word}/{tag}/{head + 1}/{relation}" for word, tag, head, relation in columns)


@pytest.mark.parametrize(
    ("text", "stanzas", "corpus"),
    [
        (
            "OPEC cut exports to Asia",
            "OPEC/NNP/2/nsubj cut/VBD/0/root exports/NNS/2/obj to/IN/5/case Asia/NNP/2/obl",
            "OPEC/NNP/2/nsubj cut/VBD/0/root exports/NNS/2/dobj to/TO/5/case Asia/NNP/2/nmod",
        ),
        (
            "Oil, gas and coal fell",
            "Oil/NN/6/nsubj ,/,/3/punct gas/NN/1/conj and/CC/5/cc coal/NN/1/conj fell/VBD/0/root",
            "Oil/NN/6/nsubj ,/,/1/punct gas/NN/1/conj and/CC/1/cc coal/NN/1/conj fell/VBD/0/root",
        ),
        (
            "But no well was shut by storms",
            "But/CC/5/cc no/DT/3/det well/NN/5/nsubj:pass was/VBD/5/aux:pass shut/VBN/0/root "
            "by/IN/7/case storms/NNS/5/obl:agent",
            "But/CC/5/cc no/DT/3/neg well/NN/5/nsubjpass was/VBD/5/auxpass shut/VBN/0/root "
            "by/IN/7/case storms/NNS/5/nmod",
        ),
        (
            "Long-term bets didn’t pay",
            "Long-term/JJ/2/amod bets/NNS/5/nsubj did/VBD/5/aux n’t/RB/5/advmod pay/VB/0/root",
            "Long/JJ/4/amod -/JJ/1/goeswith term/JJ/1/goeswith bets/NNS/8/nsubj didn/VBD/8/aux "
            "’/RB/8/neg t/RB/6/goeswith pay/VB/0/root",
        ),
        (
            "Brent hit $1,061.20 a barrel today",
            "Brent/NNP/2/nsubj hit/VBD/0/root $/$/2/obj 1,061.20/CD/3/nummod a/DT/6/det "
            "barrel/NN/3/nmod:unmarked today/NN/2/obl:unmarked",
            "Brent/NNP/2/nsubj hit/VBD/0/root $/$/4/dep 1,061.20/CD/2/dobj a/DT/6/det "
            "barrel/NN/4/dep today/NN/2/nmod:tmod",
        ),
        (
            "Ada Mae Okoro's stake - 2% higher",
            "Ada/NNP/5/nmod:poss Mae/NNP/1/flat Okoro/NNP/1/flat 's/POS/1/case stake/NN/0/root "
            "-/HYPH/5/punct 2/CD/8/nummod %/NN/9/obl:unmarked higher/JJR/5/amod",
            "Ada/NNP/3/compound Mae/NNP/3/compound Okoro/NNP/5/nmod:poss 's/POS/3/case "
            "stake/NN/0/root -/:/5/punct 2/CD/8/nummod %/NN/9/nmod:npmod higher/JJR/5/amod",
        ),
        (
            "Diesel, which rose, is not cheap",
            "Diesel/NN/8/nsubj ,/,/4/punct which/WDT/4/nsubj rose/VBD/1/acl:relcl ,/,/4/punct "
            "is/VBZ/8/cop not/RB/8/advmod cheap/JJ/0/root",
            "Diesel/NN/8/nsubj ,/,/1/punct which/WDT/1/ref rose/VBD/1/acl:relcl ,/,/1/punct "
            "is/VBZ/8/cop not/RB/8/neg cheap/JJ/0/root",
        ),
    ],
)
def test_a_parse_takes_the_corpuss_conventions(text, stanzas, corpus):
    assert adapted(text, stanzas) == corpus


def test_another_language_keeps_its_words_and_labels():
    parse = "中/VV/0/root 标/NN/1/obj"
    assert adapted("中标", parse, "zh") == parse
