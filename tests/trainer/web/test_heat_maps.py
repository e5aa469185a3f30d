"""The what-if grids and the bidding charts, in the page."""

import re
from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect

from tests.trainer.web.conftest import Hasty
from tests.trainer.web.driving import PHONE, control, press, verdict


def pages_of(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.fixture
def quick_charts(monkeypatch, engine):
    """First seat's chart stands for every turn of its round."""
    made = cache(lambda spot: engine.chart(spot, 2048, threads=1))
    monkeypatch.setattr(Hasty, "chart", lambda _, spot, *__, **___: made(replace(spot, seat=1)), raising=False)


def test_a_grid_is_a_heat_map_whose_squares_open(visit, address, check_layout):
    page = visit(f"{address}#analyse?hand=JH.JD.AH.KH.QH&up=9H&seat=1", PHONE, 667)
    verdict(page)
    press(page, "Up-card", ".grids")
    expect(page.locator(".grids")).to_have_attribute("data-state", "done")
    expect(page.locator(".grids .tile")).to_have_count(24 - 5)
    check_layout(page)
    press(page, re.compile("up-card clubs, rank J: Pass"))
    page.get_by_role("link", name="Open", exact=True).click()
    expect(page.get_by_role("button", name="Up-card: jack of clubs")).to_be_visible()
    expect(verdict(page)).to_have_text("Pass")

    press(page, re.compile("^Order it up(?! alone)"))
    press(page, "Seat", ".grids")
    expect(page.locator(".grids .note")).to_contain_text("once trump is made")


@pytest.mark.usefixtures("quick_charts")
def test_all_eight_turns_are_charted_and_print_on_three_sides(visit, address, check_layout):
    page = visit(f"{address}#analyse?up=QH&seat=2", PHONE, 667)
    page.get_by_role("link", name="Bidding charts").click()
    expect(page.get_by_text("All eight turns are ready.")).to_be_visible()
    expect(page.locator(".turn h2")).to_have_text("Second seat, round 1")
    press(page, re.compile("Dealer, round 2"))
    page.locator(".turn .tile").first.click()
    expect(page.locator(".turn .picked")).to_contain_text(re.compile("in next.*(beats|too close)"))
    expect(page.locator(".turn").get_by_role("columnheader", name="green ace")).to_be_visible()
    expect(control(page, "Print all eight")).to_be_enabled()
    check_layout(page)
    assert max(pages_of(page.pdf(format=paper)) for paper in ("A4", "Letter")) <= 3
    expect(page.locator(".for-print section")).to_have_count(8)
