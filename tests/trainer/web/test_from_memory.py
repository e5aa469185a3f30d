"""Analyse, for a hand told in part: the question box, the vague cards, what-ifs, and a whole evening."""

import re

import pytest
from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, control, double_tap, paste_for_review, press, settle, tap, verdict
from tests.trainer.web.test_phone import check_in_view
from tests.trainer.web.test_way_back import fail_once, retry

LONER = "hand=JH.JD.AH.KH.QH&up=9H"


def ask(page, line):
    page.get_by_label("Ask in one line").fill(line)
    page.keyboard.press("Enter")
    settle(page)


def test_a_question_is_read_back_and_answered_and_can_be_changed_by_tapping(visit, address, check_layout):
    page = visit(address, PHONE, 667)
    expect(control(page, "Don’t remember")).to_be_in_viewport(ratio=1)
    ask(page, "S3, 9h up, R+1, <b>wibble</b>")
    expect(page.get_by_role("alert")).to_contain_text("not understood")
    ask(page, "S3, 9h up, R+1, green king doubleton, down 6-8")
    verdict(page)
    for _ in range(2):
        expect(page.locator(".reading")).to_contain_text(re.compile("third seat, down 6-8.*taken to be small"))
        expect(page.locator(".felt").get_by_role("img", name="green king doubleton")).to_be_visible()
        page.reload()
    check_layout(page)

    tap(page, "slot 3", "deck AS")
    expect(page.locator(".editor .prompt")).to_have_text("Tap your five cards")
    tap(page, "vague ?")
    expect(page.locator(".reading")).to_contain_text(re.compile("A♠.*a card not known"))
    expect(page.locator(".reading")).not_to_contain_text("doubleton")


def test_a_review_says_back_a_told_hand_and_not_one_written_in_full(visit, address, check_layout):
    page = visit(f"{address}#review?new", PHONE, 667)
    paste_for_review(page, "S3, 9h up, R+1 and a green ace, down 6-8. I ordered and got euchred.")
    expect(page.locator(".reading")).to_contain_text(re.compile("Read as: .*third seat, down 6-8.*You ordered it up"))
    expect(page.locator(".reading")).to_be_in_viewport(ratio=1)
    check_layout(page)
    page.get_by_role("link", name="Review another game").click()
    paste_for_review(page, "seat: 1\nupcard: 9H\nhand: JH JD AH 9S 9C\nmaker: me\ntricks: made")
    expect(page.locator(".reading")).to_have_count(0)


def test_a_draft_fills_the_editor_marks_what_is_unread_and_asks_the_rest(visit, address, check_layout):
    page = visit(address, PHONE, 667)
    ask(
        page,
        "Down 6-8, 10d up.\n\nI have both bowers and the ace, king of clubs and 9 of spades. Dealer <b>scooted</b>.",
    )
    expect(page.locator("mark")).to_contain_text("scooted")
    expect(page.get_by_label("Our score")).to_have_value("6")
    expect(page.locator(".slot[aria-label$=empty]")).to_have_count(1)
    check_layout(page)
    for choice in ("Leave them out", "seat 1", "hand JD, JH, AD, KC, 9S"):
        expect(page.locator(".verdict")).to_have_count(0)
        tap(page, choice)
    verdict(page)
    expect(page.locator(".reading")).to_contain_text(re.compile("first seat, down 6-8.*A♦"))

    ask(page, "S1, JH AH KH 9H, I ordered. Bad call?")
    expect(page.locator(".verdict")).to_have_count(0)
    tap(page, "deck QS", "deck TH")
    verdict(page)
    expect(page.locator(".verdict")).to_contain_text("Order it up alone")
    press(page, "On to your next decision")
    expect(page.locator(".verdict")).not_to_contain_text("Order it up")


@pytest.mark.long
def test_a_hand_from_memory_with_who_took_the_trick_and_a_what_if(visit, address):
    page = visit(f"{address}#analyse?hand=JH.AH.KC.QC&seat=4", PHONE, 667)
    tap(page, "vague xS")
    expect(control(page, "Don’t remember")).to_be_disabled()
    tap(page, "vague ?H", "order", "vague ?")
    verdict(page)
    check_in_view(page, ".prompt", ".dock .pick", ".dock .vague")
    page.set_viewport_size({"width": PHONE, "height": 667})
    tap(page, "deck AC", "vague xC", "vague ?", "QC")
    expect(page.locator(".prompt")).to_have_text("Who took the trick?")
    expect(page.locator(".winner:enabled")).to_have_text(["West", "East"])
    page.reload()
    double_tap(page, control(page, "East"))
    assert page.url.endswith("order.%3F.AC.xC.%3F.QC-E")
    expect(page.locator(".log .move.winner")).to_contain_text("East")

    page.get_by_text("Suppose something").click()
    page.get_by_label("Suppose", exact=True).fill("partner has JH")
    press(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("cannot both be true")
    page.get_by_label("Suppose", exact=True).fill("partner has JD")
    page.get_by_label("Dead cards").fill("AS")
    press(page, "Apply")
    expect(page.locator(".reading")).to_contain_text(re.compile("A♠. is in nobody's hand. Suppose that North"))
    expect(page.locator(".verdict")).to_contain_text(re.compile("[Ss]uppos"))
    for card in ("JD", "AS"):
        expect(page.locator(f'.dock [data-key="deck {card}"]')).to_be_disabled()


@pytest.mark.long
def test_an_evening_carries_the_deal_and_the_score_loses_nothing_and_ends_in_its_review(visit, address, check_layout):
    page = visit(f"{address}#analyse?{LONER}&seat=1", PHONE, 667)
    scores = page.locator(".sheet-row > :last-child")
    tap(page, "Start an evening", "pass", "pass", "order", "Result", "Took all five")
    check_in_view(page, ".prompt", ".dock .button", ".toolbar button:not(.phone-only)")
    page.set_viewport_size({"width": PHONE, "height": 667})
    double_tap(page, control(page, "Next hand"))
    expect(page.get_by_label("Seat")).to_have_value("4")
    expect(page.get_by_label("Our score")).to_have_value("2")
    assert "moves=&" in page.url
    fail_once(page, "evening")
    ask(page, "9S up, JS JC AS KH QD, I picked it up, euchred")
    retry(page)
    expect(scores).to_have_text(["2–0", "2–2"])
    check_layout(page)

    tap(page, "hand 0", "Result", "Made it")
    page.reload()
    expect(scores).to_have_text(["1–0", "1–2"])
    tap(page, "Remove this hand")
    expect(scores).to_have_text(["0–2"])
    tap(page, "Undo")
    expect(scores).to_have_text(["1–0", "1–2"])
    tap(page, "Result", "Euchred")
    page.go_back()
    expect(scores).to_have_text(["1–0", "1–2"])

    press(page, "Review the evening")
    expect(page.locator(".chart")).to_be_visible()
    expect(page.locator(".mistakes li").first).to_contain_text("Pass")
    page.go_back()
    expect(scores).to_have_text(["1–0", "1–2"])


def test_an_evening_outlasts_its_tab_even_after_going_back_and_changing_it(visit, address):
    page = visit(f"{address}#analyse?{LONER}&seat=1&moves=order.X&result=march&evening=new")
    tap(page, "Next hand")
    ask(page, "9S up, JS JC AS KH QD, I picked it up, euchred")
    for _ in range(2):
        page.go_back()
        settle(page)
    tap(page, "Result", "Made it")
    other = visit(address, beside=page)
    expect(other.locator(".past li")).to_contain_text(["1 hand", "2 hands"])
    other.get_by_role("link", name="Carry on").last.click()
    expect(other.locator(".sheet-row > :last-child")).to_have_text(["2–0", "2–2"])
