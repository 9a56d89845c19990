from playwright.sync_api import expect

from crudeoil_ee.web.limits import Limits


def test_a_pasted_article_is_marked_and_stays_text(page, serve):
    # The server removes whole tags. This one would be closed by the page's own next mark.
    text = "🛢️📉 The note said <img src=x onerror='window.hacked=1' and more. Then Brent fell."
    page.goto(serve())
    page.fill("textarea", text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".ee-chosen")).to_have_text("fell")
    expect(page.locator("[data-role=Item]")).to_have_text("Brent")
    assert page.locator(".ee-text").text_content() == text
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hacked") is None


def test_the_page_asks_for_the_token_and_explains_refusals(page, serve):
    page.goto(serve(token="secret", limits=Limits(body_bytes=100)))
    page.fill("textarea", "Brent fell. " * 20)
    page.click("#find")
    page.fill("[name=token]", "secret")
    page.click("#find")
    expect(page.get_by_role("alert")).to_contain_text(
        "Article is too long for this server, which takes 100 bytes"
    )
    page.fill("textarea", "Brent fell.")
    page.click("#find")
    expect(page.locator(".ee-chosen")).to_have_text("fell")
    expect(page.get_by_role("alert")).to_be_hidden()


def ask(page, text):
    page.fill("textarea", text)
    page.click("#find")


def test_a_token_with_odd_characters_is_a_wrong_token(page, serve):
    page.goto(serve(token="secret"))
    ask(page, "Brent fell.")
    for token in ("“secret”", "sécret", "sec ret"):
        page.fill("[name=token]", token)
        page.click("#find")
        expect(page.get_by_role("alert")).to_have_text("That is not this server’s token.")
    page.fill("[name=token]", " secret\xa0")
    page.click("#find")
    expect(page.locator(".ee-chosen")).to_have_text("fell")


def test_an_old_result_never_passes_for_the_new_one(page, serve, model):
    page.goto(serve())
    ask(page, "Brent fell.")
    expect(page.locator("#article")).to_contain_text("Brent fell.")
    page.fill("textarea", "They wait.")
    expect(page.locator("#article")).to_have_css("opacity", "0.3")
    page.click("#find")
    expect(page.locator("#article")).to_have_text("Finding events…")
    page.click("#cancel")
    expect(page.locator("#article")).to_have_text("Cancelled.")
    expect(page.get_by_role("alert")).to_be_hidden()
    model.release.set()
    ask(page, "Brent fell.")
    expect(page.locator(".ee-chosen")).to_have_text("fell")
    ask(page, "It will crash.")
    expect(page.get_by_role("alert")).to_contain_text("The server failed on this article")
    expect(page.locator("#article")).to_have_text("No result.")


def test_errors_name_the_pages_own_fields(page, serve):
    page.goto(serve())
    ask(page, " \n ")
    expect(page.get_by_role("alert")).to_have_text("Article is empty: paste some text.")
    page.fill("[name=published]", "20245-10-15")
    ask(page, "Brent fell.")
    expect(page.locator("[name=published]:invalid")).to_be_focused()


def test_it_says_which_date_and_threshold_it_used(page, serve):
    page.goto(serve(min_confidence=0.5))
    ask(page, "Brent fell.")
    expect(page.locator("#remarks")).to_contain_text("No date was given")
    expect(page.locator("#remarks")).to_contain_text("confidence below 0.5")
    page.fill("[name=published]", "2024-10-15")
    page.click("#find")
    expect(page.locator("#remarks")).to_contain_text("from Tuesday 15 October 2024")


def test_api_documentation_works_offline_and_shows_an_example(page, serve):
    page.goto(serve() + "/docs")
    expect(page.locator(".info")).to_contain_text("Event types: MOVEMENT_DOWN_LOSS")
    page.click("[data-path='/extract']")
    expect(page.locator(".opblock-body")).to_contain_text("U.S. crude stocks fell")
