"""ConanDoyle-neg: stories with their negations marked, in the columns of *SEM 2012."""

from collections.abc import Iterator
from itertools import groupby

from crudeoil_ee.corpora.factuality.statements import Statement, statement_document
from crudeoil_ee.corpora.reader import CorpusReader, Parts
from crudeoil_ee.corpora.treebank import join_words
from crudeoil_ee.document import Document

# The folder test/ holds the text of test-gold/ without its labels.
_FILES = {
    "train": "training/*CD-SCO*.txt",
    "dev": "dev/*CD-SCO*.txt",
    "test": "test-gold/*CD-SCO*.txt",
}
_CHAPTER, _SENTENCE, _WORD, _FIRST_CUE = 0, 1, 3, 7


class ConanDoyle(CorpusReader):
    """A document is a chapter."""

    splits = tuple(_FILES)
    files = tuple(_FILES.values())

    def _read(self) -> Parts:
        return {name: list(self._chapters(pattern)) for name, pattern in _FILES.items()}

    def _chapters(self, pattern: str) -> Iterator[Document]:
        for file in self._find(pattern):
            with file.blamed():
                rows = [line.split("\t") for line in file.text().split("\n") if line.strip()]
                for chapter, its_rows in groupby(rows, lambda row: row[_CHAPTER]):
                    sentences = groupby(its_rows, lambda row: row[_SENTENCE])
                    statements = (_statement(list(words)) for _, words in sentences)
                    yield statement_document(chapter, statements, self.repairs)


def _statement(rows: list[list[str]]) -> Statement:
    text, _ = join_words([row[_WORD] for row in rows])
    return Statement(text, negated=rows[0][_FIRST_CUE] != "***")
