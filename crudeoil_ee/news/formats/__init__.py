"""A module a format. Each has `read(source, options)`, which yields records and refusals, and for
a file inside the file, its `Source`."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item
from crudeoil_ee.news.source import Source


class Format(NamedTuple):
    module: str  # by name, so that a library is imported only when its format is met
    suffixes: str


FORMATS = {
    "text": Format("plain", ".txt .text"),
    "lines": Format("lines", ""),
    "csv": Format("delimited", ".csv .tsv .tab"),
    "excel": Format("workbook", ".xlsx .xlsm .xlsb .xls .ods"),
    "json": Format("json_records", ".json .jsonl .ndjson"),
    "parquet": Format("parquet", ".parquet .pq"),
    "sqlite": Format("sqlite", ".db .sqlite .sqlite3"),
    "html": Format("page", ".html .htm .xhtml"),
    "feed": Format("feed", ".rss .atom .rdf"),
    "xml": Format("xml_records", ".xml"),
    "word": Format("word", ".docx .doc"),  # a .doc is often RTF or HTML
    "rtf": Format("rtf", ".rtf"),
    "pdf": Format("pdf", ".pdf"),
    "email": Format("mail", ".eml .mbox"),
    "zip": Format("zip_archive", ".zip"),
    "tar": Format("tar_archive", ".tar .tgz .tbz2 .txz"),
}
SUFFIXES = {suffix: name for name, kind in FORMATS.items() for suffix in kind.suffixes.split()}


def read_format(name: str, source: Source, options: ReadOptions) -> Iterator[Item | Source]:
    return import_module(f"{__name__}.{FORMATS[name].module}").read(source, options)
