"""Tables of sentences with the columns `text` and `label`, such as the 10-K set."""

from collections.abc import Iterator
from pathlib import Path

from crudeoil_ee.corpora.factuality.statements import Statement, statement_document
from crudeoil_ee.corpora.files import loose_files
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news import ReadOptions, Refusal, read_news

# (negated, uncertain)
_MEANINGS = {
    "certain": (None, False),
    "uncertain": (None, True),
    "asserted": (None, False),
    "other": (None, True),
    "positive": (False, None),
    "negative": (True, None),
}
_COLUMNS = ReadOptions(
    text_column="text", title_column="", date_column="", id_column="", keep=("label",)
)


class LabelTable(CorpusReader):
    """The path is one table, or a folder of them."""

    files = ("*.csv", "*.tsv", "*.xlsx", "*.xls", "*.ods", "*.parquet")

    def whole(self) -> list[Document]:
        return self._rows()

    def _read(self) -> Parts:
        return hashed_split([(document.text, document) for document in self._rows()])

    def _rows(self) -> list[Document]:
        return [row for file in loose_files(self.path, self.files) for row in self._table(file)]

    def _table(self, file: Path) -> Iterator[Document]:
        rows = read_news([str(file)], _COLUMNS, notify=lambda remark: None)
        for number, row in enumerate(rows, 1):
            if isinstance(row, Refusal):
                raise UserError(str(row))
            label = str(row.meta.get("label")).strip()
            if (meaning := _MEANINGS.get(label.lower())) is None:
                raise UserError(
                    f"{row.source}: the label {label!r} is not one of {', '.join(_MEANINGS)}"
                )
            statement = Statement(row.text, *meaning)
            yield statement_document(f"{file.stem}-{number}", [statement], self.repairs)
