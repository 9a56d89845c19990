"""`crudeoil-ee run`."""

import argparse
import sys
from contextlib import closing
from dataclasses import fields, replace
from functools import partial
from itertools import product
from pathlib import Path

from crudeoil_ee.cli.packages import add_package_argument
from crudeoil_ee.errors import UserError, needs_extra
from crudeoil_ee.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        metavar="NAME",
        nargs="*",
        help="an experiment (combo2_arp, or any Jsonnet file) or a table (table4, table6, table8)",
    )
    folds = parser.add_mutually_exclusive_group()
    folds.add_argument("--folds", action="store_true", help="cross-validate over five folds")
    folds.add_argument("--fold", choices=list("01234"), help="run one of those folds")
    parser.add_argument("--encoder", help="a Hugging Face name, a folder or an archive")
    parser.add_argument("--device", help="cpu, cuda or cuda:N (default: a GPU if there is one)")
    parser.add_argument("--jobs", type=int, default=1, help="runs at once; several fill a GPU")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--epochs", type=int, help="for every stage")
    parser.add_argument("--data", metavar="FOLDER", help="the corpora (default: data)")
    parser.add_argument("--runs", metavar="FOLDER", help="the archives (default: runs)")
    parser.add_argument("--experiments", metavar="FOLDER", type=Path, default=Path("experiments"))
    parser.add_argument(
        "--results", metavar="FOLDER", type=Path, help="default: EXPERIMENTS/results"
    )
    parser.add_argument("--dry-run", action="store_true", help="only list what would be run")
    parser.add_argument("--write", metavar="PAGE", type=Path, help="write all tables, and plots")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from crudeoil_ee.corpora.crudeoilnews.folds import FOLDS
    from crudeoil_ee.outputs.atomic import atomic_path

    with needs_extra("train", "Running experiments"):
        from crudeoil_ee.training.runner import configs, plan, plots, scheduler, tables, worker
        from crudeoil_ee.training.runner.results import Results

    if not arguments.names and not arguments.write:
        raise UserError("name an experiment or a table, as in: crudeoil-ee run table4")
    for option in ("jobs", "epochs"):
        if (count := getattr(arguments, option)) is not None and count < 1:
            raise UserError(f"--{option} must be at least 1, not {count}")
    plan.forget_configs()
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Settings)}
    settings = replace(
        Settings.from_environment(), **{k: str(v) for k, v in given.items() if v is not None}
    )
    settings = replace(settings, runs=Path(settings.runs, plan.subfolder(settings)).as_posix())
    results = Results(arguments.results or arguments.experiments / "results")
    listing = arguments.experiments / "tables.jsonnet"
    known = {t["name"]: t for t in configs.evaluate(listing, settings)} if listing.exists() else {}

    folds = map(str, range(FOLDS)) if arguments.folds else [settings.fold]
    targets, named = [], []
    for fold, name in product(folds, arguments.names):
        for experiment in tables.experiments_of(known[name]) if name in known else [name]:
            found = plan.Run.named(experiment, arguments.experiments, replace(settings, fold=fold))
            if found is None:
                raise UserError(
                    f"{experiment} is neither a Jsonnet file, an experiment in "
                    f"{arguments.experiments}/ nor a table ({', '.join(known)})"
                )
            targets.append(found)
            named += [] if name in known else [found]
    runs = results.pending(targets, archives=named)
    if arguments.dry_run:
        print("".join(f"{item.name}\n" for item in runs), end="")
        return 0
    if targets and not runs:
        _report(
            f"Nothing to run: {results.folder} has every result.",
            "To repeat all, give another --results and --runs.",
        )
    failed = []
    job = partial(worker.train_and_score, include_package=arguments.include_package)
    with closing(scheduler.run_all(runs, job, jobs=arguments.jobs)) as endings:
        for item, title, outcome in endings:
            if isinstance(outcome, UserError):
                failed.append(item.name)
                _report(title, f"not run: {outcome}")
            else:
                results.save(item, outcome)
                _report(title, f"done, see {results.path(item)}")
    for name in arguments.names:
        if name in known:
            print(*tables.table_sections(known[name], results.groups()), sep="\n\n")
    if arguments.write:
        with atomic_path(arguments.write) as draft:
            draft.write_text(tables.results_page(list(known.values()), results), "utf-8")
        plots.draw_plots(list(known.values()), results, arguments.write.parent)
    if failed:
        _report(f"{len(failed)} of {len(runs)} runs did not finish:", ", ".join(failed))
    return 1 if failed else 0


def _report(subject: str, line: str) -> None:
    print(subject, line, file=sys.stderr, flush=True)
