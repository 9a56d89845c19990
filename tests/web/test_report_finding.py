"""The report's filters, search and timeline."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.web.builders import document, market_news, news

TRIGGERS = "#events b"


def check_filters(page, cases):
    page.click("#unfold")
    for choices, triggers in cases:
        for name, label in choices.items():
            page.select_option(f"[name={name}]", label=label)
        expect(page.locator(TRIGGERS)).to_have_text(triggers)
        page.click("#clear")


def test_filters_by_each_fact_with_no_timeline(page, show):
    undated = market_news()
    for article in undated:
        article.published = None
    show(undated)
    expect(page.locator("#timeline")).to_be_hidden()
    falls = ["fell", "drop", "slid", "sank"]
    check_filters(
        page,
        [
            ({"name": "Inventory down"}, falls),
            ({"family": "Inventory", "direction": "Down"}, falls),
            ({"measure": "Refining"}, ["shut", "reopened"]),
            ({"status": "Denied"}, ["cut"]),
            ({"impact": "Bearish"}, ["rose", "reopened"]),
            ({"source": "Poll"}, ["drop"]),
            ({"commodity": "Brent"}, ["settled"]),
            ({"country": "Libya"}, ["halted"]),
            ({"facility": "Kestrel Bay refinery", "type": "Restart"}, ["reopened"]),
        ],
    )


def test_filters_events_that_have_no_status(page, show):
    show(news())
    expect(page.locator("[name=measure]")).to_be_hidden()
    check_filters(
        page,
        [
            ({"commodity": "WTI"}, ["drop", "slid"]),
            ({"country": "Iran"}, ["Sanctions"]),
            ({"status": "Actual"}, ["rose", "Sanctions", "unrest", "slid", "sank"]),
            ({"status": "Negated"}, ["climb"]),
            ({"status": "Hypothetical"}, ["drop"]),
            ({"intensity": "Eased"}, ["unrest"]),
            ({"confidence": "≥ 0.70"}, ["rose", "Sanctions", "drop", "unrest", "slid", "sank"]),
        ],
    )


def test_a_range_of_dates_includes_both_ends(page, show):
    show(market_news())
    page.fill("[name=to]", "2024-10-11")
    expect(page.locator(TRIGGERS)).to_have_text(["reopened", "rose", "settled", "shut"])
    page.fill("[name=from]", "2024-10-09")
    expect(page.locator(TRIGGERS)).to_have_text(["reopened", "rose", "settled"])
    page.fill("[name=from]", "2024-10-12")
    expect(page.locator("#nothing")).to_have_text("From is later than To.")


def test_search_folds_spelling_and_takes_whole_words_and_phrases(page, show):
    sentences = [
        "OPEC’s output [a|DOWN] in the U.S. by 300,000.",
        "Opec's US crude [b|DOWN] 1.5%.",
        "OPEC+ and Russia [c|DOWN] crude in Côte d’Ivoire, not US refineries.",
        "原油价格 [d|DOWN] 5 in August.",
    ]
    show([document(text) for text in sentences])
    for query, found in {
        "OPEC's": "ab",
        "opec’s": "ab",
        "OPEC": "abc",
        "opec+": "c",
        "us": "abc",
        "U.S.": "abc",
        "us crude": "bc",
        '"u.s. crude"': "b",
        "“US crude": "b",
        "refin": "",
        "refin*": "c",
        "cote": "c",
        "300000": "a",
        "5": "d",
        "原油": "d",
        "( \\": "abcd",
    }.items():
        page.fill("[name=search]", query)
        assert "".join(page.locator(TRIGGERS).all_inner_texts()) == found, query


def daily(first, days):
    dates = (date.fromisoformat(first) + timedelta(day) for day in range(days))
    return [document("[Oil|ITEM] [fell|DOWN].", published=str(day)) for day in dates]


def choose(page, period):
    page.click(f".lane.all [data-period='{period}']")


def test_the_timelines_totals_follow_the_chosen_period(page, show):
    show(news())
    expect(page.locator(".lane .total")).to_have_text(["7", "4", "1", "2"])
    expect(page.locator(".lane.ee-price .moves")).to_have_text("▲1 ▼2")
    expect(page.locator(".counts span")).to_have_text(["3", "", "3"])
    expect(page.locator(".lane.ee-price title")).to_have_text(
        ["14 Oct 2024: 1 down, 1 other", "15 Oct 2024: none", "16 Oct 2024: 1 up"]
    )
    choose(page, 0)
    expect(page.locator(".lane .total")).to_have_text(["3", "2", "0", "1"])
    page.click(".lane.ee-price button")
    expect(page.locator(TRIGGERS)).to_have_text(["drop", "slid"])


def test_one_old_article_does_not_coarsen_the_timeline(page, show):
    show([*daily("2024-10-01", 20), *daily("2019-03-05", 1)])
    expect(page.locator("#window")).to_have_text("1 – 20 Oct 2024, by day")
    expect(page.locator("#outside")).to_contain_text("1 event far from these dates")
    page.click("text=Show all dates")
    expect(page.locator("#window")).to_contain_text("5 Mar 2019 – 20 Oct 2024")


def test_dragging_zooms_in_and_the_buttons_move_and_zoom_out(page, show):
    show(daily("2024-01-01", 182))
    expect(page.locator("#window")).to_contain_text("by week")
    weeks = page.locator(".lane.all .period")
    weeks.nth(2).drag_to(weeks.nth(1))
    expect(page.locator("#window")).to_have_text("8 – 21 Jan 2024, by day")
    for button, count in (("zoom-out", "31 of"), ("later", "29 of"), ("zoom-out", "91 of")):
        page.click(f"#{button}")
        expect(page.locator("#count")).to_contain_text(count)
    page.click("#zoom-out")
    expect(page.locator("#count")).to_have_text("182 events")


def test_on_a_phone_every_bar_is_wide_enough_to_choose(page, show):
    page.set_viewport_size({"width": 360, "height": 740})
    show(daily("2024-01-01", 366))
    for unit in ("month", "week", "day"):
        expect(page.locator("#window")).to_contain_text(f"by {unit}")
        assert page.locator(".lane.all .period").first.bounding_box()["width"] >= 20
        choose(page, 1)
    expect(page.locator("td.day")).to_have_text(["6 Feb 2024"])
