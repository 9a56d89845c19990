"""`crudeoil-ee extract`: news files in, events out."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from crudeoil_ee.cli.extract_options import (
    add_input_arguments,
    add_model_arguments,
    load_extractor,
    output_name,
    read_options,
    text_in,
)
from crudeoil_ee.cli.extract_progress import Progress
from crudeoil_ee.cli.live_input import in_bursts
from crudeoil_ee.document import Document
from crudeoil_ee.errors import UserError
from crudeoil_ee.news.documents import Draft
from crudeoil_ee.news.inputs import list_files, size_of
from crudeoil_ee.outputs import formats
from crudeoil_ee.outputs.atomic import atomic_path, check_output, is_device, publish
from crudeoil_ee.outputs.rendering import Each

if TYPE_CHECKING:
    from crudeoil_ee.extraction.extractor import Extractor
    from crudeoil_ee.outputs.journal import Journal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT... [-o OUT] [options]"
    parser.epilog = (
        "The exit status is 0 if everything was read, 1 if some records were refused and the rest "
        "written, and 2 if the run failed."
    )
    parser.add_argument(
        "-o",
        "--output",
        type=output_name,
        metavar="OUT",
        help="a .jsonl, .csv, .tsv, .xlsx or .parquet file, or a .brat folder (default: a readable "
        "table on a terminal, and JSON Lines in a pipe)",
    )
    parser.add_argument("--to", choices=formats.FORMATS, help="the format, whatever OUT's name")
    parser.add_argument(
        "--resume",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="go on from a stopped run with the same OUT (the default), or start again",
    )
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="run on the Ray cluster at HOST:PORT, or auto"
    )
    parser.add_argument(
        "-q", "--quiet", action="store_true", help="report only refused records and doubtful dates"
    )
    add_input_arguments(parser)
    add_model_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    output = arguments.output
    options = read_options(arguments)
    kind = _output_format(output, arguments.to)
    is_streamed = output is None or is_device(output)
    if is_streamed and options.keep_all and kind in ("csv", "tsv"):
        raise UserError("--keep-all needs -o FILE, as the columns are known only at the end")
    with_bar = sys.stderr.isatty() and not (is_streamed and sys.stdout.isatty())
    with ExitStack() as stack:
        progress = stack.enter_context(closing(Progress(quiet=arguments.quiet, with_bar=with_bar)))
        files, passed_over = list_files(arguments.inputs)
        check_output(output, files)
        expected = 0 if arguments.ray else text_in(files)
        extractor = load_extractor(arguments, expected_characters=expected)
        extract: Callable[..., Iterator[Any]] = extractor.map
        stdout = sys.stdout
        if arguments.ray:
            from crudeoil_ee.extraction.cluster import Cluster

            # Ray prints its notices, such as a worker's death, where the results go.
            stack.enter_context(redirect_stdout(sys.stderr))
            cluster = Cluster(
                arguments.ray,
                extractor,
                arguments.model,
                device=arguments.device,
                include_package=arguments.include_package,
            )
            extract = stack.enter_context(closing(cluster)).map
        is_live = not arguments.ray and None in map(size_of, files)

        def each(render: Callable[[Document], Any], drafts: Iterable[Draft]) -> Iterator[Any]:
            pipe = partial(extract, render)
            yield from progress.counted(in_bursts(pipe, drafts) if is_live else pipe(drafts))
            # An earlier result must not give way to an empty one.
            if progress.refused and not progress.documents:
                count = progress.refused
                raise UserError(f"all {count:,} records were refused, so nothing was written")

        layout = formats.Layout(extractor.schema, extractor.language, dict.fromkeys(options.keep))
        drafts = progress.read(files, options, passed_over, map_files=extractor.run_each)
        if is_streamed:
            _write_as_it_comes(drafts, each, output or stdout, kind, layout)
        else:
            _write_resumably(drafts, each, progress, arguments, kind, layout, extractor)
    if kind == "table" and progress.events and is_streamed and not arguments.quiet:
        print(file=sys.stderr)
    progress.remark(progress.summary(extractor.language))
    return 1 if progress.refused else 0


def _output_format(output: str | None, given: str | None) -> str:
    if output is None:
        if given and given not in formats.STREAMED:
            raise UserError(f"--to {given} needs -o")
        return given or ("table" if sys.stdout.isatty() else "jsonl")
    kind = given or ("jsonl" if is_device(output) else formats.format_of(output))
    if kind not in formats.STREAMED and formats.compression_of(output):
        raise UserError(f"{output}: {kind} output cannot be compressed")
    if kind != "brat" and os.path.isdir(output):
        raise UserError(f"{output} is a folder; give the name of a file")
    # Unlike a table, a brat folder is where people put hours of corrections.
    if kind == "brat" and os.path.exists(output) and (os.path.isfile(output) or os.listdir(output)):
        raise UserError(f"{output} is in use; name a file such as events.csv, or a new brat folder")
    return kind


def _write_as_it_comes(
    drafts: Iterator[Draft], each: Each, target: str | TextIO, kind: str, layout: formats.Layout
) -> None:
    if isinstance(target, str):
        formats.write_file(drafts, Path(target), kind, layout, each=each)
        return

    def flushing(render: Callable[[Document], Any], drafts: Iterable[Draft]) -> Iterator[Any]:
        for result in each(render, drafts):
            yield result
            target.flush()

    stream, encoding = target.buffer, target.encoding
    formats.write_stream(drafts, stream, kind, layout, encoding=encoding, each=flushing)
    target.flush()


def _write_resumably(
    drafts: Iterator[Draft],
    each: Each,
    progress: Progress,
    arguments: argparse.Namespace,
    kind: str,
    layout: formats.Layout,
    extractor: "Extractor",
) -> None:
    from crudeoil_ee.outputs.journal import entry_of, open_journal

    output, compression = Path(arguments.output).resolve(), formats.compression_of(arguments.output)
    with open_journal(output, extractor.fingerprint, resume=arguments.resume) as journal:
        unfinished = _skip_finished(drafts, journal, progress)
        if journal.resumed:
            progress.remark(f"resuming after {journal.resumed:,} documents of a stopped run")
        journal.extend(each(entry_of, unfinished))
        if not progress.documents and output.is_file() and output.stat().st_size:
            raise UserError(
                f"there are no articles to read, so {arguments.output} is left as it is"
            )
        if kind == "jsonl" and not compression:
            publish(journal.path, output)
            return
        # Only now are the carried columns known, so the rows are made in a second pass.
        layout = replace(layout, carried={**layout.carried, **journal.carried})
        with atomic_path(output, beside=journal.folder) as draft:
            again = partial(_render_lines, extractor)
            formats.write_file(journal.lines(), draft, kind, layout, compression, each=again)


def _render_lines(
    extractor: "Extractor", render: Callable[[Document], Any], lines: Iterable[bytes]
) -> Iterator[Any]:
    from crudeoil_ee.outputs.journal import rendered

    # Rendering 40 bytes of JSON takes about as long as extracting from a character of text.
    for result in extractor.run_each(
        partial(rendered, render), lines, lambda line: len(line) // 40
    ):
        if isinstance(result, UserError):
            raise UserError(f"a document could not be written: {result}") from result
        yield result


def _skip_finished(
    drafts: Iterator[Draft], journal: "Journal", progress: Progress
) -> Iterator[Draft]:
    """Counts the articles that a stopped run finished, and returns the others."""
    from crudeoil_ee.extraction.articles import Outcome

    with journal.earlier_work() as result_of:
        for draft in drafts:
            try:
                earlier = result_of(draft.document())
            except UserError as refusal:
                progress.count(refusal)
                continue
            if earlier is None:
                return chain([draft], drafts)
            progress.count(Outcome.of(earlier, None, is_cut=draft.is_cut))
    return drafts
