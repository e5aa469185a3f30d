import json
import os
from contextlib import ExitStack

import httpx
import pytest

from tests.trainer.web.driving import RECORD
from trainer.progress import Progress
from trainer.web import headless
from trainer.web.listener import listen
from trainer.web.server import Server

FAILED_REQUEST = "Failed to load resource"  # which tests bring about on purpose


@pytest.fixture
def record():
    return RECORD


@pytest.fixture
def progress():
    return Progress()


class Hasty:
    """The engine with few samples, which is enough for the clear hands used here."""

    def __init__(self, engine):
        self._engine = engine

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def analyze(self, position, samples=None, seed=0, _threads=None, **options):
        return self._engine.analyze(position, samples or 192, seed, 1, **options)

    def grade(self, position, played, samples=None, seed=0, _threads=None, **options):
        return self._engine.grade(position, played, samples or 96, seed, 1, **options)


@pytest.fixture
def address(progress, engine):
    server = Server(listen("127.0.0.1", 0), "127.0.0.1", progress, Hasty(engine))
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

    def open_page(url, width=1280, height=800, beside=None, **options):
        """With `beside`, in another tab of that page's browser."""
        size = {"width": width, "height": height}
        context = beside.context if beside else stack.enter_context(browser.new_context(viewport=size, **options))
        page = context.new_page()
        page.set_default_timeout(120_000)
        home = url.rpartition("/")[0]
        page.on("console", lambda line: FAILED_REQUEST in line.text or faults.append(line.text))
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
