"""The static site in Chromium. The long tests run only with --site."""

import json
import random
import re
import shutil
from contextlib import ExitStack
from datetime import date
from functools import partial

import pytest
from playwright.sync_api import expect

import solver
from puzzles.daily import puzzles_for
from solver.charts.chart import LEAST_DEALS
from solver.game.actions import action_code
from solver.notation.text import decode
from tests.packing import egnb
from tests.records import egn, egn_deal
from tests.trainer.bench.test_bench import SIGNATURE
from tests.trainer.web.driving import PHONE, RECORD, paste_for_review, press, verdict
from tests.trainer.web.on_site import BrowserProgress, call
from trainer.api.calls import CALLS
from trainer.api.context import Context
from trainer.backup import merging, transfer
from trainer.bench.signature import signature
from trainer.practice import daily, stats
from trainer.storage import Progress
from trainer.web import headless
from trainer.web.site import build, trial
from trainer.wording.numbers import signed

DAY = date(2027, 1, 1)
DAILY = f"#daily?date={DAY}"
A_HAND = "#analyse?hand=JS.JC.9S.AH.TD&up=QS&seat=1"
long = pytest.mark.skipif("not config.getoption('--site')", reason="it takes long: give --site")


@pytest.fixture
def is_on_site():
    """These tests open the site for themselves, each visit with storage of its own."""
    return False


def answer_daily(page, number):
    page.locator(f'.bids [data-key="{action_code(puzzles_for(DAY)[number - 1].decision.best.action)}"]').click()


def without_python(visit, site, script="", **options):
    """A first visit on which the large files never come."""
    page = visit(f"{site}manifest.webmanifest", PHONE, **options)
    page.context.route("**/runtime/*.bin", lambda _: None)
    page.add_init_script(script)
    return page


def test_one_visit_then_everything_with_the_host_gone(visit, site_folder, check_layout):
    with headless.hosting(site_folder) as address:
        page = visit(address + DAILY, PHONE, timezone_id="Pacific/Auckland")
        answer_daily(page, 1)
        expect(page.locator(".result h2")).to_contain_text("Right")
        expect(page.locator(".site-notes")).to_contain_text("now works offline")
    page.goto(address + A_HAND)
    page.reload()
    native = solver.analyze(solver.parse("seat: 1\nhand: JS JC 9S AH TD\nupcard: QS"))
    verdict(page)
    expect(page.locator(".verdict")).to_contain_text(signed(native.best.points))
    assert trial.in_worker(page, signature) == SIGNATURE
    for encoding in ("utf-8", "utf-16", "cp1252"):
        assert trial.in_worker(page, partial(decode, "Zoë’s deal".encode(encoding))) == "Zoë’s deal"

    page.locator(".tabs").get_by_role("link", name="Review").click()
    paste_for_review(page, RECORD)
    expect(page.locator(".mistakes li").first).to_contain_text("Blunder")
    page.locator(".tabs").get_by_role("link", name="Play").click()
    press(page, "Deal")
    page.get_by_label("Pace").select_option("Instant")
    page.locator(".screen:not([aria-busy]) .stage :is(.bids button, button.held):enabled").first.wait_for()

    page.locator(".tabs").get_by_role("link", name="Progress").click()
    with page.expect_download() as download:
        press(page, "Export")
    check_layout(page)
    copy = transfer.unpack(download.value.path().read_bytes())
    assert merging.merge(Progress(), copy) == (1, 0, 1, 1, 0, 3, 0, 0, 0)
    assert re.search(r"\+1[23]:00$", copy.answers[0].at)
    assert daily.current(Progress(), DAY).answered[0].is_right

    page.goto(f"{address}#review?new")
    binary = egnb(egn(egn_deal(tricks=[]), title="In binary"), is_expanded=True)
    page.get_by_label("Choose a file").set_input_files({"name": "a.egnb", "mimeType": "", "buffer": binary})
    expect(page.get_by_role("heading", name="In binary")).to_be_visible()


def test_the_daily_puzzles_need_no_python_and_survive_a_reload(visit, site):
    page = without_python(visit, site)
    page.goto(site + DAILY)
    answer_daily(page, 1)
    expect(page.locator(".site-notes")).to_contain_text("has not promised to keep your progress")
    page.reload()
    expect(page.get_by_role("button", name="Puzzle 1, right")).to_be_visible()


@pytest.mark.parametrize(
    ("script", "words"),
    [("WebAssembly.validate = () => false", "has no WebAssembly SIMD"), ("delete WebAssembly", "switched off")],
)
def test_a_browser_that_cannot_run_the_engine_is_told(visit, site, script, words):
    page = without_python(visit, site, script)
    page.goto(site + A_HAND)
    expect(page.locator(".site-notes")).to_contain_text(words)
    expect(page.locator(".failure")).to_contain_text(words)


def test_refused_storage_is_said_and_the_puzzles_still_work(visit, site):
    page = without_python(visit, site, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    page.goto(site + DAILY)
    expect(page.get_by_role("alert")).to_contain_text("does not let the page store anything")
    press(page, "Close", ".notice")
    answer_daily(page, 1)
    expect(page.locator(".result h2")).to_contain_text("Right")


def test_with_storage_full_an_answer_is_not_acknowledged(visit, site):
    page = without_python(visit, site)
    devtools, origin = page.context.new_cdp_session(page), page.evaluate("origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.goto(site + DAILY)
    answer_daily(page, 1)
    expect(page.get_by_role("alert")).to_contain_text("not saved, because the browser's storage is full")
    expect(page.locator(".result")).to_have_count(0)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(page, "Try again")
    expect(page.locator(".result h2")).to_contain_text("Right")


@long
def test_calls_give_the_same_replies_as_on_a_computer(visit, site, engine):
    hand = {"hand": ["JS", "JC", "9S", "AH", "TD"], "upcard": "QS", "score": [6, 8]}
    asked = [
        ("analyze", hand | {"table": "opponents club", "actions": ["order", "X"]}),
        ("analyze", hand | {"hand": ["JS", "JC", "9S", "?", "xD"], "samples": 512}),
        ("explain", hand),
        ("grid", hand | {"vary": "seat", "samples": 256}),
        ("chart", {"upcard": "QH", "seat": 2, "samples": LEAST_DEALS}),
        ("question", {"text": "S3, 9h up, R+1 and a green ace, down 6-8"}),
        ("posts/position", hand),
    ]
    page, context = visit(f"{site}#progress"), Context(Progress(), engine)
    for route, fields in asked:
        native = next(each for each in CALLS if each.route == route).run(context, fields)
        native = native(lambda _: None) | {"done": True} if callable(native) else native
        assert call(page, route, fields) == json.loads(json.dumps(native)), route


@long
def test_an_answer_that_python_could_not_store_is_not_counted(visit, site):
    page = visit(f"{site}#progress")
    quiz = call(page, "quizzes", {})
    answer = [f"quizzes/{quiz['id']}/answer", {"number": 1, "action": quiz["question"]["table"]["legal"][0]["action"]}]
    page.evaluate(
        """() => {
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    with pytest.raises(Exception, match="storage is full"):
        call(page, *answer)
    page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    assert call(page, "stats")["answers"] == 0
    assert call(page, *answer)["answered"] == 1


# Answers one quiz question after another, and tells the test of each once the page would show its result.
_KEEP_ANSWERING = """async (count) => {
  const { call } = await import(new URL("../js/api.js", document.querySelector("script[src]").src));
  let quiz = await call("quizzes", { count });
  for (let question; (question = quiz.question); quiz = await call(`quizzes/${quiz.id}/next`, {})) {
    await call(`quizzes/${quiz.id}/answer`, { number: question.number, action: question.table.legal[0].action });
    window.acknowledge?.(quiz.id, question.number);
  }
}"""


def stored_questions(page):
    (progress := BrowserProgress()).attach(page)
    with progress.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        return {tuple(row) for row in db.execute("SELECT quiz, number FROM questions WHERE answer IS NOT NULL")}


@long
def test_closing_the_tab_at_random_loses_no_acknowledged_answer(visit, site):
    rng, acknowledged = random.Random(0), set()
    keeper = visit(f"{site}manifest.webmanifest")
    keeper.context.expose_function("acknowledge", lambda *question: acknowledged.add(question))
    for _ in range(10):
        page, before = visit(f"{site}#progress", beside=keeper), len(acknowledged)
        page.evaluate(f"() => {{ ({_KEEP_ANSWERING})(1000); }}")
        while len(acknowledged) == before:
            page.wait_for_timeout(20)
        page.wait_for_timeout(rng.uniform(0, 1500))
        page.close()
    stored = stored_questions(visit(f"{site}#progress", beside=keeper))
    assert acknowledged <= stored
    assert len(stored - acknowledged) <= 10  # each tab may have gone between storing an answer and showing it


@long
def test_two_tabs_lose_none_of_each_others_answers(visit, site):
    tabs = [first := visit(f"{site}#progress"), visit(f"{site}#progress", beside=first)]
    for tab in tabs:
        call(tab, "quizzes", {})
    for tab in tabs:
        tab.evaluate(f"() => {{ window.answering = ({_KEEP_ANSWERING})(25); }}")
    for tab in tabs:
        tab.evaluate("() => window.answering")
    assert len(stored_questions(first)) == call(tabs[1], "stats")["answers"] == 50


@long
def test_a_review_uses_several_workers_and_long_work_can_be_cancelled(visit, site):
    page = visit(site + A_HAND)
    verdict(page)
    page.evaluate(
        """() => {
            const post = Worker.prototype.postMessage;
            Object.assign(window, { helpers: new Set(), replies: [] });
            Worker.prototype.postMessage = function (message) {
                if (message.op === "piece") helpers.add(this);
                const hear = ({ data }) => {
                    if (!data.result) return;
                    replies.push(data.result.reply);
                    this.removeEventListener("message", hear); // the worker goes on to answer other calls
                };
                if (message.path === "analyze") this.addEventListener("message", hear);
                post.call(this, message);
            };
        }"""
    )
    page.locator(".tabs").get_by_role("link", name="Review").click()
    page.get_by_label("Choose a file").set_input_files("examples/game.txt")
    page.wait_for_function("() => helpers.size > 1 && document.querySelector('progress')?.value > 0")
    page.get_by_role("link", name="Cancel").click()
    # There are more of these than workers, so most must have ended before the last can start.
    page.evaluate(
        """async () => {
            const { follow } = await import(new URL("../js/api.js", document.querySelector("script[src]").src));
            const question = { hand: ["JS", "JC", "9S", "AH", "TD"], upcard: "QS", samples: 200000 };
            for (const stop of Array.from({ length: 8 }, () => new AbortController()))
                await follow("analyze", question, stop.signal, () => stop.abort()).catch(() => {});
        }"""
    )
    replies = page.evaluate("replies")
    assert len(replies) >= 5
    assert not any(replies)
    page.goto(site + A_HAND.replace("QS", "QD"))
    verdict(page)


def released_again(folder, change):
    """Writes another release over the one in `folder`, and gives its name."""
    (old,) = folder.glob("release-*")
    files = {path.relative_to(old).as_posix(): path.read_bytes() for path in old.rglob("*") if path.is_file()}
    files["css/base.css"] += change.encode()
    shutil.rmtree(old)
    for name, content in build.assemble(files | build.templates()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return next(folder.glob("release-*")).name


@long
def test_a_release_replaces_the_cache_whole_and_keeps_the_progress(visit, site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "site")
    old = next(folder.glob("release-*")).name
    check_for_update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 50));
        return (await caches.keys()).map((name) => name.split(" ").pop());
    }"""
    with ExitStack() as host:
        page = visit(host.enter_context(headless.hosting(folder)) + DAILY)
        answer_daily(page, 1)
        trial.wait_until_kept(page)

        half = released_again(folder, "/* half uploaded */")
        (folder / half / "js" / "main.js").rename(tmp_path / "main.js")
        assert page.evaluate(check_for_update) == [old]

        (tmp_path / "main.js").rename(folder / half / "js" / "main.js")
        new = released_again(folder, "/* whole */")
        page.evaluate(check_for_update)
        assert old in page.content()
        other = visit(page.url, beside=page)
        with page.expect_navigation():
            press(page, "Update now", ".notice")
        expect(other.locator(f"script[type=module][src^={new}]")).to_have_count(1)
        host.close()
        page.reload()
        assert new in page.content()
        assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]
        expect(page.get_by_role("button", name="Puzzle 1, right")).to_be_visible()


@long
def test_it_can_be_installed(browser, site, tmp_path):
    with browser.browser_type.launch_persistent_context(tmp_path, **headless.options(headless.find_chromium())) as tabs:
        page = tabs.new_page()
        page.goto(site)
        assert tabs.new_cdp_session(page).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


@long
def test_answers_given_before_python_are_stored_as_any_others(visit, site):
    page = without_python(visit, site)
    page.goto(site + DAILY)
    for number in range(1, 5):
        answer_daily(page, number)
        press(page, "Next puzzle")
    page.context.unroute_all(behavior="ignoreErrors")
    page.reload()
    answer_daily(page, 5)
    press(page, "See result")
    expect(page.get_by_role("heading", name="5 of 5 right")).to_be_visible()
    expect(page.get_by_text("your longest streak")).to_be_visible()
    for number, puzzle in enumerate(puzzles_for(DAY), 1):
        daily.answer(Progress(), DAY, number, puzzle.decision.best.action)
    assert call(page, "stats")["rating"] == stats.summarize(Progress()).rating


def test_the_kernels_use_webassemblys_own_vector_instructions(site_folder, engine):
    shuffle, bitmask, multiply_add = b"\xfd\x0d", b"\xfd\x64", b"\xfd\xba\x01"
    kernels = {name.split(".")[2].split("-")[0]: code for name, code in engine.kernels_for_browser().items()}
    assert kernels["sampling"].count(multiply_add) >= 16  # one for each register of the second layer
    assert kernels["double_dummy"].count(shuffle) >= 12  # three for each hand
    assert kernels["double_dummy"].count(bitmask) >= 12
