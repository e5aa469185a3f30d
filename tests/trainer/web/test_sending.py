"""Links, forum text, and progress in a file, as a player uses them."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from tests.trainer.web.driving import COMMENTED, PHONE, control, paste_for_review, press, verdict
from trainer.backup import transfer
from trainer.practice import daily, stats
from trainer.storage import Progress

DAY = date(2027, 1, 1)
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(page, what):
    press(page, f"Copy the {what}")
    expect(control(page, f"Copy the {what}")).to_have_count(0)
    return page.evaluate("navigator.clipboard.readText()")


def test_a_position_a_puzzle_and_a_game_are_sent_as_links(visit, address, record, check_layout):
    page = visit(f"{address}#analyse?hand=JH.JD.AH.KH.AS&up=9H&seat=1", PHONE, **CLIPBOARD)
    best = verdict(page).inner_text()
    press(page, "Share with the verdict")
    assert f"{best}: +" in copied(page, "text")
    check_layout(page)
    friend = visit(copied(page, "link"), PHONE)
    expect(verdict(friend)).to_have_text(best)

    page.goto(f"{address}#daily?date={DAY}")
    right = f'.bids [data-key="{action_code(puzzles_for(DAY)[0].decision.best.action)}"]'
    page.locator(right).click()
    figures = page.locator(".verdict").inner_text()
    press(page, "Share this puzzle")
    friend.goto(copied(page, "link"))
    expect(friend.get_by_text("A puzzle from a link")).to_be_visible()
    expect(friend.locator(".verdict")).to_have_count(0)
    friend.locator(right).click()
    assert friend.locator(".verdict").inner_text() == figures

    page.goto(f"{address}#review")
    paste_for_review(page, record)
    press(page, "Share this game")
    friend.goto(link := copied(page, "link"))
    expect(friend).to_have_url(re.compile("#review"))
    expect(friend.locator(".mistakes")).to_have_text(page.locator(".mistakes").text_content())
    friend.goto(link[:-9])
    expect(friend.get_by_role("alert")).to_contain_text("cut short")


@pytest.mark.long
def test_a_games_link_opens_where_the_sender_was(visit, address):
    page = visit(f"{address}#review", PHONE, **CLIPBOARD)
    paste_for_review(page, COMMENTED)
    page.get_by_label("Player", exact=True).select_option("W")
    page.get_by_label("Hand", exact=True).select_option("1")
    press(page, "Share this game")
    expect(control(page, "Copy the link")).to_be_visible()
    for _ in range(7):
        press(page, "Next ›")
    expect(control(page, "Copy the link")).to_have_count(0)  # it led to the step before
    page.get_by_label("At the bottom").select_option("E")
    expect(page.get_by_text("From the record: Why not trump?")).to_be_visible()
    press(page, "Share this game")

    friend = visit(copied(page, "link"), PHONE)
    expect(friend.locator(".replay .felt")).to_be_in_viewport()
    expect(friend.locator(".replay")).to_have_text(page.locator(".replay").text_content())
    for label, value in {"Player": "W", "Hand": "1", "At the bottom": "E"}.items():
        expect(friend.get_by_label(label, exact=True)).to_have_value(value)
    expect(friend.locator(".problem")).to_contain_text("gives the final score as 9-10")


@pytest.mark.long
def test_files_of_one_name_are_reviewed_and_the_review_is_named_and_deleted(visit, address, record, check_layout):
    page = visit(f"{address}#review", PHONE)
    texts = ["upcard: 8H", record, record.replace("0-0", "1-1")]
    files = [{"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()} for text in texts]
    page.get_by_label("Choose a file").set_input_files(files)
    expect(page.get_by_text("Points lost over 2 games")).to_be_visible()
    expect(page.locator(".problem")).to_contain_text("game.txt, line 1")
    page.get_by_role("link", name="Review another game").click()
    press(page, re.compile("^Rename"))
    page.get_by_label("Name of the review").fill("<b>League</b>")
    check_layout(page)
    press(page, "Save")
    expect(page.get_by_role("link", name="<b>League</b>")).to_be_visible()
    page.reload()
    press(page, "Delete <b>League</b>")
    press(page, "Yes, delete")
    expect(page.locator(".past")).to_have_count(0)
    page.reload()
    paste_for_review(page, record)
    page.get_by_role("link", name="Review another game").click()
    expect(page.locator(".past li")).to_have_count(1)


def test_progress_is_imported_and_saved_as_a_spreadsheet(visit, address, progress, tmp_path, check_layout):
    elsewhere = Progress(tmp_path / "elsewhere")
    daily.answer(elsewhere, DAY, 1, puzzles_for(DAY)[0].tempting)
    page = visit(f"{address}#progress", PHONE)
    for content, words in [
        (b"hello", "not a whole export"),
        (transfer.pack(transfer.take_copy(elsewhere)), "1 answer"),
    ]:
        page.get_by_label("Import").set_input_files({"name": "mine", "mimeType": "text/plain", "buffer": content})
        expect(page.locator("main [role=status]:not(:empty)")).to_contain_text(words)
    check_layout(page)
    with page.expect_download() as download:
        press(page, "Download every answer (CSV)")
    assert download.value.path().read_text() == stats.export_csv(elsewhere) == stats.export_csv(progress)
