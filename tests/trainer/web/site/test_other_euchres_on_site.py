"""The other euchres are a download of their own. Only with --site is it built."""

import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from solver.game.rules import BRITISH, Rules
from solver.notation.handfile import writer
from tests.trainer.web.driving import PHONE, paste_for_review, press, settle, verdict
from tests.trainer.web.test_other_euchres import NO_TRUMP_HAND, enter_british_hand, enter_no_trump_hand
from tests.trainer.web.test_site import A_HAND, long, released_again
from trainer.bench.signature import signature
from trainer.web import headless
from trainer.web.site import trial

pytestmark = long


@pytest.fixture
def is_on_site():
    return False


def test_they_are_fetched_when_first_used_and_then_work_offline(visit, site_folder):
    asked = []

    class Handler(headless.FileHandler):
        def do_GET(self):
            asked.append(self.path.rpartition("/")[2])
            super().do_GET()

    with headless.hosting(site_folder, Handler) as address:
        page = visit(address + A_HAND, PHONE)
        notes = page.locator(".site-notes")
        verdict(page)
        for tab in ("Learn", "Quiz", "Progress"):
            page.locator(".tabs").get_by_role("link", name=tab).click()
            page.locator("main .panel").first.wait_for()
        expect(notes).to_contain_text("works offline. The joker, no trump and the other euchres need a connection")
    assert "engine.bin" in asked and "variants.bin" not in asked

    page.goto(address + NO_TRUMP_HAND)
    expect(page.locator(".failure")).to_contain_text("These rules need one more download")
    with headless.hosting(site_folder, Handler, int(address.rpartition(":")[2].strip("/"))):
        press(page, "Ask again")
        verdict(page)
        expect(notes).to_contain_text("the other euchres do too")
    assert asked.count("variants.bin") == 1

    page.reload()
    enter_no_trump_hand(page)
    expect(notes).to_contain_text("the other euchres do too")
    page.goto(f"{address}#analyse?rules=british")
    enter_british_hand(page)


def test_a_new_release_brings_them_to_whoever_has_them(visit, site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "site")
    with headless.hosting(folder) as address:
        page = visit(address + NO_TRUMP_HAND, PHONE)
        expect(page.locator(".site-notes")).to_contain_text("the other euchres do too")
        new = released_again(folder, "/* newer */")
        page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
        page.get_by_role("alert").get_by_role("button", name="Update now").wait_for()
    with page.expect_navigation():
        press(page, "Update now", ".notice")
    assert new in page.content()
    verdict(page)


def test_a_review_fetches_them_for_every_worker(visit, site, played_at_random):
    hands = (played_at_random(seed, Rules(notrump=True, call_for_best=True)) for seed in range(99))
    page = visit(f"{site}#review")
    paste_for_review(page, writer.write(next(hand for hand in hands if hand.passers)))
    expect(page.locator(".log")).to_contain_text("Passed")


def test_a_game_fetches_them_and_a_british_hand_is_played_out(visit, site):
    page = visit(f"{site}#play?new", PHONE, is_mobile=True, has_touch=True)
    page.get_by_label("A tutor offers").uncheck()
    page.get_by_text("House rules").click()
    page.get_by_label("British league game").check()
    press(page, "Deal")
    page.get_by_label("Pace").select_option("Instant")
    choices = page.locator(".screen:not([aria-busy]) .stage :is(.bids button, button.held):enabled")
    while choices.first.text_content() != "Deal the next hand":
        choices.first.click()
        settle(page)
    expect(page.locator(".banner")).to_contain_text("Kitty")


def test_their_kernels_answer_as_the_native_ones_do(visit, site):
    page = visit(site + A_HAND)
    for rules in (
        BRITISH,
        Rules(notrump=True, call_for_best=True),
        Rules(cards=32, joker_spades=True, partners_best=True),
    ):
        assert trial.in_worker(page, partial(signature, rules)) == signature(rules)


def test_their_quiz_and_lessons_fetch_their_bank(visit, site):
    page = visit(f"{site}#quiz", PHONE)
    page.get_by_label("Game").select_option("british")
    press(page, "Start the quiz")
    expect(page.get_by_text("from the British league game")).to_be_visible()
    lesson = visit(f"{site}#learn?lesson=joker", PHONE)
    expect(lesson.get_by_text("How often is it right?")).to_be_visible()
