"""Links, forum text, and progress in a file, as a player uses them."""

import re
from datetime import date

from playwright.sync_api import expect

from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from tests.trainer.web.driving import PHONE, control, paste_for_review, press, verdict
from trainer.progress import Progress
from trainer.training import daily, stats, transfer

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


def test_progress_is_imported_and_saved_as_a_spreadsheet(visit, address, progress, tmp_path, check_layout):
    elsewhere = Progress(tmp_path / "elsewhere")
    daily.answer(elsewhere, DAY, 1, puzzles_for(DAY)[0].tempting)
    page = visit(f"{address}#progress", PHONE)
    for content, words in [
        (b"hello", "not a whole export"),
        (transfer.pack(transfer.take_copy(elsewhere)), "1 answer"),
    ]:
        page.get_by_label("Import").set_input_files({"name": "mine", "mimeType": "text/plain", "buffer": content})
        expect(page.locator("main [role=status]")).to_contain_text(words)
    check_layout(page)
    with page.expect_download() as download:
        press(page, "Download every answer (CSV)")
    assert download.value.path().read_text() == stats.export_csv(elsewhere) == stats.export_csv(progress)
