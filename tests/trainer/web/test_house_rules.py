"""The house rules and the others' styles, chosen and played in the page."""

import re

import pytest
from playwright.sync_api import expect

import solver
from solver.notation.house_rules import HOUSE_RULES, PRESETS
from tests.trainer.web.driving import PHONE, control, paste_for_review, press, settle, start_with, verdict
from trainer.practice.play import game

# South has a farmer's hand, and both bowers and the ace of hearts lie in the kitty.
FARMER = """\
rules: go-under, farmer, defend-alone
dealer: E
score: 0-0
north: AC KC QC JC AD
east: KD QD TH AS KS
south: 9S TS 9C TC 9D
west: QS JS QH KH TD
upcard: 9H
"""


@pytest.mark.long
def test_going_under_is_entered_linked_to_and_graded(visit, address):
    page = visit(f"{address}#analyse?hand=9S.TS.9C.TC.AD&up=QH", PHONE, 667)
    page.get_by_text("House rules").click()
    expect(page.get_by_role("group", name="House rules").locator("input, select")).to_have_count(
        len(HOUSE_RULES) + len(PRESETS)
    )
    page.get_by_label("Going under").check()
    expect(page.locator(".verdict .choice", has_text="Go under")).to_have_count(4)
    press(page, re.compile("^Go under"))
    for card in ("nine of spades", "ten of spades", "nine of clubs"):
        press(page, card, ".dock")
    press(page, "Go under")
    expect(page.locator(".prompt")).to_have_text("Tap the three cards that you took")
    expect(control(page, "ace of diamonds", ".dock")).to_be_disabled()
    for card in ("jack of hearts", "jack of diamonds", "ace of hearts"):
        press(page, re.compile(card), ".dock")
    expect(page.locator(".prompt")).to_have_text("What do you bid?")

    linked = visit(page.url)
    expect(verdict(linked)).to_be_visible()
    expect(linked.locator(".held").get_by_role("img", name="jack of diamonds, left bower")).to_be_visible()
    expect(linked.get_by_role("group", name="South")).to_contain_text("Went under")
    press(linked, "Undo")
    expect(control(linked, re.compile("^Go under"))).to_be_visible()


def test_a_lone_defender_leaves_two_seats_out_and_a_point_race_shows_totals(visit, address):
    rules = "rules=defend-alone,point-race&score=3-4"
    page = visit(f"{address}#analyse?hand=JH.JD.AH.KH.AS&up=9H&seat=2&{rules}&moves=order+alone")
    expect(page.locator(".prompt")).to_have_text("Do you defend alone?")
    expect(verdict(page)).to_have_text("Defend alone")
    expect(page.locator(".verdict .choice").first).to_contain_text("final total")
    press(page, re.compile("^Defend alone"))
    expect(page.locator(".seat.is-out")).to_have_count(2)
    press(page, re.compile("ten of hearts"), ".dock")
    press(page, re.compile("jack of hearts"), ".felt")
    expect(page.get_by_role("group", name="South").get_by_role("img", name="1 trick won")).to_be_visible()


def test_a_redeal_and_a_swap_are_played_and_tutored(visit, address, progress, monkeypatch):
    start_with(monkeypatch, progress, FARMER)
    page = visit(f"{address}#play", PHONE, 667)
    press(page, "Order it up alone")
    expect(page.get_by_role("alert")).to_contain_text("Think again")
    press(page, "Hint")
    expect(page.locator(".tutor")).to_contain_text("Hint")
    expect(page.locator(".tutor button")).to_have_text("Order it up alone anyway")
    press(page, re.compile("redeal", re.IGNORECASE))
    press(page, "Deal the next hand")
    press(page, re.compile("^Go under"))
    for card in ("nine of spades", "ten of spades", "nine of clubs"):
        press(page, card, ".dock")
    press(page, "Go under")
    settle(page)
    if page.locator(".tutor").count():
        press(page, re.compile("^Go under with .+ anyway$"))
    expect(page.locator(".held").get_by_role("img", name="jack of hearts")).to_be_visible()
    assert solver.parse(game.hand_file(progress, 1)).went_under == game.PLAYER


def test_a_missed_swap_is_reviewed_tried_again_and_quizzed(visit, address):
    page = visit(f"{address}#review")
    paste_for_review(page, FARMER + "bids: order alone\n")
    press(page, "Try it again")
    press(page, re.compile("^Go under"))
    for card in ("nine of spades", "ten of spades", "nine of clubs"):
        press(page, card, ".dock")
    press(page, "Go under")
    expect(page.locator(".choice.is-played")).to_contain_text("Go under")
    press(page, re.compile("^Save"))
    page.get_by_role("link", name="Practise them").click()
    press(page, "Start the quiz")
    expect(page.get_by_role("heading", name="Question 1 of 1")).to_be_visible()
    press(page, re.compile("redeal", re.IGNORECASE))
    expect(page.locator(".choice.is-played")).to_contain_text(re.compile("redeal", re.IGNORECASE))


@pytest.mark.long
def test_my_usual_table_is_kept_for_new_tabs_and_games_but_not_put_on_a_link(visit, address, progress):
    link = f"{address}#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4"
    page = visit(link)
    page.get_by_text("How the others play").click()
    page.get_by_label("Your partner").select_option("Timid")
    expect(page.get_by_role("group", name="North", exact=True)).to_contain_text("Timid")
    expect(page.locator(".verdict")).to_contain_text("of strong players")
    press(page, "Make this my usual table")

    expect(visit(address, beside=page)).to_have_url(re.compile(r"table=partner\+timid"))
    expect(visit(link, beside=page).get_by_label("Your partner")).to_have_value("expert")
    page.get_by_role("link", name="Play").click()
    press(page, "Deal")
    expect(page.get_by_role("group", name="North", exact=True)).to_contain_text("Timid")
    assert game.latest(progress).position.styles[0] == "timid"
