import pytest

from crudeoil_ee import count_signals, merge_incidents
from crudeoil_ee.document import Argument, Entity, Span
from crudeoil_ee.values import add_values
from tests.market.builders import article, cells, event

FILLER = "Nothing happened in this part of the article. " * 12


def outage(facility="Amal field", type="OUTAGE", **parts):
    return event(type, **{"country": "LY"} | ({"facility": facility} if facility else {}) | parts)


def birch(place):
    return outage("a Birch refinery", actor="Birch", place=place)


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
        (birch("Ohio"), birch("Utah"), "2024-10-16", 2),
        (birch("Ohio"), birch("Ohio"), "2024-10-16", 1),
        (outage("CDU 3"), outage("CDU 5"), "2024-10-15", 2),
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


@pytest.mark.parametrize(
    ("choice", "left_out"),
    [
        ({"country": "Libya"}, {"only possible, forecast or denied": 1}),
        ({"kind": "STRIKE"}, {"too vague": 1}),
        ({"commodity": "gold"}, {}),
    ],
)
def test_only_what_was_asked_for_is_counted_as_left_out(choice, left_out):
    vague = outage(None, "STRIKE", country="NG")
    news = [article("2024-10-15", outage(status="possible"), vague, lead=FILLER)]
    assert merge_incidents(news, **choice).left_out == left_out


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


def with_country_from(document, words):
    """As if the model took each event's country from these words."""
    start = document.text.index(words)
    for item in document.events:
        item.origins["country"] = Span.of(document.text, start, start + len(words))
    return document


@pytest.mark.parametrize(
    ("words", "guess", "origin", "entity", "country"),
    [
        ("Peru shut it", "PE", "Peru", None, "PE"),
        ("Miners shut it", "US", "Miners", None, None),
        ("Miners in Peru shut it", "US", "Miners", None, "PE"),
        ("Ohio shut it", "US", "Ohio", ("Ohio", "STATE_OR_PROVINCE"), "US"),
        ("Japan's Akebo shut it in Peru", "JP", "Japan", ("Akebo", "ORGANIZATION"), "PE"),
        ("Oman Energy shut it in Peru", "OM", "Oman", ("Oman Energy", "ORGANIZATION"), "PE"),
        ("A French oil firm shut it", "FR", "French", None, None),
        ("Peru told Akebo to shut it", "PE", "Peru", ("Akebo", "ORGANIZATION"), "PE"),
        ("Peru shut Akebo", "PE", "Peru", ("Akebo", "ORGANIZATION"), "PE"),
    ],
)
def test_a_country_needs_the_text_to_bear_it_out(words, guess, origin, entity, country):
    document = with_country_from(article("2024-10-15", outage(words=words, country=guess)), origin)
    if entity:
        start = words.index(entity[0])
        document.entities.append(Entity(start, start + len(entity[0]), *entity))
    assert cells(merge_incidents([document]), "country") == [(country,)]


@pytest.mark.parametrize(
    ("move", "supply"), [("UP", "more"), ("DOWN", "less"), ("MOVEMENT_FLAT", None)]
)
def test_a_decision_goes_the_way_of_its_move(move, supply):
    for label in ("less", "more"):
        document = article("2024-10-15", cut(supply=label), event(move, status="planned"))
        for item in document.events:
            item.sentence = Span.of(document.text, 0, len(document.text))
        assert cells(merge_incidents([document]), "supply") == [(supply,)]


@pytest.mark.parametrize(("parts", "rows"), [({}, 0), ({"when": "Monday"}, 1)])
def test_a_decision_below_the_headline_needs_a_date(parts, rows):
    news = [
        article(f"2024-10-1{day}", event("UP", measure="price"), cut(**parts)) for day in (5, 6, 7)
    ]
    assert len(merge_incidents(news).rows) == rows


def test_a_description_is_no_facility():
    news = [article("2024-10-15", outage("a transport scheme"))]
    assert cells(merge_incidents(news), "facility", "country") == [(None, "LY")]


def test_one_hazard_is_one_row_whatever_it_stops():
    news = [
        article("2024-10-15", outage(type="NATURAL_HAZARD")),
        article("2024-10-18", outage("Mabruk field", type="NATURAL_HAZARD")),
    ]
    assert cells(merge_incidents(news), "sightings") == [(2,)]


def test_a_restart_is_news_however_old_the_stoppage():
    news = [article("2024-10-15", outage(type="RESTART"), outage(when="March"))]
    assert cells(merge_incidents(news), "kind", "restart") == [("OUTAGE", "2024-10-15")]


def test_a_stoppage_weeks_after_a_protest_is_a_new_incident():
    later = [article(f"2024-10-2{day}", outage(), lead=FILLER) for day in range(3)]
    news = [article("2024-10-01", outage(type="STRIKE")), *later]
    assert cells(merge_incidents(news), "kind", "sightings") == [("STRIKE", 1), ("OUTAGE", 3)]


def test_a_passing_mention_may_place_a_current_stoppage_otherwise():
    later = [article(f"2024-10-1{day}", birch("Ohio"), lead=FILLER) for day in (6, 7, 8)]
    assert cells(merge_incidents([article("2024-10-15", birch("Lima")), *later]), "sightings") == [
        (4,)
    ]


def test_a_mention_with_no_name_in_other_news_joins_no_row():
    later = [article(f"2024-10-{day}", outage(None), lead=FILLER) for day in (16, 22, 28)]
    table = merge_incidents([article("2024-10-15", outage()), *later])
    assert cells(table, "last_report", "sightings") == [("2024-10-15", 1)]
    assert table.left_out == {"too vague": 3}


def test_background_gives_the_subject_no_kind_or_volume():
    background = event("LEVEL", FILLER * 3), outage(None, volume="90,000 bpd")
    news = [article("2024-10-15", outage(type="STRIKE"), *background)]
    assert cells(merge_incidents(news), "kind", "volume") == [("STRIKE", None)]


@pytest.mark.parametrize(("end", "rows"), [(" ", 1), (".", 2)])
def test_the_first_sentence_may_give_the_headlines_facility_another_name(end, rows):
    document = article("2024-10-15", outage("Birch Oil refinery"), outage("Port Amal refinery"))
    document.events[0].sentence.text = document.events[0].sentence.text[:-1] + end.strip()
    assert len(merge_incidents([document]).rows) == rows


def test_a_buyer_that_stops_importing_has_no_outage():
    assert merge_incidents([article("2024-10-15", outage(measure="imports"))]).rows == []


def test_the_first_mention_gives_the_status():
    news = [article("2024-10-15", outage(status="planned"), outage(words="The shutdown lasts"))]
    assert cells(merge_incidents(news), "status") == [("planned",)]


def test_a_planned_strike_and_its_stoppage_are_one_row():
    news = [
        article("2024-10-15", outage(None, type="STRIKE", status="planned")),
        article("2024-10-16", outage(None, type="STRIKE"), outage(None)),
    ]
    assert cells(merge_incidents(news), "kind", "cause", "status") == [
        ("OUTAGE", "STRIKE", "actual")
    ]


def test_one_sentence_may_reopen_facilities_that_stopped_apart():
    news = [
        article("2024-10-10", outage()),
        article("2024-10-15", outage("Mabruk field")),
        article("2024-10-20", outage("Mabruk and Amal fields", type="RESTART")),
    ]
    assert cells(merge_incidents(news), "restart") == [("2024-10-20",)] * 2


def test_the_target_of_a_decision_is_not_its_decider():
    decision = cut(words="The council barred Peru", actor="The council", country="PE")
    document = article("2024-10-15", decision)
    document.events[0].trigger = Span.of(document.text, 12, 18)
    assert merge_incidents([with_country_from(document, "Peru")]).rows == []
    assert len(merge_incidents([with_country_from(document, "council")]).rows) == 1


def test_a_start_up_has_its_own_volume():
    news = [article("2024-10-15", outage(type="RESTART", volume="3,000 bpd"))]
    assert cells(merge_incidents(news), "kind", "volume") == [("RESTART", 3_000)]


def test_a_name_in_passing_does_not_name_the_news():
    news = [
        article("2024-10-15", outage(type="STRIKE"), lead=FILLER),
        article("2024-10-16", outage(None, type="STRIKE")),
    ]
    assert cells(merge_incidents(news), "facility", "sightings") == [(None, 1)]


def titled(published, title, *events):
    """The first sentence is a headline, and the text is longer than a lead."""
    document = article(published, title, *events, event("LEVEL", FILLER))
    end = document.events[0].sentence.end - 1
    document.text = document.text[:end] + "\n" + document.text[end + 1 :]
    document.events[0].sentence = Span.of(document.text, 0, end)
    return document


@pytest.mark.parametrize(
    ("confidences", "rows"), [([0.6], 0), ([0.85], 1), ([0.6, 0.6], 1), ([0.4] * 5, 0)]
)
def test_likely_reports_add_up_to_a_row(confidences, rows):
    news = [article(f"2024-10-1{n}", outage(confidence=c)) for n, c in enumerate(confidences)]
    assert len(merge_incidents(news).rows) == rows


def test_likely_reports_of_a_decision_do_not_add_up():
    news = [article(f"2024-10-1{day}", cut(confidence=0.6)) for day in range(4)]
    assert merge_incidents(news).rows == []


def test_a_faint_mention_names_nothing():
    news = [article("2024-10-15", outage(None), outage(type="RESTART", confidence=0.1))]
    assert cells(merge_incidents(news), "facility", "restart") == [(None, None)]


@pytest.mark.parametrize(
    ("below", "rows"),
    [
        ([], 0),
        ([outage()], 1),
        ([outage(type="RESTART", status="planned")], 0),
        ([event("LEVEL", FILLER), outage(), outage(when="2019")], 0),
        ([outage(), event("LEVEL", FILLER), outage(when="2019")], 1),
    ],
)
def test_an_undated_headline_is_news_only_if_the_text_tells_it_again(below, rows):
    assert len(merge_incidents([titled("2024-10-15", outage(), *below)]).rows) == rows


@pytest.mark.parametrize(("before", "rows"), [("after ", 0), ("since ", 1)])
def test_an_old_date_beside_a_mention_dates_it(before, rows):
    document = article("2024-10-15", outage(words=f"It was shut {before}2019"))
    start, value = document.text.index("2019"), {"from": "2019-01-01", "to": "2019-12-31"}
    document.entities.append(Entity(start, start + 4, "2019", "DATE", value=value))
    assert len(merge_incidents([document]).rows) == rows


def storm(name="Zoe", **parts):
    return event("NATURAL_HAZARD", f"Hurricane {name}", country="US", **parts)


def shut_in(**parts):
    return outage(None, country="US", **parts)


def test_a_storm_that_stops_nothing_has_no_row():
    assert merge_incidents([article(f"2024-10-1{day}", storm()) for day in range(4)]).rows == []


def test_a_storm_is_neither_another_storm_nor_a_spill():
    news = [
        article("2024-10-14", shut_in(type="ACCIDENT", place="Birch Bay")),
        article("2024-10-15", storm(place="Birch Bay"), shut_in()),
        article("2024-10-16", storm("Yara", place="Birch Bay"), shut_in()),
    ]
    assert cells(merge_incidents(news), "kind", "storm") == [
        ("ACCIDENT", None),
        ("OUTAGE", "Hurricane Zoe"),
        ("OUTAGE", "Hurricane Yara"),
    ]


@pytest.mark.parametrize(("parts", "rows"), [({}, 0), ({"when": "Monday"}, 1)])
def test_a_storm_that_was_dated_long_ago_stays_past(parts, rows):
    news = [
        article("2024-03-05", storm(when="2005")),
        article("2024-10-15", storm(**parts), shut_in()),
    ]
    assert len(merge_incidents(news).rows) == rows


def test_a_headline_in_title_case_makes_no_names():
    title = outage(None, type="ATTACK", words="Drones Hit A Giant Tank Farm", place="Amal")
    document = titled("2024-10-15", title, outage(None, type="ATTACK"))
    start = document.text.index("Tank Farm")
    farm = Argument(start, start + 9, "Tank Farm", "FACILITY", "FACILITY")
    document.text = document.text.replace("near", "Near")
    document.events[0].arguments.append(farm)
    assert cells(merge_incidents([document]), "kind", "facility") == [("ATTACK", None)]


@pytest.mark.parametrize(("name", "after"), [("AMAL", " (Wire) - "), ("Birch", "'s"), ("Ohio", "")])
def test_a_dateline_an_owner_or_a_state_is_no_facility(name, after):
    document = article("2024-10-15", outage(None, words=f"{name}{after} output stopped"))
    document.events[0].arguments.append(Argument(0, len(name), name, "FACILITY", "FACILITY"))
    assert cells(merge_incidents([document]), "facility") == [(None,)]


def test_a_field_that_tells_its_country_is_still_a_facility():
    document = article("2024-10-15", outage(None, words="Sharara output stopped"))
    document.events[0].arguments.append(Argument(0, 7, "Sharara", "FACILITY", "FACILITY"))
    assert cells(merge_incidents([document]), "facility") == [("Sharara",)]


def test_a_planned_seizure_is_no_incident():
    assert (
        merge_incidents([article("2024-10-15", outage(type="ATTACK", status="planned"))]).rows == []
    )


@pytest.mark.parametrize(("reports", "rows"), [(1, 2), (28, 1)])
def test_a_much_told_incident_is_remembered_longer(reports, rows):
    spill = outage(None, type="ACCIDENT", actor="Birch")
    news = [article(f"2024-05-{day + 1:02}", spill) for day in range(reports)]
    assert len(merge_incidents([*news, article("2024-06-25", spill)]).rows) == rows


def test_passing_mentions_do_not_tie_a_stoppage_to_an_earlier_attack():
    news = [
        article("2024-10-01", outage(type="ATTACK")),
        article("2024-10-10", outage(type="ATTACK"), lead=FILLER),
        article("2024-10-18", outage()),
    ]
    assert cells(merge_incidents(news), "kind") == [("ATTACK",), ("OUTAGE",)]


def test_a_country_needs_most_of_the_articles():
    countries = ("LY", None, None, None)
    news = [
        article(f"2024-10-1{n}", outage(country=id), lead=FILLER) for n, id in enumerate(countries)
    ]
    assert cells(merge_incidents(news), "country") == [(None,)]


def test_a_stray_stoppage_does_not_make_an_outage():
    news = [article(f"2024-10-1{day}", outage(type="ACCIDENT")) for day in range(6)]
    assert cells(merge_incidents([*news, article("2024-10-17", outage())]), "kind") == [
        ("ACCIDENT",)
    ]


@pytest.mark.parametrize(("type", "volume"), [("OUTAGE", None), ("ACCIDENT", 9_000)])
def test_a_total_is_a_spills_volume_and_not_a_stoppages(type, volume):
    news = [article("2024-10-15", outage(type=type, volume="9,000 barrels"))]
    assert cells(merge_incidents(news), "volume") == [(volume,)]


def test_a_decision_to_change_nothing_has_no_volume():
    document = article(
        "2024-10-15", cut(volume="90,000 bpd"), event("MOVEMENT_FLAT", status="planned")
    )
    for item in document.events:
        item.sentence = Span.of(document.text, 0, len(document.text))
    assert cells(merge_incidents([document]), "supply", "volume") == [(None, None)]


@pytest.mark.parametrize(
    ("words", "move", "supply", "volume"),
    [
        ("It agreed to keep its", "CUT", None, None),
        ("It agreed to roll over its", "CUT", None, None),
        ("It agreed to maintain existing", "CUT", None, None),
        ("It agreed to deepen its", "CUT", "less", 90_000),
        ("It agreed to keep making", "CUT", "less", 90_000),
        ("It agreed to keep its", "UP", "more", 90_000),
    ],
)
def test_to_keep_a_cut_is_no_new_cut(words, move, supply, volume):
    document = article(
        "2024-10-15", cut(words=words, volume="90,000 bpd"), event(move, status="planned")
    )
    for item in document.events:
        item.sentence = Span.of(document.text, 0, len(document.text))
    assert cells(merge_incidents([document]), "supply", "volume") == [(supply, volume)]


@pytest.mark.parametrize(
    ("words", "supply"),
    [
        ("its deal with allies to cut", None),
        ("its output and export cuts", None),
        ("through March its cuts", None),
        ("prices high by cutting", "less"),
        ("prices firm with a fresh cut", "less"),
        ("its chairman and cut", "less"),
    ],
)
def test_a_cut_is_new_where_something_else_is_kept(words, supply):
    move = event("CUT", words=words, status="planned")
    document = article("2024-10-15", cut(words="It agreed to keep"), move)
    for item in document.events:
        item.sentence = Span.of(document.text, 0, len(document.text))
    end = document.events[1].trigger.end
    document.events[1].trigger = Span.of(document.text, document.text.rindex(" ", 0, end) + 1, end)
    assert cells(merge_incidents([document]), "supply") == [(supply,)]


@pytest.mark.parametrize(
    ("rest", "volume"),
    [
        ("and the 50,000 bpd Birch field", None),
        ("and Birch Oil's 50,000 bpd field", None),
        ("and the 50,000 bpd Birch field that is nearby", None),
        ("and the 50,000 bpd Birch plant is running", 20_000),
        ("out of the country's 50,000 bpd", 20_000),
        ("and 50,000 mcm/d of gas", 20_000),
    ],
)
def test_one_figure_of_a_list_is_not_the_volume(rest, volume):
    document = article("2024-10-15", outage(volume="20,000 bpd", facility=f"Amal field {rest}"))
    [found] = document.events
    size, facility = found.arguments
    facility.end, facility.text = facility.start + len("Amal field"), "Amal field"
    other = document.text.index("50,000")
    document.entities = [
        Entity(start, start + 6, document.text[start : start + 6], "QUANTITY")
        for start in (size.start, other)
    ]
    add_values(document)
    assert cells(merge_incidents([document]), "volume") == [(volume,)]


def test_a_power_plants_size_is_a_rate():
    news = [article("2024-10-15", outage("Birch reactor", volume="1.3 GW"))]
    assert cells(merge_incidents(news), "volume", "volume_unit") == [(1300, "MW")]
