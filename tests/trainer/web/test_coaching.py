"""A review opens with what to work on, in the page and in the file that stands alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.trainer.cli.running import run
from tests.trainer.web.driving import PHONE, RECORD, paste_for_review, press, settle, start_with
from tests.trainer.web.test_type_sizes import too_small
from trainer.practice.play import game

HAND = "dealer: E\nscore: {}\nsouth: JH JD AH KH AS\nupcard: QH\nbids: order\nresult: march\n"
# South wins one game, and misses a loner in the first hand of the next.
MATCH = "players: Ann, Bob, Cy, Di\n" + "---\n".join(HAND.format(score) for score in ("8-0", "0-0"))


def test_a_player_is_chosen_and_a_leak_leads_to_its_hand_and_its_drill(visit, address, check_layout):
    page = visit(f"{address}#review", PHONE, 667)
    paste_for_review(page, RECORD)
    expect(page.locator("main h2").first).to_have_text("What to work on")
    press(page, re.compile("<b>3"))
    expect(page.locator("main h2").first).to_have_text("What to work on: </script><b>3")
    expect(page).to_have_url(re.compile("player=S"))
    check_layout(page)
    page.reload()
    leak = page.locator(".leak:not(.praise)").first
    expect(leak).to_contain_text(re.compile(r"\d\.\d\d points lost\."))
    leak.get_by_role("button", name=re.compile("^Hand 1, round")).first.click()
    expect(page.locator(".replay .verdict h2")).to_contain_text("alone")
    leak.get_by_role("link", name="Drill it").click()
    expect(page.locator(".toolbar h2")).to_contain_text("Question 1 of")


def test_after_play_the_review_opens_on_you(visit, address, progress, monkeypatch):
    state = start_with(monkeypatch, progress, RECORD, tutor=False)
    game.act(progress, state.id, state.step, state.position.legal_actions()[0])
    page = visit(f"{address}#review?game={state.id}", PHONE, 667)
    expect(page.locator("main h2").first).to_have_text("What to work on: South")
    expect(page.locator(".leak").first).to_be_in_viewport()
    expect(page.get_by_label("Player", exact=True)).to_have_value("S")


@pytest.mark.long
def test_the_file_names_each_hands_game_and_drills_with_no_server(visit, tmp_path, check_layout):
    (record := tmp_path / "match.txt").write_text(MATCH)
    screen = run("review", record, "--samples", 96, "--html", tmp_path / "match.html").stdout
    assert "What to work on: Cy" in screen and "Game 2, hand 1, round 1" in screen
    assert not re.search(r"^ *Hand \d", screen, re.MULTILINE)
    page = visit((tmp_path / "match.html").as_uri(), PHONE, 667)
    press(page, "Game 2, hand 1, round 1")
    expect(page.get_by_label("Game", exact=True)).to_have_value("1")
    expect(page.locator(".replay h2", has_text="Game 2, hand 1")).to_be_visible()
    press(page, "Drill it")
    for number in range(1, 6):
        expect(page.locator(".toolbar h2")).to_have_text(f"Puzzle {number} of 5")
        settle(page)
        page.locator(".bid:visible").first.click()
        expect(page.locator(".result .why")).to_be_in_viewport()
        check_layout(page)
        settle(page)
        press(page, "Next puzzle" if number < 5 else "To the review")
    expect(page.locator(".leak").first).to_be_in_viewport()
    assert too_small(page) == []
