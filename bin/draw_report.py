#!/usr/bin/env python
"""Takes the README's picture of the report, from the sample articles and the bundled model.

    bin/draw_report.py [-o docs/images/report.png]

It needs playwright, and chromium on PATH. The committed picture has the fonts Inter and Charis SIL.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from crudeoil_ee import Document, Extractor
from crudeoil_ee.news import read_news
from crudeoil_ee.web.report import Report

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "fixtures/articles/news.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", default=ROOT / "docs/images/report.png")
    output = parser.parse_args().output
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    articles = [item for item in read_news([str(SAMPLES)]) if isinstance(item, Document)]
    report = Report(Extractor.load().pipe(articles), title="Sample oil news")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        file.write_text(report.html(), "utf-8")
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page(viewport={"width": 1360, "height": 880}, device_scale_factor=1.5)
        page.goto(file.as_uri())
        page.locator("tbody tr", has=page.locator("b", has_text="fell")).first.click()
        page.locator(".ee-chosen", has_text="fell").wait_for()
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=output)


if __name__ == "__main__":
    main()
