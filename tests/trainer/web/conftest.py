import json
import os
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import quote

import httpx
import pytest

from solver.engine import BuildError
from solver.game.errors import InputError
from tests.trainer.web.driving import RECORD
from tests.trainer.web.on_site import BrowserProgress
from trainer.storage import Progress
from trainer.web import headless
from trainer.web.server.listener import listen
from trainer.web.server.server import Server
from trainer.web.site.build import write_site

FAILED_REQUEST = "Failed to load resource"  # which tests bring about on purpose


@pytest.fixture
def record():
    return RECORD


@pytest.fixture
def is_on_site(request):
    """Whether `address` is to be the site's. A test that patches this process can only steer a server."""
    if not (request.config.getoption("--site") and "visit" in request.fixturenames):
        return False
    if {"api", "monkeypatch"} & {*request.fixturenames}:
        pytest.skip("it needs a server")
    return True


@pytest.fixture
def progress(is_on_site):
    return BrowserProgress() if is_on_site else Progress()


def lacking(what):
    (pytest.fail if os.environ.get("EUCHRE_REQUIRE_BROWSER") == "1" else pytest.skip)(what)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, engine, pytestconfig):
    """Built once, however many processes run the tests."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if hasattr(pytestconfig, "workerinput") else base) / "host" / "any folder"
    with closing(sqlite3.connect(folder.parent.with_suffix(".lock"), timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        try:
            if not (folder / "index.html").exists():
                write_site(folder, engine, with_variants=pytestconfig.getoption("--site"))
        except (InputError, BuildError) as error:
            lacking(str(error))
    return folder


@pytest.fixture
def site(site_folder):
    with headless.hosting(site_folder.parent) as host:
        yield host + quote(site_folder.name) + "/"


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
def address(request, is_on_site, progress, engine):
    if is_on_site:
        yield request.getfixturevalue("site")
        return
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
        lacking("Chromium was not found: put it on the PATH, or name it in EUCHRE_BROWSER")
    from playwright.sync_api import expect

    expect.set_options(timeout=120_000)  # the first test may have to wait for the engine to compile
    with headless.launch(chromium) as launched:
        yield launched


@pytest.fixture
def visit(browser, is_on_site, progress):
    """Opens an address. The test fails if the page logs an error, opens a dialog or loads from anywhere else."""
    faults, site_pages = [], []

    def open_page(url, width=1280, height=800, beside=None, **options):
        """With `beside`, in another tab of that page's browser."""
        size, options = {"width": width, "height": height}, {"reduced_motion": "reduce"} | options
        is_shared = is_on_site and url.startswith("http")  # as a server's visitors share its progress
        beside = beside or (is_shared and site_pages and site_pages[0])
        context = beside.context if beside else stack.enter_context(browser.new_context(viewport=size, **options))
        page = context.new_page()
        page.set_default_timeout(120_000)
        home = url.partition("#")[0].rpartition("/")[0]
        page.on("console", lambda line: FAILED_REQUEST in line.text or faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append("a script ran"), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith((home, "data:", "blob:")) or faults.append(sent.url))
        if is_shared:
            site_pages.append(page)
            page.route = lambda *_, **__: pytest.skip("it needs a server")
            page.set_viewport_size(size)
            page.goto(f"{home}/manifest.webmanifest")
            progress.attach(page)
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
