import shutil
import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from crudeoil_ee.extraction.extractor import Extractor
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.passage import EventMention, Mention, Role
from crudeoil_ee.web.app import create_app
from crudeoil_ee.web.report import Report

PATIENCE = 30
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class WordModel:
    """Finds "Brent fell". At the word "wait" it stops until released, and at "crash" it fails."""

    schema = Schema(("COMMODITY",), {"MOVEMENT_DOWN_LOSS": ("ITEM",)}, {"ITEM": ("COMMODITY",)})
    language, window, fingerprint, one_core_a_call = "en", 120, "words", True
    characters_a_call = 30_000

    def __init__(self):
        self.waiting = threading.Semaphore(0)
        self.release = threading.Event()
        self.calls = 0

    def annotate(self, passages):
        self.calls += 1
        for passage in passages:
            words = passage.words
            if "crash" in words:
                raise RuntimeError(" ".join(words))
            if "wait" in words:
                self.waiting.release()
                assert self.release.wait(PATIENCE)
            for at in range(1, len(words)):
                if words[at - 1 : at + 1] == ["Brent", "fell"]:
                    item = Mention(at - 1, at, "COMMODITY", 0.9)
                    trigger = Mention(at, at + 1, "MOVEMENT_DOWN_LOSS", 0.9)
                    passage.entities.append(item)
                    passage.events.append(EventMention(trigger, [Role(item, "ITEM", 0.9)]))


@pytest.fixture
def model():
    return WordModel()


@pytest.fixture
def serve(model):
    """Starts a real server on a free loopback port, and gives its address."""
    with ExitStack() as stack:

        def start(min_confidence=0.0, **options):
            app = create_app(Extractor(model, workers=1, min_confidence=min_confidence), **options)
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return address

        yield start
        model.release.set()


# Not for the whole session: playwright keeps an event loop running in the main thread.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("browser tests need chromium on PATH (on Debian: apt-get install chromium)")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE_FLAGS)


@pytest.fixture
def page(browser, tmp_path):
    """Fails the test if the page throws, or asks another site for anything."""
    # A reader west of Greenwich must see the same dates.
    page = browser.new_page(viewport={"width": 1400, "height": 900}, timezone_id="America/Chicago")
    page.set_default_timeout(1000 * PATIENCE)
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert not errors
    own = ("data:", "blob:", "http://127.0.0.1:", tmp_path.as_uri())
    assert not [url for url in requests if not url.startswith(own)]


@pytest.fixture
def show(page, tmp_path):
    """Opens a report of some documents."""

    def open_report(documents, fragment="", **options):
        file = tmp_path / "report.html"
        file.write_text(Report(documents, **options).html(), "utf-8")
        page.goto("about:blank")
        page.goto(file.as_uri() + fragment)
        expect(page.locator("#count")).not_to_be_empty()

    return open_report
