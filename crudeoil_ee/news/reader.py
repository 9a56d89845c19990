"""Reads files, folders and standard input, each file with the reader of its format."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from importlib import import_module

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.documents import to_documents
from crudeoil_ee.news.formats import find_format
from crudeoil_ee.news.inputs import list_files, size_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Refusal
from crudeoil_ee.news.source import DAMAGE, Source, open_source, shown_name
from crudeoil_ee.outputs.printable import printable, say

# By name, so that a library is imported only when its format is met.
_READERS = {
    "text": ("plain", "read_article"),
    "lines": ("plain", "read_lines"),
    "csv": ("delimited", "read_delimited"),
    "excel": ("workbook", "read_workbook"),
    "json": ("json_records", "read_json"),
    "parquet": ("parquet", "read_parquet"),
    "html": ("page", "read_page"),
    "feed": ("feed", "read_feed"),
}
_REMARKS_OF_A_KIND = 3


def read_news(
    inputs: Sequence[str],
    options: ReadOptions | None = None,
    *,
    notify: Callable[[str], None] = say,
    progress: Callable[[float | None], None] = lambda share: None,
    opened: Mapping[str, Source] | None = None,
) -> Iterator[Document | Refusal]:
    """Streams each article, or the reason why it was not read, in input order.

    A file that cannot be read at all is one more refusal, but a UserError if it is the only file.
    `notify` is told which columns were chosen. Before each item, `progress` is told the share of
    the input that is done, or None if the input is a pipe. `opened` holds, by name, the pipes
    that the caller has already looked into.
    """
    options = options or ReadOptions()
    files = list_files(inputs, notify)
    sizes = [size_of(file) for file in files]
    total = 0 if None in sizes else sum(size or 0 for size in sizes)
    notify = _without_repeats(notify)
    done = 0
    for file, size in zip(files, sizes, strict=True):
        count = 0
        try:
            with (
                nullcontext(opened[file])
                if opened and file in opened
                else open_source(file, encoding=options.encoding, notify=notify)
            ) as source:
                for item in _read_source(source, options):
                    count += 1
                    progress((done + source.bytes_done(size or 0)) / total if total else None)
                    yield item
                if not count:
                    source.say("no articles in it")
        except (UserError, OSError, *DAMAGE) as error:
            name, cause = shown_name(file), _cause(error)
            if len(files) == 1 and not count:
                raise UserError(printable(f"{name}: {cause}")) from error
            yield Refusal(name, None, f"{cause}; the rest was not read" if count else cause)
        done += size or 0


def _read_source(source: Source, options: ReadOptions) -> Iterator[Document | Refusal]:
    if not source.start():
        source.whole()  # tells an empty file from one that is cut short
        return iter(())
    kind = options.format or find_format(source)
    if kind not in _READERS:
        raise UserError(f"{kind} files cannot be read; save the article as text or HTML")
    module, function = _READERS[kind]
    read = getattr(import_module(f"crudeoil_ee.news.{module}"), function)
    return to_documents(read(source, options), source, options)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    return getattr(error, "strerror", None) or f"the file is damaged or cut short ({error})"


def _without_repeats(notify: Callable[[str], None]) -> Callable[[str], None]:
    """A thousand files of one layout get three remarks, not a thousand."""
    seen: Counter[str] = Counter()

    def say_once(remark: str) -> None:
        kind = remark.partition(": ")[2]
        seen[kind] += 1
        if seen[kind] < _REMARKS_OF_A_KIND:
            notify(remark)
        elif seen[kind] == _REMARKS_OF_A_KIND:
            notify(f"{remark} (not repeated for later files)")

    return say_once
