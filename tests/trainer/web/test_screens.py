"""Each screen, driven through a real task in Chromium."""

import random
import re
import threading
from datetime import date

import pytest
from playwright.sync_api import expect

import solver
from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from solver.game.cards import card_code
from solver.game.game import deal
from tests.packing import egnb
from tests.records import egn
from tests.trainer.web.driving import PHONE, press, start_with, verdict
from trainer.practice import daily, quiz, stats
from trainer.practice.play import game, stored_game


def test_analyse_a_hand_then_change_a_card_the_seat_and_the_score(visit, address, check_layout):
    page = visit(address, PHONE)
    for card in ("jack of hearts", "jack of diamonds", "ace of hearts", "king of hearts", "ace of spades"):
        press(page, card, ".deck")
    press(page, "nine of hearts", ".deck")
    expect(verdict(page)).to_contain_text("alone")
    expect(page.get_by_role("img", name="jack of diamonds, left bower")).to_be_visible()
    check_layout(page)

    press(page, "Up-card: nine of hearts")
    press(page, "jack of clubs", ".deck")
    expect(page.locator(".verdict h2")).to_have_text("Pass")
    page.get_by_label("Seat").select_option("Dealer")
    expect(page.locator(".verdict")).to_contain_text("Pick it up")
    page.get_by_label("Our score").select_option("9")
    expect(page.locator(".verdict")).to_contain_text("% to win")

    before = verdict(page).inner_text()
    assert verdict(visit(page.url)).inner_text() == before


def test_analyse_through_a_trick_with_undo_and_copy_it_out(visit, address):
    url = f"{address}#analyse?hand=JH.JD.9S.KC.QC&up=TH&seat=2"
    page = visit(url, permissions=["clipboard-read", "clipboard-write"])
    press(page, re.compile("^Order it up(?! alone)"))
    expect(page.locator(".prompt")).to_have_text("What did East play?")
    expect(page.locator(".deck").get_by_role("button", name="ten of hearts")).to_be_disabled()
    press(page, "ace of hearts, trump", ".deck")
    expect(page.locator("button.held:enabled")).to_have_count(2)
    press(page, "Undo")
    press(page, "ace of clubs", ".deck")
    press(page, re.compile("queen of clubs"), ".felt")
    press(page, "nine of clubs", ".deck")
    press(page, "ten of hearts, trump", ".deck")
    expect(page.get_by_role("group", name="North", exact=True).get_by_role("img", name="1 trick won")).to_be_visible()
    expect(page.get_by_role("group", name="North", exact=True)).to_contain_text("Dealer")
    expect(page.get_by_role("group", name="South")).to_contain_text("Called")

    page.reload()
    press(page, "Copy as a hand file")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    position = solver.parse(page.evaluate("navigator.clipboard.readText()"))
    assert [card_code(card) for card in position.plays] == ["AC", "QC", "9C", "TH"]


def test_analyse_by_keyboard_alone_and_ask_why(visit, address):
    page = visit(address)
    page.locator(".deck button").first.focus()
    for key in ["Enter", "ArrowRight"] * 4 + ["Enter", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    verdict(page)
    assert "hand=9S.TS.JS.QS.KS&up=KH" in page.url
    page.keyboard.press("1")
    expect(page.locator(".prompt")).to_have_text("What did West bid?")
    page.keyboard.press("u")
    expect(page.locator(".prompt")).to_have_text("What do you bid?")
    verdict(page)
    press(page, "Explain in depth")
    expect(page.get_by_role("columnheader", name="Out of play")).to_be_visible()


def test_review_a_file_try_a_mistake_again_and_save_it(visit, address, record, progress, check_layout):
    page = visit(f"{address}#review", PHONE)
    page.get_by_label("Or paste it").fill("seat: 1\nhand: JS JS 9S AH TD\nupcard: QD")
    press(page, "Review it")
    expect(page.get_by_role("alert")).to_contain_text("line 2: J♠ is in the hand twice")

    page.get_by_label("Choose a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": record.encode()}
    )
    expect(page.get_by_role("heading", name="Friday <script>alert(1)</script>")).to_be_visible()
    check_layout(page)
    page.reload()
    page.get_by_label("Player", exact=True).select_option("S")
    page.locator(".mistakes li", has_text="round 1").get_by_role("button", name="Try it again").click()
    expect(page.locator(".replay .backs")).to_have_count(3)
    expect(page.locator(".replay .verdict")).to_have_count(0)
    press(page, "Order it up alone")
    expect(page.locator(".result")).to_contain_text("Right this time")
    press(page, re.compile("Save .* for my quiz"))
    expect(page.get_by_role("link", name="Practise them")).to_be_visible()
    assert stats.summarize(progress).mistakes >= 1


def test_a_dropped_file_is_reviewed(visit, address, record):
    page = visit(f"{address}#review")
    files = page.evaluate_handle(
        "(text) => { const held = new DataTransfer(); held.items.add(new File([text], 'a.txt')); return held; }", record
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    expect(page.get_by_role("group", name="Chance of winning")).to_be_visible()


def test_a_dropped_binary_file_is_reviewed_and_kept(visit, address):
    page = visit(f"{address}#review")
    files = page.evaluate_handle(
        """(bytes) => {
            const held = new DataTransfer();
            held.items.add(new File([new Uint8Array(bytes)], "a.egnb"));
            return held;
        }""",
        list(egnb(egn(title="Zoë’s night"), is_expanded=True)),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    expect(page.get_by_role("heading", name="Zoë’s night")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Zoë’s night")).to_be_visible()


def test_daily_survives_a_reload_and_ends_with_the_terminals_result(visit, address, progress, check_layout):
    day = date(2027, 1, 1)
    page = visit(f"{address}#daily?date={day}", PHONE, color_scheme="dark")
    for number, puzzle in enumerate(puzzles_for(day), 1):
        action = puzzle.decision.choices[-1 if number == 2 else 0].action
        page.locator(f'.bids [data-key="{action_code(action)}"]').click()
        expect(page.locator(".result h2")).to_contain_text("Not the best" if number == 2 else "Right")
        check_layout(page)
        page.reload() if number == 3 else page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="4 of 5 right")).to_be_visible()
    expect(page.locator("pre")).to_have_text(daily.current(progress, day).result_line())


@pytest.mark.long
def test_a_quiz_survives_reloads_and_shows_in_progress(visit, address, progress, check_layout):
    page = visit(f"{address}#quiz", PHONE)
    page.get_by_label("Decision").select_option("Lead")
    page.get_by_label("Length").select_option("5")
    check_layout(page)
    press(page, "Start the quiz")
    for number in range(1, 6):
        expect(page.locator(".prompt")).to_have_text("Tap a card to play")
        if number == 2:
            table = page.locator(".felt").aria_snapshot()
            page.reload()
            assert page.locator(".felt").aria_snapshot() == table
        page.locator("button.held:enabled").last.click()
        expect(page.locator(".verdict")).to_be_visible()
        if number == 3:
            page.reload()
        press(page, "Next question" if number < 5 else "See result")
    summary = stats.summarize(progress)
    expect(page.locator(".figures")).to_contain_text(f"{summary.right} of 5")

    page.get_by_role("link", name="See your progress").click()
    expect(page.get_by_role("group", name="Rating").get_by_role("img")).to_have_count(1)
    expect(page.locator(".figures")).to_contain_text(str(summary.rating))
    check_layout(page)


def test_progress_leads_to_a_drill_of_the_weakest_theme(visit, address, progress):
    page = visit(f"{address}#progress")
    expect(page.get_by_role("heading", name="No answers yet")).to_be_visible()
    day = date(2027, 1, 1)
    daily.answer(progress, day, 1, puzzles_for(day)[0].tempting)
    page.reload()
    page.get_by_role("link", name="Drill").first.click()
    expect(page.locator(".toolbar h2")).to_contain_text("Question 1 of")
    plan = quiz.current(progress, page.url.partition("id=")[2], draw=False).plan
    assert plan.selection.theme is stats.summarize(progress).weakest[0].theme


def test_play_a_game_to_its_review(visit, address, progress, check_layout, monkeypatch):
    def short_game(_rng, _dealer, score, rules):
        return deal(random.Random(sum(score)), sum(score) % 4, max(score, (2, 2)), rules)

    monkeypatch.setattr(stored_game, "deal", short_game)
    page = visit(f"{address}#play", PHONE)
    page.get_by_label("The other players").select_option("Beginner")
    page.get_by_label("A tutor").uncheck()
    page.get_by_text("House rules").click()
    page.get_by_label("Game to").select_option("5")
    press(page, "Deal")
    page.get_by_label("Pace").select_option("Instant")
    settings = game.latest(progress).settings
    assert (settings.strength, settings.rules.target, settings.tutor) == ("beginner", 5, False)

    page.reload()
    choices = page.locator(".screen:not([aria-busy]) .stage :is(button:enabled:not(.read-table), a[data-next])")
    choices = choices.filter(has_not_text="Replay")
    for _ in range(300):
        if "Review this game" in choices.last.inner_text():
            break
        choices.last.dispatch_event("click")  # a tap would wait to be told from a double tap
    check_layout(page)
    ours, theirs = game.latest(progress).score
    expect(page.get_by_role("heading", name=f"{ours}-{theirs}")).to_be_visible()
    choices.last.click()
    expect(page.locator(".final strong")).to_have_text([str(ours), str(theirs)])


def test_the_tutor_offers_a_rethink_that_survives_a_reload(visit, address, progress, monkeypatch, record):
    start_with(monkeypatch, progress, record)
    page = visit(f"{address}#play")
    press(page, "Pass")
    expect(page.get_by_role("alert")).to_contain_text("Think again")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Think again")
    press(page, "Hint")
    expect(page.locator(".verdict h2")).to_have_text("Order it up alone")
    press(page, re.compile("Order it up alone"))
    expect(page.get_by_role("group", name="North", exact=True)).to_contain_text("Sits out")


def test_the_first_start_says_that_the_engine_is_warming_up(visit, engine, monkeypatch, request):
    compiled = threading.Event()
    monkeypatch.setattr(engine, "warm_up", lambda notify: (notify("Compiling."), compiled.wait(120)))
    page = visit(request.getfixturevalue("address"))
    expect(page.locator("#warming")).to_contain_text("warming up. The very first start")
    expect(page.locator("#warming")).to_be_visible()
    daily = visit(f"{page.url.partition('#')[0]}#daily", PHONE)
    expect(daily.locator("#warming:not([hidden])")).to_have_count(1)
    expect(daily.locator(".bids")).to_be_visible()
    expect(daily.locator("#warming")).to_be_hidden()  # it would cover North
    compiled.set()
    expect(page.locator("#warming")).to_be_hidden()


def test_the_theme_follows_the_system_until_it_is_chosen(visit, address):
    page = visit(address, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.reload()
    expect(page.get_by_role("button", name="Dark theme", pressed=False)).to_be_visible()
    assert page.evaluate(background) != dark
