"""`euchre serve` as it is left running overnight, and as a phone reaches it."""

import socket
import sys
import time
from datetime import timedelta

import httpx
import pytest
import segno
from playwright.sync_api import expect
from typer.testing import CliRunner

from puzzles.daily import puzzles_for
from tests.trainer.web.driving import PHONE
from trainer.cli.app import app as cli
from trainer.practice import clock, daily
from trainer.web.server import server
from trainer.web.server.listener import listen

ELSEWHERE = "127.0.0.2"


@pytest.fixture
def set_zone(monkeypatch):
    """Moves this process to another time zone, which changes the date with no clock faked."""
    if sys.platform == "win32":
        pytest.skip("needs time.tzset")

    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()
        return clock.today()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


def finish(progress, day):
    for number, puzzle in enumerate(puzzles_for(day), 1):
        daily.answer(progress, day, number, puzzle.decision.best.action)


def test_a_page_left_open_turns_to_the_new_day_and_the_streak_goes_on(visit, address, progress, set_zone):
    # Two zones a whole day apart, in which it is about noon, so that no real midnight falls within the test.
    hours_west = time.gmtime().tm_hour - 12
    hours_west += 24 * (hours_west < 0)
    if hours_west == 0:
        hours_west = 1
    first = set_zone(f"AAA{hours_west}")
    finish(progress, first)
    page = visit(f"{address}#daily", PHONE)
    expect(page.locator(".figure").first).to_have_text("1day in a row")
    card = visit(f"{address}#daily?card", PHONE)
    expect(card.locator(".toolbar h2")).to_contain_text(f" {first.day} ·")

    assert set_zone(f"BBB{hours_west - 24}") == first + timedelta(1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    card.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(card.locator(".toolbar h2")).to_contain_text(f" {(first + timedelta(1)).day} ·")
    expect(page.get_by_role("button", name="Puzzle 1, open")).to_be_visible()
    expect(page.get_by_label("Another day")).to_have_value(str(first + timedelta(1)))
    page.locator(".bid").first.click()
    expect(page.locator(".result")).to_be_visible()
    assert len(daily.current(progress, first + timedelta(1)).answered) == 1


@pytest.fixture
def beyond_loopback(monkeypatch):
    """Takes a second loopback address for one that other machines can reach."""
    try:
        socket.create_server((ELSEWHERE, 0)).close()
    except OSError:
        pytest.skip(f"this computer has no {ELSEWHERE}")
    monkeypatch.setattr(server, "is_private", lambda bound: bound != ELSEWHERE)


def test_a_phone_stays_in_across_restarts_until_the_token_is_renewed(visit, progress, beyond_loopback, monkeypatch):
    first = server.Server(listen(ELSEWHERE, 0), ELSEWHERE, progress)
    home = f"http://{ELSEWHERE}:{first.port}/"
    with first.in_background():
        assert httpx.get(f"{home}api/stats", trust_env=False).status_code == 401
        page = visit(first.addresses[0], PHONE)
        expect(page.locator(".deck")).to_be_visible()
        assert "token" not in page.url
        (cookie,) = page.context.cookies()
        assert cookie["expires"] > time.time() + 300 * 24 * 3600

    def restart():
        return server.Server(listen(ELSEWHERE, first.port), ELSEWHERE, progress).in_background()

    with restart():
        page.goto(f"{home}#daily")
        expect(page.locator(".felt")).to_be_visible()

    with monkeypatch.context() as patch:
        patch.setattr(server.Server, "run", lambda self, _: self._socket.close())
        options = ["--host", ELSEWHERE, "--port", str(first.port), "--no-browser", "--new-token"]
        printed = CliRunner().invoke(cli, ["serve", *options]).stdout
    renewed = printed.split()[5]
    with restart():
        assert page.reload().status == 401
        page.goto(renewed)
        expect(page.locator(".deck")).to_be_visible()

    # The code on the screen is that address's, two rows of squares to a line, with the blocks as the light ones.
    lines = [line for line in printed.splitlines() if "█" in line]
    rows = [[mark not in light for mark in line[2:-2]] for line in lines for light in ("█▀", "█▄")]
    squares = [list(map(bool, row)) for row in segno.make_qr(renewed, error="l").matrix]
    assert rows[2 : 2 + len(squares)] == squares
