"""Later news, and the order of the input, change nothing that was given for an earlier time."""

from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee import count_signals, merge_incidents, merge_series
from tests.market.builders import article, event

START = datetime(2024, 10, 14, tzinfo=UTC)


def among(*values):
    return st.sampled_from(values)


EVENTS = st.one_of(
    st.builds(
        event,
        among("OUTAGE", "RESTART", "STRIKE", "DECISION"),
        facility=among("Amal field", "Amal and Mabruk", "a port"),
        volume=among("70,000 bpd", "90,000 bpd", "some"),
        country=among("LY", None),
        when=among("Monday", "then"),
    ),
    st.builds(
        event,
        among("UP", "DOWN"),
        by=among("2 million barrels", "2.1 million", "3.4 million barrels"),
        measure=among("inventory"),
        reported_by=among("EIA", "POLL", None),
        status=among("actual", "expected", "forecast"),
        when=among("last week", "today", "2025"),
    ),
    st.builds(
        event,
        among("UP"),
        to=among("$71", "$71.20 a barrel", "$71.40"),
        by=among("20 cents", "1%"),
        measure=among("price"),
        settlement=st.booleans(),
    ),
)
HOURS = st.integers(0, 40).map(lambda n: START + timedelta(hours=12 * n))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(HOURS, st.lists(EVENTS, min_size=1, max_size=4)), min_size=4), HOURS)
def test_later_news_changes_nothing(items, moment):
    news = [article(published.isoformat(), *events) for published, events in items]
    known = [item for item in news if datetime.fromisoformat(item.published) <= moment][::-1]
    for merge in (merge_series, merge_incidents):
        assert merge(news, as_of=moment) == merge(known)
    early, whole = count_signals(known).rows, count_signals(news).rows
    closed = [row for row in early if row["until"] <= moment]
    assert whole[: len(closed)] == closed
