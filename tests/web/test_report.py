from playwright.sync_api import expect

from crudeoil_ee.document import Document
from crudeoil_ee.event_types import STATUSES
from crudeoil_ee.values.families import FAMILIES
from tests.web.builders import HOSTILE, document, market_news, news

ROW_TRIGGERS = "tbody b"


def lit(page):
    return page.locator("[data-role]").evaluate_all(
        "pieces => pieces.map(piece => [piece.textContent, piece.dataset.role])"
    )


def test_opens_on_the_newest_events(page, show):
    show(news())
    expect(page.locator("#summary")).to_contain_text("7 events in 3 articles")
    expect(page.locator("#summary")).to_contain_text("1 undated event")
    expect(page.locator("#summary")).not_to_contain_text("confidence")
    days = ["16 Oct 2024"] * 3 + ["14 Oct 2024"] * 3 + ["Undated"]
    expect(page.locator("td.day")).to_have_text(days)
    expect(page.locator("td.figures").first).to_have_text("+2%to 71.20 USD/bbl")
    expect(page.locator("td .headline").first).to_have_text("🛢️🇮🇷 Oil 📈 today")
    expect(page.locator("#headline")).to_have_text("🛢️🇮🇷 Oil 📈 today")


def test_rows_and_cards_show_the_facts(page, show):
    show(market_news())
    for trigger, facts in {
        "fell": ["Crude", "United States", "EIA", "−5,300,000 bbl"],
        "halted": ["Libya", "Place", "Fezzan"],
        "drop": ["expected", "Poll"],
        "settled": ["Brent", "settle", "71.20 USD/bbl"],
        "shut": ["Outage", "Canada", "Facility", "Kestrel Bay refinery", "90,000 bbl/d"],
    }.items():
        page.click(f"#events b:text-is('{trigger}')")
        expect(page.locator(".ee-chosen")).to_have_text(trigger)
        for text in facts:
            for part in ("tr[aria-current=true]", ".ee-card.shown"):
                expect(page.locator(part)).to_contain_text(text, ignore_case=True)


def test_a_denied_change_is_struck_out_and_its_bound_is_in_words(page, show):
    show(market_news())
    page.click("#events b:text-is('cut')")
    for change in (".is-denied .change", ".shown .ee-change-fact dd"):
        expect(page.locator(change)).to_have_text("fall of more than 20%")
        expect(page.locator(change)).to_have_css("text-decoration-line", "line-through")
    expect(page.locator(".is-actual .change").first).to_have_css("text-decoration-line", "none")


def test_no_number_breaks_across_lines(page, show):
    long = "[Output|ATTRIBUTE] [fell|DOWN] [more than 1,234,567,890 bpd|DIFFERENCE]."
    show([document(long)])
    expect(page.locator(".ee-card.shown")).to_be_visible()
    for width in (1400, 1000):
        page.set_viewport_size({"width": width, "height": 900})
        lines = page.locator(".change, .ee-card dd").evaluate_all(
            """nodes => nodes.map(node => node.firstChild).filter(text => /1,234/.test(text?.data))
            .map(text => {
                const range = new Range(), at = text.data.indexOf("1,234");
                range.setStart(text, at);
                range.setEnd(text, at + 13);
                return range.getClientRects().length;
            })"""
        )
        assert lines == [1, 1, 1, 1]


def test_the_page_states_the_threshold_and_offers_none_below_it(page, show):
    show(news(), min_confidence=0.9)
    expect(page.locator("#summary")).to_contain_text("confidence below 0.9 are left out")
    expect(page.locator("[name=confidence] option")).to_have_text(["All", "≥ 0.95", "≥ 0.99"])


def test_the_legend_explains_every_mark(page, show):
    show(news())
    page.click("text=Legend")
    for word in (*FAMILIES, *STATUSES, "hypothetical", "negated", "eased", "hatched"):
        expect(page.locator(".legend dl")).to_contain_text(word, use_inner_text=True)


def test_esc_returns_to_the_row_whose_cause_was_followed(page, show):
    show(news())
    page.locator("#events tbody tr").first.press("Enter")
    page.click(".ee-card:visible [role=button]")
    expect(page.locator(".ee-chosen")).to_have_text("Sanctions")
    page.keyboard.press("Escape")
    expect(page.locator("tr:focus b")).to_have_text("rose")
    expect(page.locator(".ee-chosen")).to_have_text("rose")


def test_an_event_lights_its_arguments_cause_and_cue_even_after_emoji(page, show):
    show(news())
    expect(page.locator(".ee-chosen")).to_have_text("rose")
    assert lit(page) == [
        ["Brent", "Item"],
        ["2%", "Difference"],
        ["$71.20 a barrel", "Final value"],
        ["Sanctions", "Cause"],
    ]
    expect(page.locator(".ee-card:visible")).to_contain_text("71.20 USD/bbl")
    page.click(".ee-card:visible [role=button]")
    assert lit(page) == [["rose", "Effect"], ["Iran", "Imposee"]]
    expect(page.locator("[aria-current=true] b")).to_have_text("Sanctions")
    page.click(".ee-text >> text=climb")
    assert lit(page) == [["Output", "Attribute"], ["not", "Cue"]]


def test_a_word_that_triggers_two_events_offers_both(page, show):
    twice = document("[Brent|ITEM] and", "[WTI|ITEM] [fell|DOWN].", "[x|DOWN]")
    twice.events[1].trigger = twice.events[0].trigger
    show([twice])
    expect(page.locator(".ee-text .ee-lit")).to_have_text("WTI")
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
    expect(page.locator("tbody .notes")).to_have_text(words)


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
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".ee-text :focus")).to_have_text("unrest")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".ee-chosen")).to_have_text("slid")
    page.keyboard.press("Escape")
    expect(page.locator("tr:focus b")).to_have_text("unrest")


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
    expect(page.locator(".range")).to_have_text("19,951–20,000 of 20,000")
    expect(page.locator(".ee-text")).to_contain_text("Story 999.")


def test_an_article_names_its_file_but_not_its_folder(page, show):
    article = document("[Oil|ITEM] [fell|DOWN].", id="a1")
    article.source = "/home/private/news.csv, row 3"
    show([article])
    expect(page.locator("#byline")).to_have_text("Undated · a1 · news.csv, row 3")


def test_no_events(page, show):
    show([Document("Nothing happened.")])
    expect(page.get_by_text("No events were found.")).to_be_visible()
