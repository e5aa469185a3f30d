"""Using the page as a player does."""

from playwright.sync_api import expect

import solver
from tests.records import egn, egn_deal
from trainer.practice.play import game, stored_game
from trainer.practice.play.settings import Settings, Strength
from trainer.web.pages.report import Report

PHONE = 375

# South passes a sure lone march in the first hand, which any engine must call an error.
RECORD = """\
title: Friday <script>alert(1)</script>
players: <img src=x onerror=alert(1)>, Player 2, </script><b>3, Player 4
dealer: E
score: 0-0
south: JH JD AH KH QH
west: AS KS QS JS TS
north: AC KC QC JC TC
east: AD KD QD TD 9D
upcard: 9H
bids: pass, pass, pass, pass, pass, spades
play: JH TS TC 9D, JS JC TD QH, AS QC QD KH, KS KC KD AH, QS AC AD JD
"""
# The same, but South keeps the nine of spades until the last trick.
RENEGE = RECORD.replace("AH KH QH", "AH KH 9S").replace("AD JD\n", "AD 9S\n").replace("TD QH", "TD JD")
# A comment on a card of the second hand, and a final score that the hands do not add up to.
_deal = egn_deal()
_deal["phases"][1]["playAnnotations"] = {"2": ["Why not trump?"]}
COMMENTED = egn(egn_deal(), _deal, finalScore=[9, 10])


def control(page, name, within="main"):
    return page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str)).first


def press(page, name, within="main"):
    control(page, name, within).click()


def settle(page):
    """Until the last tap has been answered, and the next would count."""
    page.wait_for_function("() => document.querySelector('.shield')?.hidden && !document.querySelector('[aria-busy]')")


def double_tap(page, target):
    """The second tap lands on whatever is at the same spot once the first has been answered."""
    settle(page)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    # The page's timers stand still meanwhile, so that a slow machine cannot make two taps of it.
    page.evaluate(
        """() => {
            window.held = { start: setTimeout, timers: [] };
            window.setTimeout = (...timer) => -held.timers.push(timer);
        }"""
    )
    page.mouse.click(*spot)
    page.wait_for_function("() => !document.querySelector('[aria-busy]')")
    page.mouse.click(*spot)
    page.evaluate("() => { window.setTimeout = held.start; held.timers.forEach((timer) => setTimeout(...timer)); }")
    settle(page)


def verdict(page):
    expect(page.locator(".advice")).to_have_attribute("data-state", "done")
    return page.locator(".verdict h2")


def paste_for_review(page, text):
    page.get_by_label("Or paste it").fill(text)
    press(page, "Review it")
    expect(page.locator(".chart")).to_be_visible()


def start_with(monkeypatch, progress, text, **settings):
    """A game in which every deal is the one in the hand file."""
    deal = solver.parse(text).rewind()
    monkeypatch.setattr(stored_game, "deal", lambda *_: deal)
    return game.start(progress, Settings(Strength.BEGINNER, deal.rules, **settings))


def tap(page, *keys):
    """Each control in turn, by its `data-key`."""
    for key in keys:
        page.locator(f'main [data-key="{key}"]:visible').first.click()
        settle(page)


def report_page(*reviews):
    report = Report()
    for review in reviews:
        report.add(review)
    return report.render()
