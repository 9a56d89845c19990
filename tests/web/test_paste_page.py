from playwright.sync_api import expect

from crudeoil_ee.web.limits import Limits
from tests.web.builders import HOSTILE


def test_a_pasted_article_is_marked_and_stays_text(page, serve):
    text = f"🛢️📉 The note said {HOSTILE}. Then Brent fell in the morning."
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
    page.click("button")
    page.fill("[name=token]", "secret")
    page.click("button")
    expect(page.get_by_role("alert")).to_contain_text("may have 100 bytes")
    page.fill("textarea", "Brent fell.")
    page.click("button")
    expect(page.locator(".ee-chosen")).to_have_text("fell")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_api_documentation_works_offline(page, serve):
    page.goto(serve() + "/docs")
    expect(page.locator("[data-path='/extract']")).to_be_visible()
