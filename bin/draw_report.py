#!/usr/bin/env python
"""Takes the pictures of the report's three views, from the sample articles.

    bin/draw_report.py [-o docs/images] [--model FOLDER]

It needs playwright, and chromium on PATH.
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
SAMPLES = ROOT / "fixtures/articles/market.jsonl"
# Each picture's view, and what to choose in it.
PICTURES = {
    "report": ("events", "#events tr:has(.settlement)"),
    "report-series": ("series", "#longest button:has-text('Inventory')"),
    "report-incidents": ("incidents", "#incidents tr:has-text('Wadi Nur')"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/images")
    parser.add_argument("--model", help="default: the bundled model")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    articles = [item for item in read_news([str(SAMPLES)]) if isinstance(item, Document)]
    report = Report(Extractor.load(arguments.model).pipe(articles), title="Sample oil news")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        file.write_text(report.html(), "utf-8")
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page(viewport={"width": 1360, "height": 960}, device_scale_factor=1.5)
        page.goto(file.as_uri())
        for name, (view, choice) in PICTURES.items():
            page.click(f"#tabs [value={view}]")
            page.locator(choice).first.click()
            page.mouse.move(0, 0)
            page.evaluate("scrollTo(0, 0)")
            page.wait_for_timeout(500)
            page.screenshot(path=arguments.output / f"{name}.png")


if __name__ == "__main__":
    main()
