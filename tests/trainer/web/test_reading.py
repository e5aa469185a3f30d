"""The picture of who has what, and questions of odds in the box."""

from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, press, settle, verdict

PLAYED = "hand=AS.KC.9S.AH.TD&up=9H&seat=1&moves=pass.pass.pass.order.X.AS.TS.QS.9H.JH.AH.TH.9C.AD"
BOX = "Ask in one line, or paste a post"


def open_picture(page):
    settle(page)
    press(page, "Who has what?")
    expect(page.locator(".odds-felt")).to_be_visible()
    return page.get_by_role("dialog")


def ask(page, text):
    settle(page)
    page.get_by_label(BOX).fill(text)
    press(page, "Ask")


def test_the_picture_is_one_tap_away_and_fits_a_phone(visit, address, check_layout):
    page = visit(f"{address}#analyse?{PLAYED}", PHONE, 667)
    verdict(page)
    sheet = open_picture(page)
    box = page.locator(".odds-felt").bounding_box()
    assert box["x"] >= 0
    assert box["x"] + box["width"] <= PHONE
    assert box["y"] + box["height"] <= 667
    check_layout(page)
    north = sheet.get_by_role("region", name="North")
    expect(north).to_contain_text("jack of diamonds, left bower: impossible")
    expect(north).to_contain_text("0 trumps: certain")
    expect(sheet.locator(".certain")).to_contain_text("North has no trumps, having failed to follow.")
    expect(sheet.locator(".likely")).to_contain_text("East picked up the nine")
    before = page.url
    page.keyboard.press("3")  # the ten of diamonds, behind the picture
    page.keyboard.press("Escape")
    expect(sheet).to_have_count(0)
    assert page.url == before


def test_in_round_two_the_player_chooses_the_suit(visit, address):
    page = visit(f"{address}#analyse?hand=AS.KC.9S.AH.TD&up=JH&seat=1&round=2", PHONE, 667)
    sheet = open_picture(page)
    expect(sheet.locator(".certain")).to_contain_text("Five trumps are unseen: J♦")
    press(page, "Clubs", "dialog")
    expect(sheet.locator(".certain")).to_contain_text("Six trumps are unseen: J♣")


def test_the_box_answers_odds_of_no_hand_of_one_typed_and_of_the_one_on_the_table(visit, address, check_layout):
    page = visit(f"{address}#analyse", PHONE, 667)
    answer = page.locator(".odds-answer")
    ask(page, "how often am I dealt both bowers?")
    expect(answer).to_contain_text("3.3%, or 1 in 30")
    # The table is turned, so that the player sits South.
    ask(page, "I am North, West deals, JH AH KS QC 9D, 9h up. What are the odds East has the left?")
    expect(answer).to_contain_text("West (left) has the left (J♦\ufe0e): 28%.")
    verdict(page)
    ask(page, "who has KH?")
    expect(answer.locator("tbody tr")).to_have_count(4)
    check_layout(page)
    ask(page, "does partner have the left if dealer has KH?")
    expect(answer).to_contain_text("29%")
    settle(page)
    press(page, "Undo")
    expect(answer).to_have_count(0)
