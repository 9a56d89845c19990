import pytest

from crudeoil_ee import count_signals, to_pandas
from tests.market.builders import article, cells, event


@pytest.mark.parametrize(
    ("said", "impact"),
    [
        (event("OUTAGE"), 1),
        (event("OUTAGE", intensity="EASED"), -1),
        (event("OUTAGE", status="possible"), 1),
        (event("OUTAGE", status="denied"), 0),
        (event("RESTART", intensity="EASED"), -1),
        (event("DOWN", measure="inventory"), 1),
        (event("DOWN", measure="inventory", status="expected"), 0),
        (event("POSITION_HIGH", measure="inventory"), -1),
        (event("CUT"), 1),
        (event("CUT", intensity="EASED"), -1),
        (event("UP", measure="rigs"), -1),
        (event("GROW_STRONG", measure="demand"), 1),
        (event("SLOW_WEAK", measure="other", economy="growth"), -1),
        (event("SLOW_WEAK", measure="other"), 0),
        (event("EMBARGO", measure="other", intensity="EASED"), -1),
        (event("DECISION", supply="less", measure="inventory"), 1),
        (event("DECISION", supply="more", intensity="EASED"), -1),
        (event("DECISION"), 0),
        (event("LEVEL"), 0),
        (event("UP", measure="price"), 0),
        (event("DOWN", measure=None), None),
    ],
)
def test_impact(said, impact):
    assert article(None, said).events[0].impact == impact


def test_a_move_that_is_its_own_easing_keeps_its_sign():
    document = article(None, event("DOWN", "Output eased", intensity="EASED"))
    document.events[0].cues["intensity"] = document.events[0].trigger
    assert list(to_pandas(document)["impact"]) == [1]


def test_the_net_score_counts_each_report_once():
    story = event("OUTAGE"), event("DOWN", measure="inventory"), event("CUT"), event("OVERSUPPLY")
    news = [article("2024-10-15", *story)] * 2 + [
        article("2024-10-16", event("UP", measure="price"))
    ]
    assert cells(
        count_signals(news), "outage", "outage_seen", "bullish", "bearish", "net_score"
    ) == [
        (1, 2, 3, 1, 0.5),
        (0, 0, 0, 0, 0),
    ]


@pytest.mark.parametrize(
    ("commodity", "expected"),
    [
        (None, (2, 3, 2)),
        ("oil", (1, 1, 1)),
        ("gold", (1, 1, 1)),
        (["CRUDE", "natural gas"], (1, 2, 1)),
    ],
)
def test_a_commodity_has_its_grades_and_its_articles_events(commodity, expected):
    def rise(id):
        return event("UP", f"{id} rose", measure="price", commodity=id)

    def sanctions(words):
        return event("EMBARGO", words, measure="other", commodity=None)

    news = [
        article("2024-10-15", rise("BRENT"), rise("TTF"), sanctions("Sanctions")),
        article("2024-10-15", rise("GOLD"), sanctions("An embargo")),
    ]
    table = count_signals(news, commodity=commodity)
    assert cells(table, "documents", "price_up", "embargo") == [expected]


def test_a_weak_economy_is_counted_and_a_weak_company_is_not():
    weak = {"measure": "other", "commodity": None}
    news = article(
        "2024-10-15", event("SLOW_WEAK", economy="growth", **weak), event("SLOW_WEAK", **weak)
    )
    assert cells(count_signals([news]), "slow_weak", "bearish") == [(1, 1)]
