"""How many events a report may hold."""

import re
from collections.abc import Iterable
from io import BufferedReader

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.extracted import is_extracted
from crudeoil_ee.news.inputs import size_of
from crudeoil_ee.news.source import DAMAGE, open_source

# Browsers cap a string at 2**29 characters, and the table is unpacked as one.
MAX_EVENTS = 500_000

# No JSON string can hold these, since its quotes would be escaped.
_TRIGGER = b'"trigger":'
_CONFIDENCE = re.compile(rb'"confidence": ?(null|[\d.e-]+), ?' + _TRIGGER)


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
            if not is_extracted(source):
                return
            for line in BufferedReader(source.stream(), 1 << 20):
                # The user's own columns follow the links, and may hold anything.
                end = line.find(b'"links":')
                if least:
                    found = _CONFIDENCE.findall(line, 0, end)
                    yield sum(number == b"null" or float(number) >= least for number in found)
                else:
                    yield line.count(_TRIGGER, 0, max(end, 0))
    except (UserError, OSError, ValueError, *DAMAGE):
        return  # The real reading names the fault.
