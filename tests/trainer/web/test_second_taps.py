"""Input that was meant for the last screen does nothing on the next."""

import pytest
from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, control, double_tap, press, settle, start_with
from trainer.practice import stats
from trainer.practice.play import game

DEALER = "#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4"


@pytest.mark.long
def test_a_double_tap_in_analyse_is_one_move_and_undo_stays_put(visit, address):
    page = visit(f"{address}{DEALER}&moves=", PHONE, 667)
    for passes in range(1, 4):
        double_tap(page, page.locator('[data-key="pass"]'))
        assert page.url.count("pass") == passes
    double_tap(page, page.locator('[data-key="order"]'))
    assert page.url.endswith("pass.order")
    double_tap(page, page.locator('[data-key="9S"]'))
    double_tap(page, page.locator('[data-key="deck AS"]'))
    assert page.url.endswith("order.9S.AS")
    double_tap(page, control(page, "Undo"))
    assert page.url.endswith("pass.order")


def test_a_double_tap_neither_overrules_the_tutor_nor_bids_on_an_unseen_hand(
    visit, address, progress, monkeypatch, record
):
    start_with(monkeypatch, progress, record)
    page = visit(f"{address}#play", PHONE, 667)
    double_tap(page, control(page, "Pass"))
    expect(page.get_by_role("alert")).to_contain_text("Think again")
    expect(control(page, "Pass")).to_be_disabled()
    state = game.latest(progress)
    assert state.step == 0

    page.goto("about:blank")
    while state.status != "hand-over":
        move = [state.position.legal_actions()[0]] if state.status == "your-turn" else []
        state = (game.act if move else game.advance)(progress, state.id, state.step, *move)
    page.goto(f"{address}#play")
    double_tap(page, control(page, "Deal the next hand"))
    expect(page.locator(".prompt")).to_have_text("What do you bid?")
    assert (game.latest(progress).step, game.latest(progress).rethink) == (state.step + 1, None)


def test_space_or_a_held_enter_after_next_puzzle_answers_nothing(visit, address, progress):
    page = visit(f"{address}#daily")
    page.locator(".bid").first.focus()
    for number, keys in enumerate([["Space"] * 3, ["Enter"] * 3], 1):
        page.keyboard.press("1")
        expect(control(page, "Next puzzle")).to_be_visible()
        settle(page)
        control(page, "Next puzzle").focus()
        for key in keys:
            page.keyboard.down(key) if key == "Enter" else page.keyboard.press(key)
        page.keyboard.up("Enter")
        settle(page)
        expect(page.locator(".bid").first).to_be_visible()
        assert stats.summarize(progress).answers == number


def test_a_stale_window_is_told_that_the_first_answer_stands(visit, address):
    page = visit(f"{address}#quiz?theme=missed-loner")
    press(page, "Start the quiz")
    expect(page.locator(".bid").first).to_be_visible()
    stale = visit(page.url, beside=page)
    expect(stale.locator(".bid").first).to_be_visible()
    for _ in range(2):
        page.locator(".bid").first.click()
        press(page, "Next question")
    stale.locator(".bid").last.click()
    expect(stale.locator(".result")).to_contain_text("another window")
    expect(stale.get_by_role("heading", name="Question 1 of")).to_be_visible()

    press(page, "End quiz")
    expect(page.get_by_role("heading", name="Quiz over")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Quiz over")).to_be_visible()
