import pytest
from playwright.sync_api import expect

from crudeoil_ee.document import Document, Link, Span
from crudeoil_ee.errors import UserError
from crudeoil_ee.web import report
from crudeoil_ee.web.report import Report
from tests.web.builders import HOSTILE, document, sentence

ROW_TRIGGERS = "tbody b"


def news():
    latest = document(
        "🛢️🇮🇷 Oil 📈 today\n\n",
        "[Brent|ITEM] [rose|UP] [2%|DIFFERENCE] to [$71.20 a barrel|FINAL_VALUE].",
        sentence("[Sanctions|EMBARGO] on [Iran|IMPOSEE] grew.", intensity="INTENSIFIED"),
        sentence("[Output|ATTRIBUTE] did not [climb|UP].", polarity="NEGATIVE", confidence=0.6),
        published="2024-10-16",
    )
    latest.links.append(Link("e2", "e1", 0.8))
    cue = latest.text.index("not")
    latest.events[2].cues["polarity"] = Span.of(latest.text, cue, cue + 3)
    earlier = document(
        sentence("[WTI|ITEM] could [drop|DOWN].", modality="OTHER"),
        sentence("The [unrest|CIVIL_UNREST] has calmed.", intensity="EASED"),
        "[WTI|ITEM] [slid|DOWN].",
        published="2024-10-14T23:30:00-05:00",
    )
    return [document("[Gasoline|ITEM] [sank|DOWN]."), earlier, latest]


@pytest.fixture
def show(page, tmp_path):
    def open_report(documents, **options):
        file = tmp_path / "report.html"
        file.write_text(Report(documents, **options).html(), "utf-8")
        page.goto(file.as_uri())
        expect(page.locator("#count")).not_to_be_empty()

    return open_report


def lit(page):
    return page.locator("[data-role]").evaluate_all(
        "pieces => pieces.map(piece => [piece.textContent, piece.dataset.role])"
    )


def test_opens_on_a_timeline_and_the_newest_events(page, show):
    show(news())
    expect(page.locator("#summary")).to_contain_text("7 events in 3 articles")
    expect(page.locator("#summary")).to_contain_text("1 undated event")
    expect(page.locator(".lane button")).to_have_text(["Price4", "Supply1", "Geopolitical2"])
    expect(page.locator(".lane.ee-price title")).to_have_text(
        ["14 Oct 2024: 1 down, 1 other", "15 Oct 2024: none", "16 Oct 2024: 1 up"]
    )
    days = ["16 Oct 2024"] * 3 + ["14 Oct 2024"] * 3 + ["Undated"]
    expect(page.locator("td.day")).to_have_text(days)
    expect(page.locator("td.change").first).to_have_text("+2%")


def test_filters(page, show):
    show(news())
    for name, choice, triggers in [
        ("type", "Embargo", ["Sanctions"]),
        ("commodity", "WTI", ["drop", "slid"]),
        ("country", "Iran", ["Sanctions"]),
        ("factuality", "Happened", ["rose", "Sanctions", "unrest", "slid", "sank"]),
        ("factuality", "Negated", ["climb"]),
        ("factuality", "Hypothetical", ["drop"]),
        ("confidence", "≥ 0.70", ["rose", "Sanctions", "drop", "unrest", "slid", "sank"]),
    ]:
        page.select_option(f"[name={name}]", label=choice)
        expect(page.locator(ROW_TRIGGERS)).to_have_text(triggers)
        page.click("#clear")
    page.click(".lane.ee-price button")
    page.click(".lane.ee-price [data-period='0']")
    expect(page.locator(ROW_TRIGGERS)).to_have_text(["drop", "slid"])
    page.fill("[name=search]", "COULD")
    expect(page.locator(ROW_TRIGGERS)).to_have_text(["drop"])
    page.select_option("[name=country]", label="Iran")
    expect(page.get_by_text("No event passes")).to_be_visible()


def test_an_event_lights_its_arguments_cause_and_cue_even_after_emoji(page, show):
    show(news())
    expect(page.locator(".ee-chosen")).to_have_text("rose")
    assert lit(page) == [
        ["Brent", "Item"],
        ["2%", "Difference"],
        ["$71.20 a barrel", "Final value"],
        ["Sanctions", "Cause"],
    ]
    expect(page.locator(".ee-card:visible")).to_contain_text("71.2 USD/bbl")
    page.click(".ee-card:visible [role=button]")
    assert lit(page) == [["rose", "Effect"], ["Iran", "Imposee"]]
    expect(page.locator("[aria-current=true] b")).to_have_text("Sanctions")
    page.click(".ee-text >> text=climb")
    assert lit(page) == [["Output", "Attribute"], ["not", "Cue"]]


def test_a_word_that_triggers_two_events_offers_both(page, show):
    twice = document("[Brent|ITEM] and", "[WTI|ITEM] [fell|DOWN].", "[x|DOWN]")
    twice.events[1].trigger = twice.events[0].trigger
    show([twice])
    expect(page.locator(".ee-lit")).to_have_text("WTI")
    page.click(".ee-chosen")
    expect(page.locator("tbody tr").nth(1)).to_have_attribute("aria-current", "true")


def test_properties_differ_without_colour(page, show):
    show(news())
    shapes = page.locator("tbody .ee-trigger").evaluate_all(
        """chips => chips.map(getComputedStyle).map(style => [style.borderStyle, style.fontStyle,
            style.fontWeight, style.textDecorationLine, style.textDecorationStyle].join())"""
    )
    assert len(set(shapes[:5])) == 5
    words = ["intensified", "negated", "hypothetical", "eased"]
    expect(page.locator("tbody small")).to_have_text(words)


def test_markup_in_the_news_stays_text(page, show):
    hostile = document(f"{HOSTILE}\n\n", f"[{HOSTILE}|ITEM] [{HOSTILE}|DOWN].", id=HOSTILE)
    hostile.source = hostile.published = hostile.events[0].type = HOSTILE
    show([hostile], title=HOSTILE)
    expect(page.locator(".ee-chosen")).to_have_text(HOSTILE)
    assert page.locator(".ee-text").text_content() == hostile.text
    assert page.locator(ROW_TRIGGERS).text_content() == page.title() == HOSTILE
    assert HOSTILE in page.locator("#byline").text_content()
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hacked") is None


def test_by_keyboard(page, show):
    show(news())
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(ROW_TRIGGERS)).to_have_text(["drop", "unrest", "slid"])
    page.focus("#clear")
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".ee-text :focus")).to_have_text("unrest")
    for key in ("Tab", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("tr:focus b")).to_have_text("slid")


def test_on_a_phone_in_the_dark(page, show):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    show(news())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ground = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
    assert max(map(int, ground)) < 50
    expect(page.locator("#reader")).to_be_hidden()
    for leave in (page.locator("#back").click, page.go_back):
        page.click("tbody >> text=slid")
        expect(page.locator(".ee-chosen")).to_have_text("slid")
        expect(page.locator(".ee-card:visible")).to_be_in_viewport()
        leave()
        expect(page.locator("#reader")).to_be_hidden()


def test_20_000_events_make_a_small_page_and_the_last_is_reachable(page, show):
    show(
        document(f"Story {n}.", "[fell|DOWN] " * 20, published=f"{2024 - n // 100}-01-15")
        for n in range(1000)
    )
    expect(page.locator("#count")).to_have_text("20,000 events")
    assert page.locator("*").count() < 3000
    page.locator("tbody tr").first.press("End")
    expect(page.locator("#range")).to_have_text("19,951–20,000")
    expect(page.locator(".ee-text")).to_contain_text("Story 999.")


def test_an_article_names_its_file_but_not_its_folder(page, show):
    article = document("[Oil|ITEM] [fell|DOWN].", id="a1")
    article.source = "/home/private/news.csv, row 3"
    show([article])
    expect(page.locator("#byline")).to_have_text("Undated · a1 · news.csv, row 3")


def test_no_events(page, show):
    show([Document("Nothing happened.")])
    expect(page.get_by_text("No events were found.")).to_be_visible()


def test_more_events_than_a_browser_can_open_are_refused(monkeypatch):
    monkeypatch.setattr(report, "MAX_EVENTS", 6)
    with pytest.raises(UserError, match="up to 6 events"):
        Report(news())
