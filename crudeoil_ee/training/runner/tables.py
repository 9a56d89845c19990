"""The papers' tables, from result files. experiments/tables.jsonnet describes each kind."""

from collections.abc import Iterator, Sequence
from statistics import mean, stdev
from typing import Any

from crudeoil_ee.scoring.comparison import markdown_table
from crudeoil_ee.training.runner.claims import verdict
from crudeoil_ee.training.runner.results import Groups, Records, Results

Table = dict[str, Any]

_PREAMBLE = """# Results

`crudeoil-ee run --write` writes this page from experiments/results/. [Experiments](experiments.md)
and [FewFC](fewfc.md) give the methods and the findings.

- Scores are on test articles, and [Scores](scores.md) defines them. Over folds, a cell is the mean
  ± the standard deviation.
- The papers' own figures are in brackets. The crude-oil paper has another encoder, other folds and
  probably another scorer: see [what can be compared](scores.md#comparing-with-the-crude-oil-paper).
- Entity F1 and pooled F1 rest on the few articles that mark all their entities: 13 on the fixed
  split, and from 7 to 23 in a fold."""


def experiments_of(table: Table) -> list[str]:
    if "experiment" in table:
        return [table["experiment"]]
    if "claims" in table:
        named = (name for claim in table["claims"] for name in (claim["better"], claim["worse"]))
    else:
        named = (cell["experiment"] for row in table["rows"] for cell in row["cells"])
    return list(dict.fromkeys(named))


def results_page(tables: Sequence[Table], results: Results) -> str:
    parts, groups = [_PREAMBLE], results.groups()
    for table in tables:
        notes = map(str.strip, table.get("notes", ()))
        parts += [f"## {table['title']}", *notes, *table_sections(table, groups)]
        if "plot" in table:
            parts.append(f"![{table['title']}]({plot_path(table)})")
    return "\n\n".join(parts) + "\n"


def plot_path(table: Table) -> str:
    """From the page's folder."""
    return f"images/{table['name']}.png"


def table_sections(table: Table, groups: Groups) -> Iterator[str]:
    """One table for each set of settings that has a result for it."""
    is_empty = True
    for (settings, in_folds), records in groups.items():
        if _has_results(table, records) and table.get("folds", in_folds) == in_folds:
            is_empty = False
            where = "Over folds" if in_folds else "On the fixed split"
            command = f"crudeoil-ee run {table['name']}" + " --folds" * in_folds
            encoder = f", with {table['encoder']}" if "encoder" in table else ""
            yield f"{where}, with {settings}:" if settings else f"{where}{encoder} (`{command}`):"
            if "experiment" in table:
                yield from _by_label(table, records)
            else:
                yield (_claims if "claims" in table else _grid)(table, records)
    if is_empty:
        yield f"Not run (`crudeoil-ee run {table['name']}`)."


def _has_results(table: Table, records: Records) -> bool:
    if "rows" in table:
        return any(values(cell, records) for row in table["rows"] for cell in row["cells"])
    return not records.keys().isdisjoint(experiments_of(table))


def values(cell: dict[str, Any], records: Records) -> dict[str | None, float]:
    """A cell's score in each fold. "dev/AC+" is a dev score."""
    part, _, score = cell["score"].rpartition("/")
    runs = {r["fold"]: r.get(part or "scores", {}) for r in records.get(cell["experiment"], ())}
    return {fold: run[score] for fold, run in runs.items() if score in run}


def _summary(found: Sequence[float], paper: float | None) -> str:
    text = f"{mean(found):.3f}" if found else "not run"
    text += f" ± {stdev(found):.3f}" if len(found) > 1 else ""
    return text if paper is None else f"{text} [{paper:.3f}]"


def _grid(table: Table, records: Records) -> str:
    rows = []
    for row in table["rows"]:
        found = [list(values(cell, records).values()) for cell in row["cells"]]
        cells = (_summary(v, cell["paper"]) for v, cell in zip(found, row["cells"], strict=True))
        if any(found) or table.get("folds"):
            rows.append([row["title"], *cells, str(min(map(len, found)))])
    return markdown_table(["", *table["columns"], "runs"], rows)


def _claims(table: Table, records: Records) -> str:
    rows = []
    for claim in table["claims"]:
        better, worse = (
            values({"experiment": claim[side], "score": claim["score"]}, records)
            for side in ("better", "worse")
        )
        differences = [better[fold] - worse[fold] for fold in better if fold in worse]
        rows.append([claim["title"], claim["measure"], *verdict(differences)])
    return markdown_table(["claim", "measure", "difference", "verdict"], rows)


def _by_label(table: Table, records: Records) -> Iterator[str]:
    for measure, paper in table["measures"]:
        found: dict[str, list[tuple[float, int]]] = {}
        for run in records[table["experiment"]]:
            for label, (f1, support) in run["labels"].get(measure, {}).items():
                if support:
                    found.setdefault(label, []).append((f1, support))
        supports = {label: sum(support for _, support in runs) for label, runs in found.items()}
        rows = (
            [label, _summary([f1 for f1, _ in found[label]], paper.get(label)), str(support)]
            for label, support in sorted(supports.items(), key=lambda item: -item[1])
        )
        yield markdown_table([measure, "F1", "support"], rows)
