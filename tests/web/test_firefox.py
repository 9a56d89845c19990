"""One walk through each page in Firefox. Playwright drives only its own build of it."""

import shutil
import socket
from base64 import b64decode

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from crudeoil_ee.web.report import Report
from tests.web.builders import document, market_news

OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(downloads, tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("needs Firefox on PATH (on Debian: apt-get install firefox-esr)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    driver = Marionette(
        "127.0.0.1", port, bin=program, headless=True, prefs=OFFLINE | saving, gecko_log=log
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1400, height=900)
        yield driver
    finally:
        driver.cleanup()


def until(firefox, condition):
    return Wait(firefox, timeout=30, ignored_exceptions=errors.MarionetteException).until(condition)


def find(firefox, selector):
    return until(firefox, lambda _: firefox.find_element(By.CSS_SELECTOR, selector))


def texts(firefox, selector):
    return [node.text for node in firefox.find_elements(By.CSS_SELECTOR, selector)]


def expect(firefox, selector, wanted):
    until(firefox, lambda _: texts(firefox, selector) == wanted)


def open_report(firefox, folder, documents):
    file = folder / "report.html"
    file.write_text(Report(documents).html(), "utf-8")
    firefox.navigate(file.as_uri())
    find(firefox, ".ee-chosen")


def test_the_report(firefox, downloads, tmp_path):
    open_report(firefox, tmp_path, market_news())
    find(firefox, "[name=search]").send_keys('"us stocks"')
    find(firefox, "[name=source] [value=EIA]").click()
    expect(firefox, "#events b", ["sank", "slid", "fell", "rose"])
    find(firefox, ".lane.all [data-period='13']").click()
    firefox.refresh()
    expect(firefox, "#events b", ["fell"])
    expect(firefox, ".ee-chosen", ["fell"])
    find(firefox, "#download").click()
    until(
        firefox, lambda _: [f.read_bytes().count(b"\r\n") for f in downloads.glob("*.csv")] == [2]
    )

    find(firefox, "#clear").click()
    find(firefox, "#tabs [value=series]").click()
    find(firefox, "#chart .point").click()
    expect(firefox, "#sentences b", ["rose"])
    find(firefox, "#tabs [value=incidents]").click()
    find(firefox, "#incidents .restarted").click()
    expect(firefox, "#sentences b", ["shut", "reopened"])


def test_printing(firefox, tmp_path):
    open_report(firefox, tmp_path, [document("[fell|DOWN] " * 70)])
    firefox.execute_script(
        """window.addEventListener("beforeprint", () =>
            document.title = document.querySelectorAll("#events b").length)"""
    )
    pdf = firefox._send_message("WebDriver:Print", {}, key="value")
    assert b64decode(pdf).startswith(b"%PDF")
    assert firefox.title == "70"


def test_the_servers_page(firefox, serve):
    firefox.navigate(serve(token="secret"))
    find(firefox, "textarea").send_keys("Brent fell.")
    find(firefox, "#find").click()
    expect(firefox, "#problem", ["This server needs its token."])
    find(firefox, "[name=token]").send_keys("secret", Keys.ENTER)
    expect(firefox, ".ee-chosen", ["fell"])
