"""On a phone, upright or sideways, the point of each screen is in view without scrolling."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from puzzles.daily import card_for, puzzles_for
from solver.game.actions import action_code
from tests.trainer.web.driving import PHONE, paste_for_review, press, settle, start_with, tap, verdict
from trainer.practice import clock
from trainer.wording.verdicts import why

SIZES = [(320, 568), (360, 640), (375, 667), (640, 360), (844, 390), (1280, 720)]
WIDE = {".gist": ".verdict h2", ".toolbar button": ".toolbar button:not(.phone-only)"}
# Each of these must be on top at its middle and near both ends, with none of its words cut off.
HIDDEN = """(selectors) => selectors.flatMap((selector) => {
    const all = [...document.querySelectorAll(selector)];
    const isHidden = (element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const isOnTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
        const isCut = element.scrollWidth > element.clientWidth + 1;
        return isCut || ![top + height * 0.2, top + height / 2, top + height * 0.8].every(isOnTop);
    };
    return all.length ? all.filter(isHidden).map((each) => each.outerHTML.slice(0, 150)) : [`no ${selector}`];
})"""


def check_in_view(page, *selectors, scroll_to=None):
    expect(page.locator("#warming")).to_be_hidden()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if scroll_to:
            scroll_to()
        settle(page)
        # A wide screen has the whole verdict beside the table, in place of the banner's line.
        wanted = [WIDE.get(each, each) for each in selectors] if width > 1000 else selectors
        hidden = page.evaluate(HIDDEN, [".stage .held", ".stage .situation", ".stage .name", *wanted])
        assert hidden == [], (width, height)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_analyse_shows_the_hand_the_choices_and_the_verdict(visit, address):
    hand = f"{address}#analyse?hand=KH.QD.JD.TD.QC&up=AS&seat=1&score=3-4"
    page = visit(hand)
    for rest, choices in (("&round=2&rules=canadian", ".bid"), ("&moves=order.X.QC.KS.JH", ".dock .pick")):
        page.goto(hand + rest)
        expect(page.locator(choices).first).to_be_visible()
        verdict(page)
        check_in_view(page, ".prompt", choices, ".gist", ".toolbar button")


def test_daily_shows_every_bid_and_then_the_result(visit, address):
    days = (date(2027, 1, 1) + timedelta(offset) for offset in range(300))
    day = next(day for day in days if len(puzzles_for(day)[0].decision.choices) == 7)
    page = visit(f"{address}#daily?date={day}")
    expect(page.locator(".bid")).to_have_count(7)
    check_in_view(page, ".prompt", ".bid", ".steps button")
    page.locator(".bid").last.click()
    expect(page.locator(".result")).to_be_visible()
    check_in_view(page, ".result h2", ".result .gist", ".result button")


@pytest.mark.parametrize("is_card", [False, True])
def test_the_longest_reason_for_a_miss_is_on_the_first_screen_above_next(visit, address, is_card):
    days = [date(2027, 1, 1) + timedelta(offset) for offset in range(400)]
    puzzles = {day: card_for(day) if is_card else puzzles_for(day)[0] for day in days}
    reasons = {day: why(puzzle.decision.with_played(puzzle.tempting)) for day, puzzle in puzzles.items()}
    day = max(days, key=lambda day: len(reasons[day]))
    page = visit(f"{address}#daily?date={day}{'&card' * is_card}", PHONE, 667)
    expect(page.locator(".felt")).to_be_visible()
    expect(page.locator("#warming")).to_be_hidden()
    tap(page, action_code(puzzles[day].tempting))
    loss = puzzles[day].decision.choice(puzzles[day].tempting).loss
    expect(page.locator(".result .gist")).to_contain_text(re.compile(rf"You chose .+, which cost {loss:.2f} points"))
    assert page.locator(".result .why").inner_text().replace("\ufe0e", "") == reasons[day]
    assert page.evaluate(HIDDEN, [".result .gist", ".result .why", ".result button", ".stage .held .card"]) == []
    reason, onward = (page.locator(f".result {part}").bounding_box() for part in (".why", "button"))
    assert reason["y"] + reason["height"] <= onward["y"]


def test_yesterdays_unfinished_set_is_offered_above_the_table(visit, address):
    yesterday = clock.today() - timedelta(1)
    page = visit(f"{address}#daily?date={yesterday}")
    tap(page, action_code(puzzles_for(yesterday)[0].tempting))
    page.get_by_role("link", name="Daily").click()
    expect(page.locator(".unfinished")).to_be_visible()
    check_in_view(page, ".unfinished a", ".prompt", ".bid")
    page.get_by_role("link", name="Finish yesterday's puzzles").click()
    expect(page.get_by_role("button", name="Puzzle 2, open")).to_be_visible()


def test_play_shows_the_tutor_with_the_choices(visit, address, progress, monkeypatch, record):
    start_with(monkeypatch, progress, record)
    page = visit(f"{address}#play")
    press(page, "Pass")
    expect(page.locator(".tutor")).to_be_visible()
    check_in_view(page, ".prompt", ".bid", ".tutor p", ".tutor button", ".toolbar .button")


def test_a_review_goes_to_the_move_that_is_tapped(visit, address, record):
    page = visit(f"{address}#review")
    paste_for_review(page, record.replace("players: ", "# "))
    check_in_view(page, ".stepper button", ".gist", scroll_to=page.locator(".replay button.move").nth(4).click)
    assert page.evaluate(
        "[...document.querySelectorAll('.move')].every((each) => each.scrollWidth <= each.clientWidth)"
    )
