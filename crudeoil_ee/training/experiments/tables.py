"""The paper's tables, from result files."""

from collections.abc import Iterator, Sequence
from statistics import mean, stdev
from typing import Any

from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.training.experiments.results import Results

Table = dict[str, Any]
Records = dict[str, list[dict[str, Any]]]

_PREAMBLE = """# Results

Written by `crudeoil-ee run --write` from experiments/results/. Scores are on test articles, and
[scores.md](scores.md) defines them. In brackets are the paper's figures, which compare only with
the paper-style columns. Over folds, a cell is the mean ± the standard deviation."""


def experiments_of(table: Table) -> list[str]:
    if "experiment" in table:
        return [table["experiment"]]
    return list(dict.fromkeys(cell["experiment"] for row in table["rows"] for cell in row["cells"]))


def results_page(tables: Sequence[Table], results: Results) -> str:
    parts = [_PREAMBLE]
    for table in tables:
        parts += [f"## {table['title']}", *table_sections(table, results)]
    return "\n\n".join(parts) + "\n"


def table_sections(table: Table, results: Results) -> Iterator[str]:
    """One table for each set of settings that has a result for it."""
    is_empty = True
    for (variant, in_folds), records in results.groups().items():
        if records.keys() & set(experiments_of(table)):
            is_empty = False
            where = "Over folds" if in_folds else "On the fixed split"
            command = f"crudeoil-ee run {table['name']}" + " --folds" * in_folds
            yield f"{where}{f', with {variant}' if variant else ''} (`{command}`):"
            yield from (
                _by_label(table, records) if "experiment" in table else [_grid(table, records)]
            )
    if is_empty:
        yield f"Not run (`crudeoil-ee run {table['name']}`)."


def _summary(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.3f}" if values else "not run"
    return f"{mean(values):.3f} ± {stdev(values):.3f}"


def _grid(table: Table, records: Records) -> str:
    rows = []
    for row in table["rows"]:
        cells = []
        for cell in row["cells"]:
            runs = records.get(cell["experiment"], [])
            text = _summary(
                [r["scores"][cell["score"]] for r in runs if cell["score"] in r["scores"]]
            )
            cells.append(text if cell["paper"] is None else f"{text} [{cell['paper']:.3f}]")
        rows.append([row["title"], *cells, str(len(runs))])
    return markdown_table(["", *table["columns"], "runs"], rows)


def _by_label(table: Table, records: Records) -> Iterator[str]:
    for measure in table["measures"]:
        found: dict[str, list[tuple[float, int]]] = {}
        for run in records[table["experiment"]]:
            for label, (f1, support) in run["labels"].get(measure, {}).items():
                if support:
                    found.setdefault(label, []).append((f1, support))
        rows = (
            [label, _summary([f1 for f1, _ in runs]), str(sum(support for _, support in runs))]
            for label, runs in sorted(found.items())
        )
        yield markdown_table([measure, "F1", "support"], rows)
