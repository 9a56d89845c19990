import pytest

from crudeoil_ee import count_signals, merge_incidents
from crudeoil_ee.corpora.markup import parse_markup
from crudeoil_ee.errors import UserError


def article(day, line, status="actual"):
    document = parse_markup(line)
    document.published = f"2024-{day}"
    for event in document.events:
        event.status, event.measure = status, "other"
    return document


NEWS = [
    article("05-06", "[Eni](BUYER) to [buy](!TAKEOVER) [Adria Gas](TARGET).", "planned"),
    article("05-07", "The [purchase](!TAKEOVER) of [Adria](TARGET) cost [a fortune](STATUS)."),
    article("05-07", "[Eni](BUYER) also [bought](!TAKEOVER) [Birch Oil](TARGET)."),
    article("05-08", "[BP](BUYER) may [bid](!TAKEOVER) for [Calder](TARGET).", "possible"),
    article("05-08", "[Mergers](!TAKEOVER) are back."),
    article("08-01", "[Eni](BUYER) [bought](!TAKEOVER) more of [Adria](TARGET)."),
]


def test_the_same_names_in_the_same_roles_are_one_incident():
    log = merge_incidents(NEWS[::-1], kind="takeover")
    assert [(row["buyer"], row["target"], row["sightings"]) for row in log.rows] == [
        ("Eni", "Adria Gas", 2),
        ("Eni", "Birch Oil", 1),
        ("Eni", "Adria", 1),
    ]
    assert (log.rows[0]["status"], log.rows[0]["status_role"]) == ("actual", "a fortune")
    assert all(row.keys() == log.columns.keys() for row in log.rows)
    assert log.left_out == {"only possible, forecast or denied": 1, "too vague": 1}
    assert merge_incidents(NEWS, as_of="2024-05-07T00:00").rows[0]["status"] == "planned"


def test_a_long_past_event_opens_no_row():
    old = article("05-06", "[Eni](BUYER) [bought](!TAKEOVER) it in [2019](REFERENCE_POINT).")
    old.events[0].arguments[1].value = {"from": "2019-01-01", "to": "2019-12-31"}
    log = merge_incidents([old])
    assert (log.rows, log.left_out) == ([], {"long past": 1})


def test_a_kind_that_the_news_lacks_is_refused():
    with pytest.raises(UserError, match="DECISION, TAKEOVER"):
        merge_incidents(NEWS, kind="takover")


def test_signals_count_it_by_status():
    rows = count_signals(NEWS).rows
    assert sum(row["own_takeover"] for row in rows) == 4
    assert sum(row["own_takeover_forecast"] for row in rows) == 2
    assert not any(row["bullish"] or row["bearish"] for row in rows)
