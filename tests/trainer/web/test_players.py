"""Scouted players in the browser."""

import pytest
from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, RECORD, paste_for_review, press, verdict

NAME = "Zoë&Jo (N)"


@pytest.mark.long
def test_a_player_is_saved_seated_and_forgotten_and_their_link_still_opens(visit, address, check_layout):
    page = visit(f"{address}#review", PHONE, 667)
    paste_for_review(page, RECORD)
    page.get_by_text("Scout and save a player").click()
    page.get_by_label("Player to scout").select_option("</script><b>3")
    expect(page.get_by_text("too few to tell this player")).to_be_visible()
    page.get_by_label("Name to save under").fill(NAME)
    press(page, "Save player")
    expect(page.get_by_text(f"Saved {NAME}.")).to_be_visible()
    check_layout(page)
    page.get_by_text("How they play").click()
    page.locator('select[aria-label="Player 2"]').select_option(label=NAME)
    with_old_grades = page.locator(".chart").element_handle()
    press(page, "Grade again at this table")
    with_old_grades.wait_for_element_state("hidden")
    expect(page.locator('select[aria-label="Player 2"]').locator("option:checked")).to_have_text(NAME)

    page.goto(f"{address}#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4")
    page.get_by_text("How the others play").click()
    page.get_by_label("Your partner").select_option(label=NAME)
    north = page.get_by_role("group", name="North", exact=True)
    expect(north).to_contain_text(NAME)
    verdict(page)
    link = page.url

    page.goto(f"{address}#play?new")
    expect(page.get_by_label("Your partner").locator("option:checked")).to_have_text(NAME)
    press(page, "Deal")
    expect(north).to_contain_text(NAME)
    check_layout(page)
    game = page.url

    page.goto(f"{address}#review?new")
    press(page, f"Forget {NAME}")
    press(page, "Yes, forget")
    expect(page.get_by_text("Your saved players")).to_have_count(0)
    page.goto(game)
    expect(north).to_contain_text(NAME)
    page.goto(link)
    expect(page.get_by_label("Your partner").locator("option:checked")).to_have_text(f"{NAME} (not saved)")
    verdict(page)
