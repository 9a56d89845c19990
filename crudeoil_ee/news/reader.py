"""Reads files, folders and standard input, each file with the reader of its format."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import groupby, tee
from pathlib import PurePath
from threading import Lock
from typing import Any, cast

from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.documents import Draft, cut_remarks, to_drafts
from crudeoil_ee.news.formats import FORMATS, SUFFIXES, read_format
from crudeoil_ee.news.formats.detection import find_format
from crudeoil_ee.news.inputs import Inputs, list_files, size_of
from crudeoil_ee.news.limits import UnpacksTooFar
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item, Refusal
from crudeoil_ee.news.source import DAMAGE, Source, open_source, shown_name
from crudeoil_ee.outputs.printable import printable, say

_FAILURES = (UserError, OSError, *DAMAGE)
_REMARKS_OF_A_KIND = 3
_DOCUMENT_FORMATS = ("text", "html", "feed", "word", "rtf", "pdf", "email")
_SMALL_BYTES = 2_000_000
_one_reader = Lock()  # PDFium must not be used by two threads at once

# A file's remarks, its warnings and its items.
_Whole = tuple[list[str], list[str], list[Draft | Refusal]]
# As `Extractor.run_each`: (function, items, each item's size) to each one's result or error.
MapFiles = Callable[[Callable[[Any], Any], Iterable[Any], Callable[[Any], int]], Iterator[Any]]


def read_news(
    inputs: Inputs,
    options: ReadOptions | None = None,
    *,
    notify: Callable[[str], None] = say,
    **others: Any,
) -> Iterator[Document | Refusal]:
    """Like `read_drafts`, with each article as a cleaned document."""
    note_cut = cut_remarks(without_repeats(notify))
    for item in read_drafts(inputs, options, notify=notify, **others):
        if isinstance(item, Refusal):
            yield item
            continue
        try:
            document = item.document()
        except UserError as error:
            yield item.refusal(error)
            continue
        if item.is_cut:
            note_cut(item.file)
        yield document


def read_drafts(
    inputs: Inputs,
    options: ReadOptions | None = None,
    *,
    notify: Callable[[str], None] = say,
    warn: Callable[[str], None] | None = None,
    progress: Callable[[float | None], None] = lambda share: None,
    opened: Mapping[str, Source] | None = None,
    map_files: MapFiles | None = None,
) -> Iterator[Draft | Refusal]:
    """Streams each article, or the reason why it was not read, in input order.

    A file that cannot be read at all is one more refusal, but a UserError if it is the only file.
    `notify` is told which columns were chosen, and `warn`, which is `notify` by default, of each
    date or time that was left out. Before each item, `progress` is told the share of the input
    that is done, or None if the input is a pipe. `opened` holds, by name, the pipes that the caller
    has already looked into. With `map_files`, other processes parse small files such as pages.
    """
    options = options or ReadOptions()
    if options.format and options.format not in FORMATS:
        raise UserError(f'"{options.format}" is not a format; give one of {", ".join(FORMATS)}')
    files, passed_over = list_files(inputs)
    yield from passed_over
    sizes = [size_of(file) for file in files]
    total = 0 if None in sizes else sum(size or 0 for size in sizes)
    notify, warn = without_repeats(notify), warn or notify
    done = 0

    def note_share(bytes_done: int) -> None:
        progress((done + bytes_done) / total if total else None)

    sized = zip(files, (size or 0 for size in sizes), strict=True)
    for are_small, run in groupby(sized, lambda file: len(files) > 1 and _is_small(*file)):
        if are_small and map_files:
            named, given = tee(run)
            wholes = map_files(partial(_read_whole, options), given, _work_of)
            for (file, size), whole in zip(named, wholes, strict=True):
                if isinstance(whole, UserError):
                    whole = [], [], [_refusal(shown_name(file), whole, 0)]
                remarks, doubts, items = whole
                for remark in remarks:
                    notify(remark)
                for doubt in doubts:
                    warn(doubt)
                for number, item in enumerate(items, 1):
                    note_share(size * number // len(items))
                    yield item
                done += size
            continue
        for file, size in run:
            opening = (
                nullcontext(opened[file])
                if opened and file in opened
                else open_source(file, encoding=options.encoding, notify=notify, warn=warn)
            )
            yield from _read_file(file, size, opening, options, note_share, len(files) == 1)
            done += size


def _is_small(file: str, size: int) -> bool:
    """Whether it is a document that is read whole in any case, and is small enough to hand on."""
    kind = SUFFIXES.get(PurePath(file).suffix.lower())
    return kind in _DOCUMENT_FORMATS and 0 < size <= _SMALL_BYTES


def _work_of(file: tuple[str, int]) -> int:
    """Roughly, in characters of text that the model reads in the same time."""
    return 300 + file[1] // 50


def _read_whole(options: ReadOptions, file: tuple[str, int]) -> _Whole:
    remarks: list[str] = []
    doubts: list[str] = []
    name, size = file
    opening = open_source(
        name, encoding=options.encoding, notify=remarks.append, warn=doubts.append
    )
    with _one_reader:
        return remarks, doubts, list(_read_file(name, size, opening, options, lambda done: None))


def _read_file(
    file: str,
    size: int,
    opening: AbstractContextManager[Source],
    options: ReadOptions,
    note_bytes: Callable[[int], None],
    is_only_file: bool = False,
) -> Iterator[Draft | Refusal]:
    count = 0
    try:
        with opening as source:
            for item in _read_source(source, options):
                count += 1
                note_bytes(source.bytes_done(size))
                yield item
    except _FAILURES as error:
        refusal = _refusal(shown_name(file), error, count)
        if is_only_file and not count:
            raise UserError(printable(str(refusal))) from error
        yield refusal


def _read_source(source: Source, options: ReadOptions) -> Iterator[Draft | Refusal]:
    count = 0
    if source.start():
        items = read_format(find_format(source, options.format), source, options)
        for is_member, run in groupby(items, lambda item: isinstance(item, Source)):
            for result in (
                _read_members(cast(Iterator[Source], run), options)
                if is_member
                else to_drafts(cast(Iterator[Item], run), source, options)
            ):
                count += 1
                yield result
    else:
        source.whole()  # tells an empty file from one that is cut short
    if not count:
        source.say("no articles in it")


def _read_members(members: Iterator[Source], options: ReadOptions) -> Iterator[Draft | Refusal]:
    for member in members:
        count = 0
        try:
            for item in _read_source(member, options):
                count += 1
                yield item
        except UnpacksTooFar:
            raise
        except _FAILURES as error:
            yield _refusal(member.name, error, count)


def _refusal(file: str, error: Exception, items_read: int) -> Refusal:
    return Refusal(file, None, _cause(error) + "; the rest was not read" * bool(items_read))


def _cause(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    return getattr(error, "strerror", None) or f"the file is damaged or cut short ({error})"


def without_repeats(notify: Callable[[str], None]) -> Callable[[str], None]:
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
