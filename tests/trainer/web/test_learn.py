from datetime import date

import pytest
from playwright.sync_api import expect

from puzzles.daily import card_for
from solver.game.actions import action_code
from tests.trainer.practice.test_replay import finished, to_end_of_hand  # noqa: F401
from tests.trainer.web.driving import PHONE, control, press, settle
from tests.trainer.web.test_type_sizes import too_small
from trainer.practice.lessons import COURSE, LESSONS
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength
from trainer.web.pages.club_pages import write_club_pages

DAY = date(2027, 1, 1)


def follow(page, name):
    settle(page)
    page.get_by_role("link", name=name).first.click()


def test_a_lesson_from_the_list_to_its_drill(address, visit, check_layout):
    page = visit(f"{address}#learn", PHONE, 667)
    expect(page.locator(".lessons li")).to_have_count(len(COURSE))
    follow(page, "Start: The bowers")
    deal = page.get_by_label("A worked deal")
    expect(deal.locator(".seat.top .card.small")).to_have_count(0)
    deal.get_by_role("button", name="Answer").click()
    expect(deal).to_contain_text("Best: ")
    deal.get_by_role("button", name="Next").click()
    expect(deal.locator(".seat.top .card.small")).to_have_count(5)
    check_layout(page)
    with page.expect_download() as download:
        press(page, "Handout to print")
    assert download.value.suggested_filename == "euchre-bowers.html"

    follow(page, "Drill it")
    press(page, "Hint")
    expect(page.locator(".banner")).to_contain_text(LESSONS["bowers"].hint)
    press(page, "Pass")
    expect(page.locator(".result")).to_be_visible()
    press(page, "End quiz")
    expect(page.locator("main")).to_contain_text("right of 1. To master it")
    follow(page, "Learn")
    expect(page.locator(".standing")).to_contain_text("of 1")


def test_a_drill_on_reading_hides_the_tricks_and_a_miss_comes_back(address, visit, check_layout):
    page = visit(f"{address}#learn?lesson=count-trumps", PHONE, 667)
    follow(page, "Drill it")

    def miss_or_not(option):
        """Whether the answer was wrong."""
        press(page, "First trick")
        while settle(page) or not control(page, "To the question").count():
            expect(page.locator(".middle .played")).to_have_count(4)
            press(page, "Next trick")
        press(page, "To the question")
        expect(page.locator(".dock")).to_contain_text("How many trumps are still out")
        assert page.locator(".middle .played").count() < 4
        expect(page.locator(".log")).to_have_count(0)
        check_layout(page)
        assert too_small(page) == []
        press(page, option)
        expect(page.locator(".account p").last).to_be_in_viewport(ratio=1)
        expect(page.locator(".log")).to_contain_text("Trick 2")
        return "Not quite" in page.locator(".result").inner_text()

    number = 1
    while not miss_or_not("None"):
        press(page, "Next question")
        number += 1
    page.reload()
    expect(page.locator(".toolbar")).to_contain_text(f"Question {number + 1} of 10")
    press(page, "End drill")
    expect(page.locator("main")).to_contain_text(f"{number - 1} right of {number}. To master it")
    follow(page, "Learn")
    follow(page, "Go over them")
    expect(page.locator(".toolbar")).to_contain_text("Question 1 of 1")
    assert miss_or_not("None")


def test_the_card_play_keeps_its_answer_on_the_server_and_on_a_clubs_page(address, visit, tmp_path):
    club = write_club_pages(tmp_path / "club", DAY, 1)[1]
    for url in (f"{address}#daily?date={DAY}", club.as_uri()):
        page = visit(url, PHONE, 667)
        press(page, "The day's card play")
        page.locator(f"button.held[data-key='{action_code(card_for(DAY).tempting)}']").click()
        expect(page.locator(".result")).to_contain_text("Not the best")
        press(page, "To the bids")
        expect(control(page, "Puzzle 1, open")).to_be_visible()
        page.reload()
        press(page, "The day's card play")
        expect(page.locator(".result")).to_contain_text("Not the best")


@pytest.mark.long
def test_a_hand_is_shown_and_replayed(address, visit, progress, finished):  # noqa: F811
    page = visit(f"{address}#play", PHONE, 667)
    page.get_by_label("Pace").select_option("0")
    expect(page.locator(".seat .card.small")).to_have_count(15)
    expect(page.locator(".banner")).to_contain_text("Kitty")
    follow(page, "Round 1: Pick it up")
    press(page, "Pick it up alone")
    expect(page.locator(".seat .card.small")).to_have_count(0)
    for card in ("9S", "JH", "JD", "AH", "KH", "QH"):
        settle(page)
        page.locator(f"button.held[data-key='{card}']").click()
        if card == "JH":
            page.wait_for_url("**JH**")
            page.reload()
    expect(page.locator(".dock")).to_contain_text("This time you scored 4 points")
    follow(page, "Back to the game")
    expect(control(page, "Deal the next hand")).to_be_visible()
    assert game.current(progress, finished.id) == finished


@pytest.mark.long
def test_a_dealt_hand_replayed_with_the_same_cards_ends_the_same(address, visit, progress):
    state = game.start(progress, Settings(Strength.BEGINNER, tutor=False, seed=1))
    state = to_end_of_hand(progress, state, lambda at: at.legal_actions()[0])
    page = visit(f"{address}#play", PHONE, 667)
    page.get_by_label("Pace").select_option("0")
    settle(page)
    page.locator(".replays a").first.click()
    expect(page.locator(".seat .card.small")).to_have_count(0)
    for at, did in state.position.history():
        if at.turn == game.PLAYER:
            settle(page)
            page.locator(f"main button[data-key='{action_code(did)}']:enabled").click()
    expect(page.locator(".dock")).to_contain_text("The same as in the game")


def test_the_quiz_is_in_the_game_of_the_usual_table(visit, address, check_layout):
    page = visit(f"{address}#quiz", PHONE)
    expect(page.get_by_label("Game")).to_have_value("standard")
    page.evaluate("""localStorage.setItem("euchre.rules", '"british"')""")
    page.reload()
    expect(page.get_by_label("Game")).to_have_value("british")
    press(page, "Start the quiz")
    expect(page.get_by_text("from the British league game")).to_be_visible()
    check_layout(page)
