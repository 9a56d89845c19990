"""Which format an output is in, and the writer of each."""

import bz2
import codecs
import gzip
import lzma
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, TYPE_CHECKING, Any

import orjson

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.rendering import Each

if TYPE_CHECKING:
    from crudeoil_ee.outputs.table import EventTable
    from crudeoil_ee.schema import Schema

STREAMED = ("table", "jsonl", "json", "csv", "tsv", "textee")
FORMATS = (*STREAMED, "xlsx", "parquet", "brat")
_SUFFIXES = {
    ".textee.jsonl": "textee",
    ".textee.json": "textee",
    ".ndjson": "jsonl",
    ".txt": "table",
    **{f".{name}": name for name in FORMATS[1:]},
}
_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    # With no name or time in it, so that equal runs give equal files.
    ".gz": lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0),
    ".xz": lambda file: lzma.LZMAFile(file, "wb", preset=1),  # noqa: SIM115
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
}


@dataclass(frozen=True)
class Layout:
    """What a writer must know before the first document."""

    schema: "Schema"
    language: str
    carried: Mapping[str, type | None]

    def table(self) -> "EventTable":
        from crudeoil_ee.outputs.table import EventTable

        return EventTable(self.schema.roles, self.carried)


def compression_of(output: str) -> str | None:
    suffix = PurePath(output).suffix.lower()
    return suffix if suffix in _COMPRESSORS else None


def format_of(output: str, default: str | None = None) -> str:
    if output.endswith(("/", os.sep)) or os.path.isdir(output):
        return "brat"
    name = output.lower().removesuffix(compression_of(output) or "")
    for suffix, kind in _SUFFIXES.items():
        if name.endswith(suffix):
            return kind
    if default:
        return default
    raise UserError(
        f"{output}: end the name in .jsonl, .csv, .tsv, .xlsx, .parquet or .brat, or give --to"
    )


def json_line(document: Document) -> bytes:
    return orjson.dumps(document.to_dict(), option=orjson.OPT_APPEND_NEWLINE)


@contextmanager
def open_compressed(path: Path, compression: str | None) -> Iterator[IO[bytes]]:
    # A named pipe's reader gets each document as it is written.
    buffering = 0 if path.is_fifo() else -1
    with (
        path.open("wb", buffering) as file,
        _COMPRESSORS[compression](file) if compression else file as stream,
    ):
        yield stream


def write_file(
    documents: Iterable[Any],
    path: Path,
    kind: str,
    layout: Layout,
    compression: str | None = None,
    *,
    each: Each = map,
) -> None:
    if kind in STREAMED:
        with open_compressed(path, compression) as stream:
            if kind in ("csv", "tsv"):
                stream.write("\ufeff".encode())  # without it, Excel misreads UTF-8
            write_stream(documents, stream, kind, layout, each=each)
    elif kind == "brat":
        from crudeoil_ee.outputs.brat import write_brat

        write_brat(documents, path, layout.schema, each=each)
    elif kind == "xlsx":
        from crudeoil_ee.outputs.workbook import event_rows, write_workbook

        table = layout.table()
        rows = chain.from_iterable(each(partial(event_rows, table), documents))
        write_workbook(table.columns, rows, path)
    else:
        from crudeoil_ee.outputs.parquet import write_parquet

        table = layout.table()
        write_parquet(table.columns, chain.from_iterable(each(table.rows_of, documents)), path)


def write_stream(
    documents: Iterable[Any],
    stream: IO[bytes],
    kind: str,
    layout: Layout,
    *,
    encoding: str = "utf-8",
    each: Each = map,
) -> None:
    """`encoding` is the terminal's: only the readable table is written in it."""
    if kind == "jsonl":
        stream.writelines(each(json_line, documents))
    elif kind == "json":
        stream.write(b"[\n")
        for number, line in enumerate(each(json_line, documents)):
            stream.write(b"," * bool(number) + line)
        stream.write(b"]\n")
    elif kind == "textee":
        from crudeoil_ee.outputs.textee import textee_lines

        stream.writelines(textee_lines(documents, layout.language, each=each))
    elif kind == "table":
        from crudeoil_ee.outputs.terminal import TerminalTable

        on_screen = stream.isatty()
        colour = on_screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        width = shutil.get_terminal_size().columns if on_screen else 100
        readable = TerminalTable(layout.schema, width=width, colour=colour)
        text = codecs.getwriter(encoding)(stream, "replace")
        for number, block in enumerate(filter(None, each(readable.block, documents))):
            text.write("\n" * bool(number) + block)
            text.flush()
    else:
        from crudeoil_ee.outputs.delimited import DelimitedTable

        table = DelimitedTable(layout.table(), tabs=kind == "tsv")
        stream.write(table.header().encode())
        stream.writelines(each(table.encoded, documents))
