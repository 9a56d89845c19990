"""The barrels a day that each report adds to what is known to be lost or restored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime

from crudeoil_ee.market.incidents.stories import Story
from crudeoil_ee.market.incidents.tracking import Incident, Tracker

COLUMNS = ("bpd_lost", "bpd_restored")


def barrel_changes(stories: Iterable[Story]) -> Iterator[tuple[datetime, str, int]]:
    """(when it was known, one of COLUMNS, barrels a day). An incident's barrels count once, and
    again only by as much as its volume grows."""
    counted: Counter[tuple[Incident, str]] = Counter()
    for story, incident in Tracker().follow(stories):
        if not incident.is_news:
            continue
        volume, unit = incident.volume or (0, None)
        lost = round(volume) if unit == "bbl/d" and "OUTAGE" in incident.types else 0
        whole = max(lost, counted[incident, "bpd_lost"])
        restarts = [e for e in story.events if e.type == "RESTART" and e.status == "actual"]
        restarts = restarts if story.has_happened("RESTART") else []
        stated = [round(e.volume) for e in restarts if e.volume and e.volume_unit == "bbl/d"]
        restored = max(stated, default=whole if restarts else 0)
        for column, total in zip(COLUMNS, (lost, min(restored, whole or restored)), strict=True):
            if (new := total - counted[incident, column]) > 0:
                counted[incident, column] = total
                yield story.article.rank[0], column, new
