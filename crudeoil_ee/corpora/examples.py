"""The sentences that `teach` learns from: markup in text or a spreadsheet, brat, or JSON Lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from crudeoil_ee.corpora.brat import read_brat
from crudeoil_ee.corpora.markup import label_name, parse_markup, write_markup
from crudeoil_ee.document import Document, Event, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import extracted_documents
from crudeoil_ee.news.source import DAMAGE, Source, open_source, plain_name
from crudeoil_ee.outputs.printable import printable
from crudeoil_ee.text.sentences import find_sentences

# Each sentence's encoder states are held in memory.
MAX_EXAMPLES = 3_000
_MAX_CHARACTERS = 5_000
_MISTAKES_SHOWN = 10
_TYPES = re.compile(r"# *types *:(.*)", re.IGNORECASE)
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

Line = tuple[str, str]  # where it is, and its markup


@dataclass
class Example:
    """One sentence. `types` are the only event types that it was checked for, if not for all."""

    document: Document
    place: str
    types: frozenset[str] | None = None

    @property
    def events(self) -> list[Event]:
        return self.document.events

    def with_events(self, events: Iterable[Event]) -> "Example":
        return replace(self, document=replace(self.document, events=list(events)))


def read_examples(paths: Iterable[Path]) -> list[Example]:
    """Raises one UserError that lists the mistakes of all the files."""
    examples: list[Example] = []
    mistakes: list[str] = []
    for path in paths:
        types = None
        for place, line in _lines(path):
            if declared := _TYPES.match(line):
                types = frozenset(map(label_name, declared[1].split(","))) - {""} or None
            elif any(map(str.isalnum, line)) and not line.startswith("#"):
                try:
                    document = _parsed(line)
                except UserError as error:
                    mistakes.append(printable(f"{place}: {error}"))
                    continue
                marked = types and types | {event.type for event in document.events}
                examples.append(Example(document, place, marked))
            if len(examples) + len(mistakes) > MAX_EXAMPLES:
                raise UserError(
                    f"{place}: that is over {MAX_EXAMPLES:,} sentences. Keep those with a new "
                    "type, and those that only look as if they had one"
                )
    if mistakes:
        more = [f"and {len(mistakes) - _MISTAKES_SHOWN} more"] * (len(mistakes) > _MISTAKES_SHOWN)
        raise UserError("\n".join(mistakes[:_MISTAKES_SHOWN] + more))
    return examples


def write_examples(examples: Iterable[Example], path: Path) -> None:
    lines = []
    for types, run in groupby(examples, lambda example: example.types):
        lines.append(f"# types: {', '.join(sorted(types or ()))}")
        for example in run:
            text = example.document.text
            lines.append(write_markup(Span.of(text, 0, len(text)), example.events))
    path.write_text("\n".join(lines) + "\n", "utf-8")


def _parsed(line: str) -> Document:
    if len(line) > _MAX_CHARACTERS:
        raise UserError(f"it has over {_MAX_CHARACTERS:,} characters: put each sentence on a line")
    if re.search("[\ud800-\udfff\x00]", line):
        raise UserError("it has bytes that are not text: save the file as UTF-8")
    return parse_markup(printable(line))


def _lines(path: Path) -> Iterator[Line]:
    if path.is_dir() or path.suffix == ".ann":
        for number, document in enumerate(read_brat(path), 1):
            yield from _sentences(document, f"{path}, document {document.id or number}")
        return
    with open_source(str(path)) as source:
        try:
            for place, line in _lines_of_file(source):
                yield f"{source.name}, {place}", " ".join(line.replace("\ufeff", "").split())
        except (csv.Error, *DAMAGE) as error:
            raise UserError(f"{source.name} is damaged or cut short ({error})") from error


def _lines_of_file(source: Source) -> Iterator[Line]:
    suffix = plain_name(source.name).suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json"):
        for number, document in enumerate(extracted_documents(source), 1):
            yield from _sentences(document, f"document {number}")
    elif suffix in _WORKBOOKS:
        for name, rows in _sheets(source):
            yield from _marked_column(rows, source, f'sheet "{name}", ')
    elif suffix in (".csv", ".tsv"):
        yield from _marked_column(_csv_rows(source.text().read()), source)
    elif source.head.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{source.name} is not plain text: save it as .txt, .csv or .xlsx")
    else:
        yield from ((f"line {number}", line) for number, line in enumerate(source.text(), 1))


def _sentences(document: Document, place: str) -> Iterator[Line]:
    for number, (start, end) in enumerate(find_sentences(document.text), 1):
        events = [event for event in document.events if start <= event.trigger.start < end]
        yield (
            f"{place}, sentence {number}",
            write_markup(Span.of(document.text, start, end), events),
        )


def _sheets(source: Source) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with open(source.path, "rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            for name in workbook.sheet_names:
                rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
                yield name, [[str(cell) for cell in row] for row in rows]
    except CalamineError as error:
        raise UserError(f"{source.name} is no workbook that can be read ({error})") from error


def _csv_rows(text: str) -> list[list[str]]:
    """Sentences have commas of their own, so a separator must give most rows the same width."""

    def rows(separator: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))

    for separator in "\t;,|":
        widths = Counter(len(row) for row in rows(separator) if row)
        if any(width > 1 and count >= 0.8 * widths.total() for width, count in widths.items()):
            return rows(separator)
    return rows("\x1f")


def _marked_column(rows: Sequence[list[str]], source: Source, sheet: str = "") -> Iterator[Line]:
    """The column with the most marks. With none, as in a list of look-alikes, the wordiest."""
    marks, words = Counter[int](), Counter[int]()
    for row in rows:
        marks.update(column for column, cell in enumerate(row) if "](" in cell)
        words.update({column: len(cell.split()) for column, cell in enumerate(row)})
    if not words:
        return
    column = max(words, key=lambda column: (marks[column], words[column]))
    width = Counter(map(len, filter(None, rows))).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if any(row[width:]) or any("](" in cell for at, cell in enumerate(row) if at != column):
            raise UserError(
                f"{source.name}, {sheet}row {number}: keep the sentences in one column, and put "
                "quotes around one that holds the separator"
            )
        # A heading, such as "marked sentence", is too short to be one.
        if len(row) > column and (len(row[column].split()) > 2 or "](" in row[column]):
            yield f"{sheet}row {number}", row[column]
