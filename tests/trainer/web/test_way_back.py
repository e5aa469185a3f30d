"""Nothing that the player has entered is lost, to a tap, a reload or a failed request."""

import re

import pytest
from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, RENEGE, control, paste_for_review, press, settle, start_with, verdict
from trainer.practice import stats
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength

PLAYED = "#analyse?hand=KH.QD.JD.TD.QC&up=AD&seat=1&moves=order.X.QC.KS.JH"


def drop(page, name, text="\x89PNG"):
    script = (
        "([text, name]) => { const held = new DataTransfer(); held.items.add(new File([text], name)); return held; }"
    )
    page.locator("main").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(script, [text, name])})


def fail_once(page, route):
    page.route(f"**/api/{route}", lambda request: request.abort(), times=1)


def retry(page):
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(control(page, "Try again")).to_be_in_viewport()
    press(page, "Try again")


@pytest.mark.long
def test_undo_redo_and_back_restore_whatever_dropped_the_moves(visit, address):
    page = visit(address + PLAYED)
    moves = page.locator(".log .move")

    def change_a_card():
        press(page, re.compile("Card 5"))
        press(page, "nine of spades", ".editor .deck")

    for destroy in (
        lambda: press(page, "New hand"),
        lambda: page.get_by_label("Seat").select_option("2"),
        lambda: page.get_by_label("Round").select_option("2"),
        lambda: moves.first.click(),
        change_a_card,
    ):
        expect(moves).to_have_text([re.compile(words) for words in ("Order", "Q♣", "K♠", "J♥")])
        destroy()
        settle(page)
        destroyed = page.url
        if destroy is change_a_card:  # a correction keeps the later moves
            assert destroyed == address + PLAYED.replace("QC", "9S")
        else:
            assert not destroyed.endswith("JH")
        press(page, "Undo")
        expect(page).to_have_url(address + PLAYED)
        press(page, "Redo")
        expect(page).to_have_url(destroyed)
        page.go_back()
    expect(page).to_have_url(address + PLAYED)


def test_a_broken_link_shows_what_it_can_and_spoils_no_later_hand(visit, address):
    page = visit(f"{address}#analyse?hand=KH.QD.JD.TD.QC&up=AD&rules=canadian,jokr&moves=order.X.QC.K")
    expect(page.locator(".notice")).to_contain_text("jokr")
    expect(page.locator(".prompt")).to_have_text("What did West play?")
    press(page, "New hand")
    expect(page).to_have_url(f"{address}#analyse?seat=1&rules=canadian")


def test_a_failed_request_in_analyse_keeps_the_table_and_the_move(visit, address):
    page = visit(address + PLAYED, PHONE, 667)
    verdict(page)
    fail_once(page, "position")
    press(page, "ace of clubs", ".dock")
    expect(page.locator(".felt")).to_be_visible()
    retry(page)
    expect(page.locator(".log .move")).to_have_count(5)


def test_a_failed_request_in_play_is_in_view_and_an_unfinished_game_stays_in_the_list(
    visit, address, progress, monkeypatch, record
):
    start_with(monkeypatch, progress, record, tutor=False)
    page = visit(f"{address}#play", PHONE, 667)
    page.get_by_label("Pace").select_option("Instant")
    fail_once(page, "games/1/advance")
    press(page, "Order it up")
    expect(page.locator(".prompt")).to_have_text("The game is waiting.")
    retry(page)
    expect(page.locator(".prompt")).to_have_text("Tap a card to play")

    page.get_by_role("link", name="New game").click()
    press(page, "Deal")
    expect(page.get_by_role("heading", name="Game 2")).to_be_visible()
    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Resume game 1").click()
    expect(page.locator(".prompt")).to_have_text("Tap a card to play")


def test_a_damaged_game_is_listed_and_a_new_one_starts(visit, address, progress):
    game.start(progress, Settings(Strength.BEGINNER))
    with progress.writing() as db:
        db.execute("UPDATE games SET settings = '{}'")
    page = visit(f"{address}#play")
    expect(page.locator(".past")).to_contain_text("Game 1 is damaged")
    press(page, "Deal")
    expect(page.locator(".felt")).to_be_visible()


@pytest.mark.long
def test_a_review_keeps_its_place_and_its_save_button(visit, address, record, progress):
    page = visit(f"{address}#review", PHONE, 667)
    paste_for_review(page, record)
    page.get_by_label("Player", exact=True).select_option("S")
    fail_once(page, "mistakes")
    press(page, re.compile("^Save"))
    expect(control(page, re.compile("^Save"))).to_be_enabled()
    retry(page)
    expect(page.get_by_role("link", name="Practise them")).to_be_visible()
    assert stats.summarize(progress).mistakes

    for _ in range(4):
        press(page, "Next ›")
    here = page.locator(".replay h3").first
    expect(here).to_contain_text("Round 2")
    for leave in (
        lambda: (drop(page, "photo.png"), press(page, "Close")),
        page.reload,
        lambda: (page.get_by_role("link", name="Explore in Analyse").click(), page.go_back()),
        lambda: [page.get_by_role("link", name=name, exact=True).click() for name in ("Daily", "Review")],
    ):
        leave()
        expect(here).to_contain_text("Round 2: </script><b>3")
        expect(page.locator(".replay .felt")).to_be_in_viewport()
        expect(page.get_by_label("Player", exact=True)).to_have_value("S")

    other = visit(f"{address}#review")
    other.get_by_role("link", name="Friday").click()
    expect(other.locator(".chart")).to_be_visible()


def test_next_error_follows_the_chosen_player_and_gives_nothing_away(visit, address, record):
    page = visit(f"{address}#review")
    paste_for_review(page, record)
    page.get_by_label("Player", exact=True).select_option("S")
    press(page, "Next error")
    expect(page.locator(".replay .banner")).to_contain_text("Round 2: </script><b>3 chose Pass")
    assert not re.search("Missed|Best", page.inner_text(".replay"))
    press(page, "Try it again", ".replay")
    press(page, "Clubs")
    expect(page.locator(".replay .reason")).to_contain_text("calling clubs")


def test_a_dropped_folder_is_reviewed_with_totals_and_a_renege_comes_first(
    visit, address, record, tmp_path, check_layout
):
    (folder := tmp_path / "club" / "march").mkdir(parents=True)
    for path, text in {folder / "a.txt": record, folder.parent / "b.txt": RENEGE, folder / "us.png": "?"}.items():
        path.write_text(text, encoding="utf-8")
    page = visit(f"{address}#review")
    expect(page.locator(".drop")).to_be_visible()
    browser = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": dragged})
    expect(page.get_by_role("heading", name="Points lost over 2 games")).to_be_visible()
    expect(page.locator(".problem")).to_have_text([re.compile("b.txt.*trick 2")])
    expect(page.locator(".problem")).to_be_in_viewport()
    page.get_by_text("How Player 2 leans").click()
    expect(page.locator("details[open] li").last).to_contain_text("engine")
    page.get_by_text("How they play").click()
    page.get_by_role("combobox", name="Player 2").select_option("Timid")
    press(page, "Grade again at this table")
    expect(page.get_by_role("group", name="Player 2")).to_contain_text("Timid")
    page.set_viewport_size({"width": 320, "height": 568})
    check_layout(page)
