"""The static site in Chromium, from a plain web host on loopback: what it downloads, its speed and its memory."""

import gzip
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import numpy as np

from solver.engine import BuildError, default_engine
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.seats import SOUTH
from solver.notation.handfile.writer import write_game
from trainer.api.analyse.setups import setup_json
from trainer.bench.figure import Figure
from trainer.bench.signature import signature
from trainer.bench.speed.pace import DEALS, pace
from trainer.bench.speed.review import HANDS, club_game
from trainer.bench.speed.site_memory import peak_memory
from trainer.bench.speed.timing import run_euchre, seconds
from trainer.bench.speed.web import TAP_TARGET, time_tap
from trainer.web import headless
from trainer.web.site import runtime, trial
from trainer.web.site.build import write_site
from trainer.web.site.runtime import Files

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

VISITS, TAPS, REVIEWS, PACES = 5, 20, 3, 5
PATIENCE_MS = 600_000
_A_HAND = "#analyse?hand=JS.JC.9S.AH.TD&up=QS&seat=1"
# Pyodide as its makers publish it, with nothing to import, in a worker as the site's is.
_BARE = {
    "index.html": b'<!doctype html><body><script type="module" src="page.js"></script>',
    "page.js": b'new Worker("worker.js", { type: "module" }).onmessage = () => (window.shownAt = performance.now());',
    "worker.js": b'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));',
}
_WATCH_FOR_VERDICT = """new MutationObserver(() => {
  if (document.querySelector(".verdict")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""


def measure() -> Iterator[Figure]:
    if (chromium := headless.find_chromium()) is None:
        yield Figure("Site", "not measured: it needs Playwright and Chromium")
        return
    asked = {"/site/index.html"}

    class Handler(headless.FileHandler):
        def do_GET(self) -> None:
            asked.add(self.path)
            super().do_GET()

    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # Chromium writes to its profile as it ends
    with scratch as name, headless.hosting(folder := Path(name), Handler) as host:
        try:
            files = write_site(folder / "site", default_engine())
        except (InputError, BuildError) as error:
            yield Figure("Site", f"not measured. {error}")
            return
        (folder / "bare").mkdir()
        for file, content in (runtime.pyodide_files(print) | _BARE).items():
            (folder / "bare" / file).write_bytes(content)
        yield Figure("Site, all files, compressed", _compressed(files) / 1e6, "MB")
        with headless.launch(chromium) as browser:
            yield from _first_puzzle(browser, f"{host}site/", files)
        # A profile on disk, since a private window keeps its caches in memory, and no compiled code.
        with headless.launch_with_profile(chromium, folder / "profile") as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(_WATCH_FOR_VERDICT)
            page, site = context.new_page(), f"{host}site/"
            page.goto(site + _A_HAND)
            yield Figure("Site, first visit to a verdict", _shown_at(page), "s")
            trial.wait_until_kept(page)
            needed = {name: files[name] for name in files if f"/site/{name}" in asked}
            yield Figure(
                "Site, download until it works offline, compressed", _compressed(needed) / 1e6, "MB", at_most=12
            )
            yield Figure("Site, that from a host that compresses nothing", sum(map(len, needed.values())) / 1e6, "MB")
            yield from _taps(page, site)
            yield from _reviews(page, site, folder / "game.txt")
            theirs = trial.in_worker(page, signature)
            yield Figure("Site, signature", f"{theirs} ({'as' if theirs == signature() else 'MISSED: not'} native)")
            yield _against_native(page)
            yield from _return_visits(page, site + _A_HAND, f"{host}bare/")
        yield from peak_memory(chromium, folder)


def _compressed(files: Files) -> int:
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in files.values())


def _first_puzzle(browser: "Browser", address: str, files: Files) -> Iterator[Figure]:
    """Python is held back, so the answer shows that none of it was needed."""
    page, fetched = browser.new_page(), list[str]()
    page.context.route("**/runtime/*", lambda route: route.abort())
    page.on("requestfinished", lambda request: fetched.append(request.url.removeprefix(address).partition("#")[0]))
    page.goto(f"{address}#daily")
    page.locator(".bids button").first.click()
    page.locator(".result").first.wait_for()
    needed = {name: files[name or "index.html"] for name in fetched}
    yield Figure("Site, to answer the first daily puzzle, compressed", _compressed(needed) / 1e3, "kB", at_most=400)
    yield Figure("Site, the same from a host that compresses nothing", sum(map(len, needed.values())) / 1e3, "kB")


def _against_native(page: "Page") -> Figure:
    """Each analysis counts at its quickest, since the browser takes a while to optimise its code."""
    turns = [(trial.in_worker(page, pace), pace()) for _ in range(PACES)]
    theirs, ours = np.min(turns, axis=0).sum(axis=1)
    return Figure(f"Site, analyses of {DEALS:,} deals against native code", theirs / ours, "x", at_most=2.5)


def _shown_at(page: "Page") -> float:
    return float(page.wait_for_function("() => window.shownAt", polling=100).json_value()) / 1000


def _return_visits(page: "Page", site: str, bare: str) -> Iterator[Figure]:
    def visit(address: str) -> float:
        page.goto("about:blank")
        page.wait_for_timeout(1000)  # for the last visit's workers to end
        page.goto(address)
        return _shown_at(page)

    visit(bare)
    ours, theirs = zip(*((visit(site), visit(bare)) for _ in range(VISITS)), strict=True)
    yield Figure(f"Site, return visit to a verdict, median of {VISITS}", median(ours), "s")
    yield Figure("Bare Pyodide, return visit to its start", median(theirs), "s")
    yield Figure("Site, return visit against bare Pyodide", median(ours) / median(theirs), "x", at_most=1.5)


def _taps(page: "Page", address: str) -> Iterator[Figure]:
    page.wait_for_timeout(5000)  # while a player reads the first verdict, the second worker starts
    rng = random.Random(0)
    setups = [setup_json(deal(rng, number % 4), SOUTH) or {} for number in range(TAPS)]
    first, final = zip(*(time_tap(page, address, setup) for setup in setups), strict=True)
    yield Figure(f"Site, last tap to a verdict on screen, median of {TAPS}", median(first), "s", at_most=TAP_TARGET)
    yield Figure("Site, last tap to the refined verdict, median", median(final), "s")
    yield from _charts(page, address, median(final))


def _charts(page: "Page", address: str, analysis: float) -> Iterator[Figure]:
    def chart(seat: int, upcard: str) -> None:
        page.goto(f"{address}#charts?up={upcard}&seat={seat}&round=2")
        page.locator(".turn[data-state=sketch]").wait_for(state="attached")

    times = []
    for seat, upcard in enumerate(("9S", "QD", "AC", "JH"), 1):
        times.append(seconds(partial(chart, seat, upcard)))
        page.goto(f"{address}#review?new")
        page.wait_for_timeout(2000)  # for the other turns' charts to be given up
    yield Figure("Site, the first picture of a chart in round two, slowest of 4", max(times), "s")
    yield Figure("Site, that against a refined verdict", max(times) / analysis, "x", at_most=5)


def time_review(page: "Page", address: str, file: Path) -> float:
    """The seconds from choosing the file to its graph."""

    def review() -> None:
        page.get_by_label("Choose a file").set_input_files(file)
        page.locator(".chart").first.wait_for()

    page.goto(f"{address}#review?new")
    page.locator(".drop").first.wait_for()
    return seconds(review)


def _reviews(page: "Page", address: str, file: Path) -> Iterator[Figure]:
    ours, native = [], []
    for seed in range(REVIEWS):
        file.write_text(write_game(club_game(seed)), encoding="utf-8")
        ours.append(time_review(page, address, file))
        native.append(run_euchre("review", str(file))[0])
    yield Figure(f"Site, review of {HANDS} hands, median of {REVIEWS} games", median(ours), "s")
    yield Figure("Site, those reviews against 'euchre review'", sum(ours) / sum(native), "x", at_most=3)
