#!/usr/bin/env python
"""Times a report of real events: writing it, opening it in Chromium, and using it.

It needs playwright, and chromium on PATH. Each action's time runs to the next frame after its
result is on the page. In the browser, CPU time is that of the page's main thread.
"""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

from news import documents, news_file
from playwright.sync_api import sync_playwright

from crudeoil_ee import Extractor
from crudeoil_ee.web.report import Report

# Runs in the page: does something, and waits until it has changed the reader and been drawn.
TIMED = """async ([selector, value]) => {
  const field = document.querySelector(selector);
  const changed = new Promise((done) => new MutationObserver(done).observe(
    document.getElementById("reader"), { subtree: true, attributes: true, childList: true }));
  if (value === null) field.click();
  else { field.value = value; field.dispatchEvent(new Event("input", { bubbles: true })); }
  await Promise.race([changed, new Promise((_, fail) => setTimeout(fail, 60000, "no result"))]);
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""
ACTIONS = {
    "open another article": ("tbody tr:last-child", None),
    "filter": ("[name=direction]", "down"),
    "search": ("[name=search]", "stocks"),
    "open the series": ("#tabs [value=series]", None),
    "open the incidents": ("#tabs [value=incidents]", None),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, nargs="?", default=news_file())
    parser.add_argument("--events", type=int, default=20_000)
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")

    articles, events = [], 0
    for document in Extractor.load().pipe(documents(arguments.news)):
        articles.append(document)
        if (events := events + len(document.events)) >= arguments.events:
            break
    started = time.process_time()
    content = Report(articles).html().encode()
    seconds = time.process_time() - started
    title = f"{events:,} events in {len(articles):,} articles, {len(content) / 1e6:.1f} MB"
    print(f"| {title} | CPU time |\n|---|---|\n| write the report | {seconds:.1f} s |")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        file.write_bytes(content)
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        page.goto(file.as_uri())
        page.locator(".ee-chosen").first.wait_for()
        print(f"| open it | {busy():.1f} s |")
        for name, action in ACTIONS.items():
            before = busy()
            page.evaluate(TIMED, list(action))
            print(f"| {name} | {1000 * (busy() - before):.0f} ms |")


if __name__ == "__main__":
    main()
