"""Writes the signals table. It holds only dates and counts, never a user's text."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import orjson

from crudeoil_ee.outputs.signals import Signals


def write_csv(signals: Signals, file: IO[str]) -> None:
    writer = csv.DictWriter(file, signals.columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(_with_text_time, signals.rows))


def _with_text_time(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"until": row["until"].isoformat()}


def _csv(signals: Signals, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(signals, file)


def _json_lines(signals: Signals, path: Path) -> None:
    path.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in signals.rows))


def _parquet(signals: Signals, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet

    types = {"date": pa.date32(), "until": pa.timestamp("ms", "UTC")}
    schema = pa.schema((name, types.get(name, pa.int64())) for name in signals.columns)
    with path.open("wb") as file:
        pyarrow.parquet.write_table(pa.Table.from_pylist(signals.rows, schema), file)


def _excel(signals: Signals, path: Path) -> None:
    from io import BytesIO

    from xlsxwriter import Workbook

    content = BytesIO()
    with Workbook(content, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("signals")
        sheet.write_row(0, 0, signals.columns)
        for number, row in enumerate(signals.rows, 1):
            sheet.write_row(number, 0, _with_text_time(row).values())  # Excel has no time zones.
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    path.write_bytes(content.getvalue())


WRITERS: dict[str, Callable[[Signals, Path], None]] = {
    ".csv": _csv,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
    ".xlsx": _excel,
}
