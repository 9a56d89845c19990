"""The report's views of series and incidents."""

import pytest
from playwright.sync_api import expect

from tests.web.builders import HOSTILE, document, fact, market_news, news


def test_a_series_has_its_consensus_and_each_point_opens_its_sentences(page, show):
    show(market_news())
    page.click("#tabs >> text=Series")
    expect(page.locator("#headline")).to_have_text(
        "EIA · Crude · United States · Inventory change, weekly (bbl)"
    )
    expect(page.locator("#chart .point")).to_have_count(2)
    expect(page.locator("#chart .consensus")).to_have_count(1)
    expect(page.locator("#readout")).to_contain_text(
        "−5,300,000 bbl · consensus −1,000,000 bbl · surprise −4,300,000 bbl"
    )
    expect(page.locator("#sentences :is(h3, b)")).to_have_text(
        [
            "This figure · 2 mentions",
            "fell",
            "slid",
            "Another figure · 1 mention",
            "sank",
            "The consensus · 1 mention",
            "drop",
        ]
    )
    page.locator("#chart .point").first.click()
    expect(page.locator("#sentences b")).to_have_text(["rose"])
    page.click("#sentences button")
    for _ in range(2):
        expect(page.locator("#headline")).to_have_text("Stocks swell")
        expect(page.locator(".ee-chosen")).to_have_text("rose")
        page.reload()
    expect(page.locator(".ee-chosen")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#sentences b")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("tr:focus")).to_contain_text("+4,800,000 bbl")


def test_filters_choose_among_the_series(page, show):
    show(market_news(), "#view=series")
    page.select_option("[name=kind]", "Settlement")
    expect(page.locator("#series-choice option")).to_have_count(1)
    expect(page.locator("#readout")).to_have_text("9 Oct 2024 · 71.20 USD/bbl")
    page.fill("[name=from]", "2024-10-10")
    expect(page.locator("#nothing")).to_have_text("No figure passes these filters.")
    expect(page.locator("#chart")).to_be_hidden()


def test_an_incident_runs_from_its_stop_to_its_restart(page, show):
    show(market_news(), "#view=incidents")
    expect(page.locator(".where")).to_have_text(["Wadi Nur field", "Kestrel Bay refinery"])
    expect(page.locator(".course")).to_have_text(
        ["17 Oct 2024 · no restart reported", "3 – 11 Oct 2024 · restart reported after 8 days"]
    )
    bar, rail = (page.locator(name).last.bounding_box() for name in (".bar", ".rail"))
    assert (bar["x"], bar["width"]) == pytest.approx((rail["x"], rail["width"] * 9 / 15), abs=1)
    page.select_option("#order", "barrels")
    expect(page.locator("#sentences b")).to_have_text(["shut", "reopened"])
    for end in ("from", "to"):  # a day on which it was down, and no article told of it
        page.fill(f"[name={end}]", "2024-10-07")
    expect(page.locator(".where")).to_have_text(["Kestrel Bay refinery"])


def test_both_views_fit_a_phone(page, show):
    page.set_viewport_size({"width": 360, "height": 740})
    for name, mark in (("series", "#chart .point"), ("incidents", ".bar")):
        show(market_news(), f"#view={name}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator(mark).first.click()
        page.click("#sentences button")
        expect(page.locator(".ee-chosen")).to_be_in_viewport()
        page.click("#back")
        expect(page.locator("#sentences")).to_be_visible()
        page.click("#back")
        expect(page.locator("#reader")).to_be_hidden()


def test_an_empty_view_says_why(page, show):
    show(news(), "#view=series")
    expect(page.locator("#nothing")).to_contain_text("These events have no measure")
    show([document(fact("It [shut|OUTAGE].", "refining"))], "#view=incidents")
    expect(page.locator("#nothing")).to_contain_text("The articles have no dates")


def test_markup_in_a_name_stays_text(page, show):
    marked = f"It [shut|OUTAGE] [{HOSTILE}|FACILITY]."
    show(
        [document(fact(marked, "refining", country="CA"), published="2024-10-03")],
        "#view=incidents",
    )
    expect(page.locator(".where")).to_have_text(HOSTILE)
    assert page.locator("img").count() == 0
