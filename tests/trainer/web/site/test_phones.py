"""The site on the phones that people own, as far as Chromium can stand in for them."""

import re
import threading
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from tests.trainer.web.driving import PHONE, RECORD, press, verdict
from tests.trainer.web.on_site import call
from tests.trainer.web.test_site import A_HAND, DAILY, DAY, answer_daily, long, without_python
from trainer.web import headless

_SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {_SAFARI}"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_SAFARI}"

# Pyodide has two modules that use garbage collection, which these exports tell.
USES_GC = {"Jsv_GetError_import", "trampoline_call"}
NOTE_EXPORTS = """self.exported = [];
const { Module, compile } = WebAssembly;
const noted = (module) => (exported.push(...Module.exports(module).map(({ name }) => name)), module);
WebAssembly.compile = (bytes) => compile(bytes).then(noted);
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => noted(new Module(bytes)) });"""


@pytest.fixture
def is_on_site():
    return False


def with_prelude(script, base=headless.FileHandler):
    """A host on which each of Python's workers runs `script` first."""

    class Handler(base):
        def do_GET(self):
            if self.path.endswith("/prelude.js"):
                text = script
            elif self.path.endswith("/worker.js") and self.headers["Sec-Fetch-Dest"] == "worker":
                text = 'import "./prelude.js";' + Path(self.translate_path(self.path)).read_text()
            else:
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(text.encode())

    return Handler


def cutting(takes_ranges=True, is_silent=False):
    """A host that drops Pyodide's script once, and is lost half-way through the engine until it `is_back`."""

    class Handler(headless.FileHandler):
        is_back, starts, dropped = threading.Event(), [], []

        def do_GET(self):
            if self.path.endswith("pyodide.asm.js") and not self.dropped:
                return self.dropped.append(self.path)
            if not self.path.endswith("engine.bin"):
                return super().do_GET()
            if self.starts and not self.is_back.is_set():
                return None
            content = Path(self.translate_path(self.path)).read_bytes()
            start = int(re.sub(r"\D", "", self.headers["Range"] or "0")) * takes_ranges
            self.starts.append(start)
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", len(content) - start)
            if start:
                self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
            self.end_headers()
            self.wfile.write(content[start : None if self.is_back.is_set() else len(content) // 2])
            return is_silent and self.is_back.wait(120)

    return Handler


def exported(page):
    return {name for worker in page.workers for name in worker.evaluate("self.exported ?? []")}


def notes(page):
    return page.locator(".site-notes")


@pytest.mark.parametrize("host", [{}, pytest.param({"takes_ranges": False, "is_silent": True}, marks=long)])
def test_an_ipad_gets_over_a_cut_connection_by_itself_and_runs_no_garbage_collection(visit, site_folder, host):
    handler = with_prelude(NOTE_EXPORTS, cutting(**host))
    with headless.hosting(site_folder, handler) as address:
        page = visit(address + A_HAND, PHONE, user_agent=IPAD)
        expect(page.get_by_text(re.compile(r"No connection at \d\d%"))).to_be_visible()
        expect(notes(page)).to_contain_text("not ready for use offline")
        handler.is_back.set()
        verdict(page)
        assert exported(page)
        assert not exported(page) & USES_GC
        expect(notes(page)).to_contain_text("now works offline")
    assert handler.dropped
    _, resumed = handler.starts  # and the offline copy did not fetch it again
    assert bool(resumed) == host.get("takes_ranges", True)


@long
def test_other_browsers_keep_the_quicker_code(visit, site_folder):
    with headless.hosting(site_folder, with_prelude(NOTE_EXPORTS)) as address:
        verdict(page := visit(address + A_HAND))
        assert exported(page) >= USES_GC


def test_an_engine_that_cannot_start_says_so(visit, site_folder):
    script = """const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (code, imports) => (imports ? Promise.reject(new RangeError()) : instantiate(code));
    console.error = () => {};"""
    with headless.hosting(site_folder, with_prelude(script)) as address:
        page = visit(address + A_HAND, PHONE)
        expect(notes(page)).to_contain_text("may be short of memory")
        expect(page.locator(".failure")).to_contain_text("may be short of memory")


@long
def test_a_file_that_is_missing_or_damaged_is_said_and_loading_goes_on_after_try_again(visit, site_folder):
    faults = {"python.bin": 404, "engine.bin": 200}

    class Handler(headless.FileHandler):
        def do_GET(self):
            if not (status := faults.get(self.path.rpartition("/")[2])):
                return super().do_GET()
            self.send_response(status)
            self.end_headers()
            self.wfile.write(Path(self.translate_path(self.path)).read_bytes().replace(b"ab", b"ba"))

    with headless.hosting(site_folder, Handler) as address:
        page = visit(address + A_HAND, PHONE)
        for name in list(faults):
            expect(page.locator(".failure")).to_contain_text("could not be downloaded")
            del faults[name]
            press(page, "Try again", ".failure")
        verdict(page)
        expect(notes(page)).to_contain_text("now works offline")
        expect(notes(page)).not_to_contain_text("could not be")


def test_an_older_browser_is_told_what_it_needs(visit, site):
    page = without_python(visit, site, "delete DecompressionStream")
    page.goto(site + DAILY)
    expect(page.locator("main")).to_have_text(re.compile(r"^This browser is too old.*iOS 16\.4"))
    expect(page.locator(".tabs")).to_be_hidden()


def test_during_loading_a_day_can_be_finished_and_a_file_is_acknowledged(visit, site, check_layout):
    page = without_python(visit, site)
    page.goto(site + DAILY)
    for number in range(1, 6):
        answer_daily(page, number)
        press(page, "Next puzzle" if number < 5 else "See result")
    expect(page.locator("main pre")).to_have_text(f"Euchre daily {DAY} 🟩🟩🟩🟩🟩 5/5")
    expect(page.get_by_text("Your streak will show")).to_be_visible()

    file = {"name": "<b>friday.txt", "mimeType": "", "buffer": RECORD.encode()}
    page.goto(f"{site}#review?new")
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".notice")).to_contain_text("Got <b>friday.txt")
    check_layout(page)
    page.goto(f"{site}#learn")
    expect(page.locator(".notice")).to_have_count(0)  # leaving the screen gave it up


def test_an_iphone_is_warned_and_shown_how_to_carry_progress(visit, site, check_layout):
    page = without_python(visit, site, user_agent=IPHONE)
    page.goto(site + DAILY)
    expect(notes(page)).to_contain_text("seven days")
    notes(page).get_by_role("link", name="Show me how").click()
    expect(page.locator(".carrying li").first).to_contain_text("Tap Export")
    expect(page.locator(".carrying h3")).to_be_in_viewport()
    check_layout(page)
    page.get_by_label("Import").set_input_files({"name": "copy.json.gz", "mimeType": "", "buffer": b""})
    expect(page.get_by_text("Reading copy.json.gz")).to_be_visible()

    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.locator(".carrying li").last).to_contain_text("tap Import")
    press(page, "Nothing to carry", ".notice")
    page.reload()
    expect(page.locator(".carrying")).to_be_visible()
    expect(page.get_by_text("played in the browser before")).to_have_count(0)


@long
def test_following_the_steps_brings_progress_to_the_home_screen(visit, site):
    safari = visit(site + DAILY, PHONE, user_agent=IPHONE)
    answer_daily(safari, 1)
    expect(safari.locator(".result")).to_be_visible()
    notes(safari).get_by_role("link", name="Show me how").click()
    with safari.expect_download() as download:
        press(safari, "Export")

    icon = visit(f"{site}manifest.webmanifest", PHONE, user_agent=IPHONE)
    icon.add_init_script("navigator.standalone = true")
    icon.goto(site)
    icon.locator(".notice").get_by_role("link", name="Show me how").click()
    icon.get_by_label("Import").set_input_files(download.value.path())
    expect(icon.get_by_text("played in the browser before")).to_have_count(0)
    icon.goto(site + DAILY)
    expect(icon.get_by_role("button", name="Puzzle 1, right")).to_be_visible()


@long
def test_the_page_knows_when_its_offline_copy_is_not_whole(visit, site_folder):
    with headless.hosting(site_folder) as address:
        page = visit(address + DAILY, PHONE)
        expect(notes(page)).to_contain_text("now works offline")
    page.reload()
    expect(notes(page)).to_contain_text("This page works offline.")
    page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            await cache.delete((await cache.keys()).find(({ url }) => url.endsWith("xz.js")));
        }"""
    )
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")  # which may well have the file too
    page.reload()
    expect(notes(page)).to_contain_text("The connection may have dropped")
    with headless.hosting(site_folder, port=int(address.rpartition(":")[2].strip("/"))):
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(notes(page)).to_contain_text("This page works offline.")


@long
def test_with_little_storage_the_players_files_come_before_the_offline_copy(visit, site):
    page = visit(f"{site}manifest.webmanifest", PHONE)
    devtools, origin = page.context.new_cdp_session(page), page.evaluate("origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 8_000_000})
    page.goto(site + A_HAND)
    verdict(page)
    expect(notes(page)).to_contain_text("storage may be full")
    page.goto(site + DAILY)
    answer_daily(page, 1)
    expect(page.locator(".result h2")).to_contain_text("Right")
    assert call(page, "stats")["answers"] == 1
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(notes(page)).to_contain_text("now works offline")

    # Chromium is slow to notice a lower quota.
    page.evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
            addEventListener("offlinecopylost", () => (IDBObjectStore.prototype.put = put));
        }"""
    )
    press(page, "Next puzzle")
    answer_daily(page, 2)
    expect(page.locator(".result h2")).to_contain_text("Right")
    assert call(page, "stats")["answers"] == 2
    expect(notes(page)).to_contain_text("not ready for use offline")


# Sets the clock of the page or of a worker, and sets it again at each message.
CLOCK = """const [Real, channel] = [Date, new BroadcastChannel("clock")];
let shift = %d - Real.now();
channel.onmessage = ({ data }) => (shift = data - Real.now());
self.Date = class extends Real {
  constructor(...given) { super(...(given.length ? given : [Real.now() + shift])); }
  static now = () => Real.now() + shift;
};"""


@long
def test_a_page_left_open_past_midnight_turns_the_day_and_the_streak_goes_on(visit, site_folder):
    midnight = datetime.fromisoformat(f"{DAY + timedelta(1)}T00:00-05:00").timestamp() * 1000
    clock = CLOCK % (midnight - 30 * 60_000)

    def finish(day):
        for number, puzzle in enumerate(puzzles_for(day), 1):
            page.locator(f'.bids [data-key="{action_code(puzzle.decision.best.action)}"]').click()
            press(page, "Next puzzle" if number < 5 else "See result")

    with headless.hosting(site_folder, with_prelude(clock)) as address:
        page = visit(f"{address}manifest.webmanifest", PHONE, timezone_id="America/Detroit")
        page.add_init_script(f"{clock} delete Navigator.prototype.serviceWorker;")
        page.goto(f"{address}#daily")
        finish(DAY)
        expect(page.locator(".figure").first).to_have_text("1day in a row")
        while len(page.workers) < 2 or not all(
            worker.evaluate("Boolean(self.onunhandledrejection)") for worker in page.workers
        ):
            page.wait_for_timeout(100)
        page.evaluate("(time) => new BroadcastChannel('clock').postMessage(time)", midnight + 60_000)
        for each in (page, *page.workers):
            while each.evaluate("Date.now()") < midnight:
                page.wait_for_timeout(20)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.get_by_role("button", name="Puzzle 1, open")).to_be_visible()
        finish(DAY + timedelta(1))
        expect(page.locator("main pre")).to_contain_text(f"{DAY + timedelta(1)} 🟩🟩🟩🟩🟩 5/5, streak 2")
