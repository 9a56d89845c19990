"""How many events a report may hold."""

import re
from collections.abc import Iterable

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import is_extracted
from crudeoil_ee.news.inputs import size_of
from crudeoil_ee.news.source import DAMAGE, open_source

# Browsers cap a string at 2**29 characters, and the table is unpacked as one.
MAX_EVENTS = 500_000

# No JSON string can hold this, since its quotes would be escaped.
_EVENT = re.compile(r'"confidence": ?(null|[\d.e-]+), ?"trigger"')


def check_size(events: int) -> None:
    if events > MAX_EVENTS:
        raise UserError(
            f"a report holds up to {MAX_EVENTS:,} events: give it fewer files, or raise "
            "--min-confidence"
        )


def check_files(files: Iterable[str], min_confidence: float) -> None:
    """Refuses too many extracted events without parsing them. It never counts too many: what it
    cannot count, such as a pipe or news, the report counts as it reads."""
    events = 0
    for file in filter(size_of, files):
        for count in _counts(file, min_confidence):
            events += count
            check_size(events)


def _counts(file: str, least: float) -> Iterable[int]:
    try:
        with open_source(file) as source:
            for line in source.text("utf-8") if is_extracted(source) else ():
                # The user's own columns follow the links, and may hold anything.
                found = _EVENT.findall(line, 0, line.find('"links":'))
                yield sum(number == "null" or float(number) >= least for number in found)
    except (UserError, OSError, ValueError, *DAMAGE):
        return  # The real reading names the fault.
