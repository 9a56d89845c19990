"""SOCC: comments on opinion articles with their negations marked, as WebAnno TSV 3.1."""

import re

from crudeoil_ee.corpora.factuality.statements import Statement, statement_document
from crudeoil_ee.corpora.reader import CorpusReader, Parts, hashed_split
from crudeoil_ee.errors import UserError

_TEXT = "#Text="
_LABELS = {"NEG", "SCOPE", "FOCUS", "XSCOPE", "_", "*", ""}
_SPAN_NUMBER = re.compile(r"\[\d+\]")
_ESCAPE = re.compile(r"\\([\\tnrf])")


class Socc(CorpusReader):
    files = ("*.tsv",)

    def _read(self) -> Parts:
        files = self._find()
        # The whole release has the same comments a second time, labelled for appraisal.
        chosen = [file for file in files if "negation" in str(file.name).lower()] or files
        self.repairs["files outside the negation folder, not read"] += len(files) - len(chosen)
        documents = []
        for file in chosen:
            with file.blamed():
                blocks = [block.split("\n") for block in re.split(r"\n\s*\n", file.text())]
                statements = [statement for lines in blocks if (statement := _statement(lines))]
                if not statements:
                    raise UserError(f"it is not WebAnno TSV: no line begins with {_TEXT}")
            id = "/".join(file.name.parts[-2:])
            documents.append(statement_document(id, statements, self.repairs))
        return hashed_split([(document.text, document) for document in documents])


def _statement(lines: list[str]) -> Statement | None:
    # A sentence with line breaks has a line of text for each.
    parts = [line.removeprefix(_TEXT) for line in lines if line.startswith(_TEXT)]
    if not parts:
        return None
    cells = [cell for line in lines if not line.startswith("#") for cell in line.split("\t")[3:4]]
    labels = {label for cell in cells for label in _SPAN_NUMBER.sub("", cell).split("|")}
    if strange := sorted(labels - _LABELS):
        raise UserError(f"{strange[0]!r} is not one of SOCC's negation labels")
    text = _ESCAPE.sub(lambda match: "\\" if match[1] == "\\" else " ", " ".join(parts))
    return Statement(text, negated="NEG" in labels)
