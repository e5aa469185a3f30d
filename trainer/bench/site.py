"""The static site in Chromium, from a plain web host on loopback: what it downloads, its speed and its memory."""

import gzip
import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from solver.engine import BuildError, default_engine
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.seats import SOUTH
from solver.notation.writer import write_game
from trainer.bench.figure import Figure
from trainer.bench.review import HANDS, club_game
from trainer.bench.signature import signature
from trainer.bench.timing import run_euchre, seconds
from trainer.bench.web import TAP_TARGET, time_tap
from trainer.service.setups import setup_view
from trainer.site import runtime, trial
from trainer.site.build import write_site
from trainer.site.runtime import Files
from trainer.web import headless

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

VISITS, TAPS, REVIEWS = 5, 20, 3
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
    with tempfile.TemporaryDirectory() as name, headless.hosting(folder := Path(name)) as host:
        try:
            files = write_site(folder / "site", default_engine())
        except (InputError, BuildError) as error:
            yield Figure("Site", f"not measured. {error}")
            return
        (folder / "bare").mkdir()
        for file, content in (runtime.pyodide_files(print) | _BARE).items():
            (folder / "bare" / file).write_bytes(content)
        yield Figure("Site, all files, compressed", _compressed(files) / 1e6, "MB", at_most=16)
        yield Figure("Site, all files, from a host that compresses nothing", sum(map(len, files.values())) / 1e6, "MB")
        with headless.launch(chromium) as browser:
            yield from _first_puzzle(browser, f"{host}site/", files)
        # A profile on disk, since a private window keeps its caches in memory, and no compiled code.
        with headless.launch_with_profile(chromium, folder / "profile") as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(_WATCH_FOR_VERDICT)
            yield from _visits(context.new_page(), host)
        with headless.launch_with_profile(chromium, folder / "profile") as context:
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            yield from _taps(page, f"{host}site/")
            yield from _reviews(page, f"{host}site/", folder / "game.txt")
            assert context.browser is not None
            yield _memory(context.browser)
            theirs = trial.in_worker(page, signature)
            yield Figure("Site, signature", f"{theirs} ({'as' if theirs == signature() else 'MISSED: not'} native)")


def _compressed(files: Files) -> int:
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in files.values())


def _first_puzzle(browser: "Browser", address: str, files: Files) -> Iterator[Figure]:
    """Python is held back, so the answer shows that none of it was needed."""
    page, fetched = browser.new_page(), list[str]()
    page.context.route("**/runtime/*", lambda route: route.abort())
    page.on("requestfinished", lambda request: fetched.append(request.url.removeprefix(address).partition("#")[0]))
    page.goto(f"{address}#daily")
    page.locator(".bids button").first.click()
    page.wait_for_selector(".result")
    needed = {name: files[name or "index.html"] for name in fetched}
    yield Figure("Site, to answer the first daily puzzle, compressed", _compressed(needed) / 1e3, "kB", at_most=400)
    yield Figure("Site, the same from a host that compresses nothing", sum(map(len, needed.values())) / 1e3, "kB")


def _visits(page: "Page", host: str) -> Iterator[Figure]:
    def visit(address: str) -> float:
        page.goto("about:blank")
        page.wait_for_timeout(1000)  # for the last visit's workers to end
        page.goto(address)
        return float(page.wait_for_function("() => window.shownAt", polling=100).json_value()) / 1000

    site, bare = f"{host}site/{_A_HAND}", f"{host}bare/"
    yield Figure("Site, first visit to a verdict", visit(site), "s")
    trial.wait_until_kept(page)
    visit(bare)
    ours, theirs = zip(*((visit(site), visit(bare)) for _ in range(VISITS)), strict=True)
    yield Figure(f"Site, return visit to a verdict, median of {VISITS}", median(ours), "s")
    yield Figure("Bare Pyodide, return visit to its start", median(theirs), "s")
    yield Figure("Site, return visit against bare Pyodide", median(ours) / median(theirs), "x", at_most=1.5)


def _taps(page: "Page", address: str) -> Iterator[Figure]:
    page.goto(address + _A_HAND)
    page.wait_for_selector(".advice[data-state=done]")
    rng = random.Random(0)
    setups = [setup_view(deal(rng, number % 4), SOUTH) or {} for number in range(TAPS)]
    first, final = zip(*(time_tap(page, address, setup) for setup in setups), strict=True)
    yield Figure(f"Site, last tap to a verdict on screen, median of {TAPS}", median(first), "s", at_most=TAP_TARGET)
    yield Figure("Site, last tap to the refined verdict, median", median(final), "s")


def _reviews(page: "Page", address: str, file: Path) -> Iterator[Figure]:
    def review() -> None:
        page.get_by_label("Choose a file").set_input_files(file)
        page.wait_for_selector(".chart")

    ours, native = [], []
    for seed in range(REVIEWS):
        file.write_text(write_game(club_game(seed)), encoding="utf-8")
        page.goto(f"{address}#review?new")
        page.wait_for_selector(".drop")
        ours.append(seconds(review))
        native.append(run_euchre("review", str(file))[0])
    yield Figure(f"Site, review of {HANDS} hands, median of {REVIEWS} games", median(ours), "s")
    yield Figure("Site, those reviews against 'euchre review'", sum(ours) / sum(native), "x", at_most=3)


def _memory(browser: "Browser") -> Figure:
    """The page and its workers share a process, which is the largest renderer."""
    name, peaks = "Site, peak memory of the page and its workers", []
    for process in browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]:
        with suppress(OSError):
            if process["type"] == "renderer":
                peaks.append(int(Path(f"/proc/{process['id']}/status").read_text().split("VmHWM:")[1].split()[0]))
    return Figure(name, max(peaks) / 2**10, "MB", at_most=400) if peaks else Figure(name, "measured only on Linux")
