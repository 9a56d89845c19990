"""The report's address, CSV and printing."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from crudeoil_ee.cli.main import main
from crudeoil_ee.event_types import ROLES
from crudeoil_ee.outputs.formats import Layout, write_file
from crudeoil_ee.schema import Schema
from tests.web.builders import HOSTILE, document, market_news, write_extracted


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return Path(download.value.path()).read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_reload_and_a_link_show_the_same(page, show):
    show(market_news())
    page.select_option("[name=source]", "EIA")
    page.fill("[name=search]", '"U.S. stocks" & by')
    page.fill("[name=from]", "2024-10-10")
    page.click("#events b:text-is('slid')")
    fragment = "#" + page.url.partition("#")[2]
    for reopen in (page.reload, lambda: show(market_news(), fragment)):
        reopen()
        expect(page.locator("#events b")).to_have_text(["sank", "slid", "fell"])
        expect(page.locator("[name=search]")).to_have_value('"U.S. stocks" & by')
        expect(page.locator(".ee-chosen")).to_have_text("slid")
    page.goto(page.url.partition("#")[0] + "#status=denied")
    expect(page.locator("#events b")).to_have_text(["cut"])


def test_on_a_phone_a_link_opens_its_article(page, show):
    page.set_viewport_size({"width": 360, "height": 740})
    show(market_news(), "#event=0")
    expect(page.locator(".ee-chosen")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("tr:focus b")).to_have_text("shut")


def test_a_link_to_what_is_not_there_says_so(page, show):
    show(market_news(), f"#view=constructor&event=99&from=soon&source={HOSTILE}")
    expect(page.locator("#nothing")).to_have_text("No event passes these filters.")
    expect(page.locator("#active")).to_contain_text("Source: </script>")


def test_the_download_is_what_extract_writes(page, show, tmp_path):
    risky = document('=1+1 "Öl",\r\n[fell|DOWN] [-2%|DIFFERENCE].', id="@a")
    documents = [*market_news(), risky] * 6  # more than one block of articles
    risky.meta = {"desk": "+x"}
    layout = Layout(Schema((), {}, dict.fromkeys(ROLES, ())), "en", {"desk": str})
    write_file(documents, tmp_path / "events.csv", "csv", layout)
    show(documents, keep=True)
    assert downloaded(page) == (tmp_path / "events.csv").read_bytes()
    page.fill("[name=search]", "öl")
    rows = rows_of(downloaded(page))
    assert [(r["id"], r["change"], r["sentence"][:5]) for r in rows] == [
        ("'@a", "-2.0", "'=1+1")
    ] * 6


def test_the_download_has_no_folder_and_no_column_that_was_not_asked_for(page, show):
    article = document("[Oil|ITEM] [fell|DOWN].")
    article.source, article.meta = "/home/private/news.csv", {"desk": "A", "position": "private"}
    for keep in ((), ["desk"]):
        show([article], keep=keep)
        content = downloaded(page)
        assert b"private" not in content
        assert rows_of(content)[0].get("desk") == ("A" if keep else None)


def test_series_and_incidents_download_as_their_commands_write_them(page, show, tmp_path):
    documents = market_news()
    events = write_extracted(tmp_path / "events.jsonl", *documents)
    for name in ("series", "incidents"):
        assert main([name, events, "-o", str(tmp_path / "table.csv")]) == 0
        show(documents, f"#view={name}")
        assert downloaded(page) == (tmp_path / "table.csv").read_bytes()
    page.select_option("[name=country]", "LY")
    assert [row["facility"] for row in rows_of(downloaded(page))] == ["Wadi Nur field"]


def test_printing_gives_every_filtered_row_with_its_source(page, show):
    documents = [
        document(f"Story {n}\n\n", f"[Oil|ITEM] [moved|{'UP' if n % 2 else 'DOWN'}].", id=f"a{n}")
        for n in range(140)
    ]
    documents[-1].source = "news.csv, row 141"
    show(documents, "#direction=up")
    page.evaluate(
        """addEventListener("beforeprint", () => window.printed =
            [...document.querySelectorAll("#events .headline")].map(node => node.textContent))"""
    )
    page.pdf()
    printed = page.evaluate("printed")
    assert len(printed) == 70
    assert printed[-1] == "Story 139 · a139 · news.csv, row 141"
    expect(page.locator("#events tbody tr")).to_have_count(50)
