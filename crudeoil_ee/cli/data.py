"""`crudeoil-ee data`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from crudeoil_ee.cli.extract_options import output_name
from crudeoil_ee.corpora.catalogue import CORPORA, corpus_of, parse_location
from crudeoil_ee.corpora.locations import load_documents, load_whole, open_location
from crudeoil_ee.corpora.summary import label_counts, sizes
from crudeoil_ee.corpora.vocabulary import overlap, top_words
from crudeoil_ee.document import PROPERTIES
from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.atomic import atomic_path, check_output
from crudeoil_ee.outputs.corpus_plots import plot_classes, plot_similarity
from crudeoil_ee.outputs.figures import plot_format
from crudeoil_ee.outputs.formats import compression_of, format_of, json_line, open_compressed
from crudeoil_ee.outputs.printable import printable, say
from crudeoil_ee.outputs.textee import stray_arguments, textee_lines

_TARGET = "crudeoilnews"
_LOCATION = "a split such as crudeoilnews:dev, JSON Lines, brat files, FewFC or a text,label table"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, function: object, summary: str) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        command.set_defaults(action=function)
        return command

    action("list", _list, "show the corpora, and which of them are in the data folder")
    fetch = action("fetch", _fetch, "put corpora in the data folder: $CRUDEOIL_DATA, or ./data")
    fetch.add_argument("names", nargs="*", metavar="NAME", help=", ".join(CORPORA))
    fetch.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="copy from the corpus's folder or archive, or from a folder above it, in place of "
        "downloading; with no NAME, take every corpus that is there",
    )
    check = action("check", _check, "show a corpus's counts and labels, and what was repaired")
    check.add_argument("location", metavar="LOCATION", help=f"a corpus, {_LOCATION}")
    dump = action("dump", _dump, "write labelled documents as JSON Lines, or for TextEE")
    dump.add_argument("location", metavar="LOCATION", help=_LOCATION)
    dump.add_argument(
        "-o", "--output", type=output_name, metavar="FILE", help="default: standard output"
    )
    dump.add_argument(
        "--to",
        choices=("jsonl", "textee"),
        help="default: textee if FILE ends in .textee.jsonl, and otherwise jsonl",
    )
    dump.add_argument(
        "--language", metavar="CODE", help="TextEE's lang (default: the corpus's, or en)"
    )
    plot = action("plot", _plot, "draw the corpora's vocabulary overlap, or the property classes")
    plot.add_argument("kind", choices=("similarity", "classes"))
    plot.add_argument(
        "locations",
        nargs="*",
        metavar="LOCATION",
        help=f"default: {_TARGET}, and for similarity each English corpus in the data folder",
    )
    plot.add_argument(
        "-o", "--output", type=Path, metavar="FILE", required=True, help=".png, .svg or .pdf"
    )


def run(arguments: argparse.Namespace) -> int:
    return arguments.action(arguments) or 0


def _list(arguments: argparse.Namespace) -> None:
    rows = [
        (name, c.folder if c.folder.is_dir() else "not fetched", ", ".join(c.reader.splits))
        for name, c in CORPORA.items()
    ]
    _print_table(("corpus", "folder", "splits"), rows)
    for name, corpus in CORPORA.items():
        supply = "" if corpus.download else f"\n  PATH holds {corpus.supply}."
        print(f"{name}: {corpus.credit} {corpus.terms}\n  {corpus.fetch_command}{supply}")


def _fetch(arguments: argparse.Namespace) -> int:
    from crudeoil_ee.corpora.fetch import fetch, find_corpora

    source = arguments.source
    if unknown := [name for name in arguments.names if name not in CORPORA]:
        raise UserError(f"there is no corpus {unknown[0]!r}: choose from {', '.join(CORPORA)}")
    if source and not source.exists():
        raise UserError(f"there is no folder or file {source}")
    found = find_corpora(source) if source else {}
    if not (names := arguments.names or list(found)):
        cause = f"no folder in {source} is named as a corpus, so " if source else ""
        raise UserError(f"{cause}name the corpus to fetch: {', '.join(CORPORA)}")
    status = 0
    for corpus in map(CORPORA.__getitem__, names):
        try:
            if fetch(corpus, found.get(corpus.name, source)):
                print(f"{corpus.name} is now in {corpus.folder}. {corpus.credit} {corpus.terms}")
            else:
                print(f"{corpus.name} is already in {corpus.folder}, and was left as it is.")
        except UserError as error:
            is_absent = found and corpus.name not in found
            hint = f"{source} holds {', '.join(found)}, but no {corpus.name}. " if is_absent else ""
            say(f"crudeoil-ee: {hint}{error}")
            status = 2
    return status


def _check(arguments: argparse.Namespace) -> None:
    reader, split = open_location(arguments.location)
    parts = {name: reader.split(name) for name in ([split] if split else reader.splits)}
    counts = {name: sizes(documents) for name, documents in parts.items()}
    columns = [key for key in sizes([]) if any(row[key] for row in counts.values())]
    _print_table(("split", *columns), ((n, *(c[k] for k in columns)) for n, c in counts.items()))
    labels = [label_counts(documents) for documents in parts.values()]
    for kind in labels[0]:
        if total := sum((part[kind] for part in labels), Counter()):
            rows = ((label, *(p[kind][label] for p in labels)) for label, _ in total.most_common())
            _print_table((kind, *parts), rows)
    if repairs := +reader.repairs:
        _print_table(("repairs in the files that were read", "count"), repairs.most_common())
    else:
        print("No repairs were counted.")


def _dump(arguments: argparse.Namespace) -> None:
    path, _ = parse_location(arguments.location)
    inputs = path.rglob("*") if path.is_dir() else [path]
    check_output(arguments.output, map(str, inputs))
    documents = load_documents(arguments.location)
    lines: Iterable[bytes] = map(json_line, documents)
    if (arguments.to or format_of(arguments.output or "", default="jsonl")) == "textee":
        corpus = corpus_of(arguments.location)
        lines = textee_lines(documents, arguments.language or (corpus.language if corpus else "en"))
        if strays := sum(map(stray_arguments, documents)):
            say(f"Arguments left out, as they lie outside their trigger's sentence: {strays:,}")
    if arguments.output is None:
        sys.stdout.buffer.writelines(lines)
        return
    with (
        atomic_path(arguments.output) as draft,
        open_compressed(draft, compression_of(arguments.output)) as file,
    ):
        file.writelines(lines)


def _plot(arguments: argparse.Namespace) -> None:
    plot_format(arguments.output)
    check_output(arguments.output, ())
    draw = _plot_similarity if arguments.kind == "similarity" else _plot_classes
    draw(arguments.locations, arguments.output)


def _plot_similarity(locations: Sequence[str], output: Path) -> None:
    at_hand = [name for name, c in CORPORA.items() if c.language == "en" and c.folder.is_dir()]
    default = dict.fromkeys([_TARGET, *at_hand])
    words = {name: top_words(load_whole(name)) for name in locations or default}
    if len(words) < 2:
        raise UserError("similarity needs two corpora: name them, or fetch another")
    target = next(iter(words.values()))
    names = sorted(words, key=lambda name: -overlap(target, words[name]))
    table = [[overlap(words[row], words[column]) for column in names] for row in names]
    plot_similarity(names, table, output)
    rows = ((name, len(words[name]), f"{table[0][i]:.1f}") for i, name in enumerate(names))
    _print_table(("corpus", "vocabulary", f"overlap with {names[0]} (%)"), rows)


def _plot_classes(locations: Sequence[str], output: Path) -> None:
    name = ", ".join(locations := locations or [_TARGET])
    found = label_counts([document for location in locations for document in load_whole(location)])
    counts = {
        kind: {**dict.fromkeys(labels, 0), **found[kind]}
        for kind, labels in PROPERTIES.items()
        if found[kind]
    }
    if not counts:
        raise UserError(f"no event in {name} has a polarity, modality or intensity")
    plot_classes(name, counts, output)
    rows = ((kind, *item) for kind, labels in counts.items() for item in labels.items())
    _print_table(("property", "label", "events"), rows)


def _print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from crudeoil_ee.scoring.comparison import markdown_table

    cells = ([f"{c:,}" if isinstance(c, int) else printable(str(c)) for c in row] for row in rows)
    print(markdown_table(header, cells), end="\n\n")
