"""The other euchres in the page, at a phone's size."""

import re

from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, control, press, settle, tap, verdict
from tests.trainer.web.test_type_sizes import too_small


def prompt(page):
    return page.locator(".dock .prompt")


def enter_british_hand(page):
    """The dealer turns up the joker and names hearts. The dealer's partner takes over, and the player defends alone."""
    tap(page, "deck JH", "deck AH", "deck JD", "deck KH", "deck AS", "deck B")
    expect(prompt(page)).to_have_text("Which suit did East name?")
    expect(page.locator(".felt .band, .felt .trump")).to_have_count(0)
    tap(page, "named H", "order", "take over", "pass")
    expect(prompt(page)).to_have_text("Do you defend alone?")
    expect(verdict(page)).to_have_text("Defend alone")
    tap(page, "defend alone")
    expect(page.locator(".seat.is-out")).to_have_count(2)


def enter_no_trump_hand(page):
    """The player goes alone in no trump, passes the nine, and is given an ace."""
    tap(page, "notrump alone")
    expect(prompt(page)).to_have_text("Tap the card to pass to your partner")
    expect(verdict(page)).to_contain_text("9♣")
    tap(page, "9C", "deck AC")
    expect(page.locator(".held").get_by_role("img", name="ace of clubs")).to_be_visible()
    expect(page.locator(".felt .trump")).to_contain_text("No trump")
    expect(page.locator(".felt .band")).to_have_count(0)


NO_TRUMP_HAND = "#analyse?rules=notrump,call-for-best&round=2&hand=AH.KH.AS.AD.9C&up=9H"


def test_the_british_game_is_one_tick_and_its_hand_survives_undo_and_a_link(visit, address, check_layout):
    page = visit(f"{address}#analyse", PHONE, 667)
    page.get_by_text("House rules").click()
    page.get_by_label("British league game").check()
    page.get_by_text("Joker, no trump").click()
    expect(page.get_by_label("No trump may be called")).to_be_disabled()
    page.get_by_label("Cards in the deck").select_option("32")
    expect(page.locator(".deck .pick")).to_have_count(33)
    page.evaluate("scrollTo(0, 0)")
    assert control(page, "Don’t remember").bounding_box()["y"] + 36 <= page.locator(".tabs").bounding_box()["y"]
    assert too_small(page) == []
    check_layout(page)

    enter_british_hand(page)
    linked = visit(page.url, PHONE, 667)
    expect(linked.get_by_role("group", name="South")).to_contain_text("Defends alone")
    press(linked, "Undo")
    expect(prompt(linked)).to_have_text("Do you defend alone?")
    linked.get_by_label("Canadian loner").uncheck()
    expect(linked).to_have_url(re.compile("rules=(?!.*(british|canadian)).*joker"))


def test_no_trump_marks_nothing_and_passed_cards_change_hands(visit, address):
    page = visit(address + NO_TRUMP_HAND, PHONE, 667)
    enter_no_trump_hand(page)
    settle(page)
    press(page, "Who has what?")
    picture = page.get_by_role("dialog")
    expect(picture).to_contain_text("North has 9♣")
    expect(picture).not_to_contain_text(re.compile("Trumps held|bower"))
