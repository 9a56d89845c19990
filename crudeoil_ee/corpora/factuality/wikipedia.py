"""Wikipedia sentences labelled for uncertainty: CoNLL-2010's labels, and Szeged's later ones.

The two hold the same text, so a model trained on one must not be tested on the other.
"""

import re
from collections.abc import Iterator

from crudeoil_ee.corpora.factuality.statements import Statement, statement_document
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.corpora.treebank import join_words
from crudeoil_ee.document import Document

# The lines are half detokenised: punctuation is joined to these.
_TREEBANK_TOKEN = re.compile(r"-[LR][RSC]B-|``|''")
# Before "/" and "*", and in the "\n" that the tokeniser cut in two.
_ESCAPE = re.compile(r"\\(?=[/*])|\\ n")


class WikipediaConll2010(CorpusReader):
    """One sentence a line, with the label in the file's name. The lines do not say which article
    they come from, so each is a document."""

    splits = ("train", "dev", "test")
    files = ("*_wikiweasel_*certain_sentences.txt",)

    def _read(self) -> Parts:
        training = [(document.text, document) for document in self._sentences("train")]
        return {**hashed_split(training), "test": list(self._sentences("eval"))}

    def _sentences(self, part: str) -> Iterator[Document]:
        for label in ("certain", "uncertain"):
            file = self._find(f"{part}_wikiweasel_{label}_sentences.txt")[0]
            with file.blamed():
                lines = file.text().removesuffix("\n").split("\n")
            for number, line in enumerate(lines, 1):
                if words := _TREEBANK_TOKEN.sub(r" \g<0> ", _ESCAPE.sub("", line)).split():
                    statement = Statement(join_words(words)[0], uncertain=label == "uncertain")
                    yield statement_document(f"{part}-{label}-{number}", [statement], self.repairs)
                else:
                    self.repairs["empty sentences, dropped"] += 1


class WikipediaSzeged(CorpusReader):
    """A document is a paragraph under its title. An article's paragraphs share a split."""

    files = ("wiki.xml",)

    def _read(self) -> Parts:
        keyed = []
        file = self._find()[0]
        with file.blamed():
            for element in file.xml().iter("Document"):
                id = element.findtext("DocID", "")
                statements = (
                    Statement("".join(s.itertext()), uncertain=s.find(".//ccue") is not None)
                    for s in element.iter("Sentence")
                )
                article = re.sub(r"_\d+$", "", id)
                keyed.append((article, statement_document(id, statements, self.repairs)))
        return hashed_split(keyed)
