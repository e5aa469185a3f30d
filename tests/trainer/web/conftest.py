import json
import os
from contextlib import ExitStack

import httpx
import pytest

from trainer.progress import Progress
from trainer.web import headless
from trainer.web.listener import listen
from trainer.web.server import Server

# South passes a sure lone march in the first hand, which any engine must call an error.
RECORD = """\
title: Friday <script>alert(1)</script>
players: <img src=x onerror=alert(1)>, Player 2, </script><b>3, Player 4
dealer: E
score: 0-0
south: JH JD AH KH QH
west: AS KS QS JS TS
north: AC KC QC JC TC
east: AD KD QD TD 9D
upcard: 9H
bids: pass, pass, pass, pass, pass, spades
play: JH TS TC 9D, JS JC TD QH, AS QC QD KH, KS KC KD AH, QS AC AD JD
"""


@pytest.fixture
def record():
    return RECORD


@pytest.fixture
def progress():
    return Progress()


@pytest.fixture
def address(progress):
    server = Server(listen("127.0.0.1", 0), "127.0.0.1", progress)
    with server.in_background():
        yield server.addresses[0]


class Api(httpx.Client):
    def call(self, route, body=None):
        response = self.get(route) if body is None else self.post(route, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def job(self, route, **request):
        """Every line of a long job."""
        response = self.post(route, **request)
        assert response.status_code == 200, response.text
        return [json.loads(line) for line in response.text.splitlines()]


@pytest.fixture
def api(address):
    with Api(base_url=f"{address}api/", trust_env=False, timeout=180) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    chromium = headless.find_chromium()
    if chromium is None:
        stop = pytest.fail if os.environ.get("EUCHRE_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("Chromium was not found: put it on the PATH, or name it in EUCHRE_BROWSER")
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)  # the first test may have to wait for the engine to compile
    with headless.launch(chromium) as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page logs an error, opens a dialog or loads from anywhere else."""
    faults = []

    def open_page(url, width=1280, **options):
        context = stack.enter_context(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = context.new_page()
        page.set_default_timeout(120_000)
        home = url.rpartition("/")[0]
        page.on("console", lambda line: faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append("a script ran"), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith((home, "data:")) or faults.append(sent.url))
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


@pytest.fixture
def check_layout():
    """Nothing sticks out sideways, and every control has a name."""

    def check(page):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        unnamed = page.evaluate(
            """[...document.querySelectorAll("button, a, select, input, textarea, progress")].filter(
                (each) => !(each.ariaLabel || each.labels?.length || each.textContent.trim()
                    || each.querySelector("[aria-label]"))
            ).map((each) => each.outerHTML)"""
        )
        assert unnamed == []

    return check
