import pytest

from crudeoil_ee import count_signals, merge_incidents
from tests.market.builders import article, cells, event

FILLER = "Nothing happened in this part of the article. " * 12


def outage(facility="Amal field", type="OUTAGE", **parts):
    return event(type, **{"country": "LY"} | ({"facility": facility} if facility else {}) | parts)


def cut(**parts):
    return event("DECISION", **{"actor": "OPEC+", "supply": "less"} | parts)


def test_many_reports_are_one_row():
    news = [
        article("2024-10-17", outage("Libya's El Amal oilfield", volume="70,000 bpd")),
        article(
            "2024-10-15", outage(type="STRIKE"), outage(None, volume="70,000 bpd", actor="NOC")
        ),
        article("2024-10-18", outage(None, volume="300,000 bpd")),
        article("2024-10-29", outage(type="RESTART", when="Monday")),
    ]
    table = merge_incidents(news)
    assert cells(table, "kind", "facility", "country", "actor", "cause", "volume", "status") == [
        ("OUTAGE", "Amal field", "LY", "NOC", "STRIKE", 70_000, "actual")
    ]
    assert cells(table, "first_report", "last_report", "restart", "sightings") == [
        ("2024-10-15", "2024-10-29", "2024-10-28", 4)
    ]
    assert "El Amal oilfield" in table.rows[0]["sentence"]
    assert len(table.rows[0].sightings) == 5


@pytest.mark.parametrize(
    ("first", "second", "day", "rows"),
    [
        (outage(), outage("Amal Oil Field"), "2024-10-24", 1),
        (outage("Mabruk and Amal fields"), outage(), "2024-10-16", 1),
        (outage(), outage("Mabruk field"), "2024-10-15", 2),
        (outage("Ras Amal port"), outage("Ras Mabruk port"), "2024-10-15", 2),
        (outage("Line 3"), outage("Line 5"), "2024-10-15", 2),
        (outage(), outage(country="OM"), "2024-10-30", 2),
        (outage(), outage(type="RESTART"), "2025-01-15", 1),
        (outage(), outage(), "2025-01-15", 2),
        (outage(when="Monday"), outage(when="October"), "2025-01-15", 1),
        (cut(when="Monday"), cut(actor="OPEC"), "2024-10-20", 1),
        (cut(when="Monday"), cut(when="October"), "2025-01-15", 1),
        (cut(when="Monday"), cut(when="Monday"), "2024-11-05", 2),
        (cut(), cut(supply="more"), "2024-10-15", 2),
        (cut(), cut(actor="Alberta", country="CA"), "2024-10-15", 2),
    ],
)
def test_what_is_the_same_incident(first, second, day, rows):
    table = merge_incidents([article("2024-10-15", first), article(day, second)])
    assert (len(table.rows), table.left_out) == (rows, {})


def test_a_new_stoppage_after_a_restart_is_a_new_incident():
    news = [
        article("2024-10-01", outage()),
        article("2024-10-04", outage(type="RESTART")),
        article("2024-10-07", outage()),
        article("2024-10-16", outage(when="Tuesday")),
    ]
    assert cells(merge_incidents(news), "restart", "sightings") == [("2024-10-04", 3), (None, 1)]


def test_a_storm_is_known_by_its_name():
    storm = event("NATURAL_HAZARD", "Hurricane Zoe", country="US")
    news = [
        article("2024-10-15", storm, outage(None, country="US", volume="600,000 bpd")),
        article("2024-10-16", event("NATURAL_HAZARD", "Tropical Storm Zoe")),
    ]
    assert cells(merge_incidents(news), "kind", "cause", "storm", "volume", "sightings") == [
        ("OUTAGE", "NATURAL_HAZARD", "Hurricane Zoe", 600_000, 2)
    ]


def test_what_is_no_particular_incident_is_counted():
    news = [
        article("2024-10-15", outage(status="possible"), outage("Mabruk field", when="2019")),
        article("2024-10-15", outage(None, country="NG"), lead=FILLER),
    ]
    table = merge_incidents(news)
    assert table.rows == []
    assert table.left_out == {
        "only possible, forecast or denied": 1,
        "long past": 1,
        "too vague": 1,
    }


def test_planned_maintenance_is_not_yet_lost():
    news = [article("2024-10-15", outage(status="planned", volume="70,000 bpd"))]
    assert cells(merge_incidents(news), "status") == [("planned",)]
    assert cells(count_signals(news), "outage_forecast", "bpd_lost") == [(1, 0)]


def test_barrels_are_lost_once_and_restored_once():
    news = [
        article("2024-10-14", outage(volume="70,000 bpd")),
        article("2024-10-15", outage(volume="70,000 bpd"), outage("Mabruk", volume="5,000 tonnes")),
        article("2024-10-16", *[outage(volume="90,000 bpd")] * 2),
        article("2024-10-16", outage(volume="90,000 bpd")),
        article("2024-10-17", outage(type="RESTART", volume="30,000 bpd")),
        article("2024-10-18", outage(type="RESTART")),
        article("2024-10-19", outage(type="RESTART")),
    ]
    assert cells(count_signals(news), "bpd_lost", "bpd_restored") == [
        *((70_000, 0), (0, 0), (20_000, 0)),
        *((0, 30_000), (0, 60_000), (0, 0)),
    ]


def test_history_further_down_does_not_date_the_news():
    history = event("LEVEL", FILLER), outage(when="March")
    news = [article("2024-03-05", outage()), article("2024-03-06", outage(type="RESTART"))]
    news.append(article("2024-10-15", outage(), *history))
    assert cells(merge_incidents(news), "first_report") == [("2024-03-05",), ("2024-10-15",)]


@pytest.mark.parametrize(("articles", "rows"), [(2, 0), (3, 1)])
def test_a_passing_mention_needs_three_articles(articles, rows):
    news = [article(f"2024-10-1{day}", outage(), lead=FILLER) for day in range(articles)]
    assert len(merge_incidents(news).rows) == rows
