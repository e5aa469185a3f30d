"""The pages that stand alone: `review --html` and `daily --html`."""

import errno
import os
import re
import subprocess
import sys
from datetime import date

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from solver.game.errors import InputError
from tests.trainer.web.driving import RENEGE
from trainer.cli.app import app as cli
from trainer.practice import daily
from trainer.web.pages.club_pages import MAX_DAYS, write_club_pages

DAY = date(2027, 1, 1)


@pytest.fixture
def report(tmp_path, record):
    (source := tmp_path / "game.txt").write_text(record + "---\nupcard: 8H\n", encoding="utf-8")
    result = CliRunner().invoke(cli, ["review", str(source), "--samples", "200", "--html", str(tmp_path / "game.html")])
    assert result.exit_code == 2, result.output  # for the broken second hand
    return (tmp_path / "game.html").as_uri()


@pytest.mark.parametrize("width", [375, 1280])
def test_the_report_steps_through_a_game_and_keeps_names_as_text(visit, report, check_layout, width):
    page = visit(report, width)
    assert page.title() == "Friday <script>alert(1)</script>"
    expect(page.get_by_role("rowheader", name="</script><b>3")).to_be_visible()
    assert page.locator("main img").count() == 0
    expect(page.locator(".problem").first).to_contain_text(re.compile("^game.txt, line 13"))
    expect(page.get_by_role("group", name="Chance of winning").get_by_role("button")).to_have_count(2)
    expect(page.locator(".verdict h2")).to_have_text("Order it up alone")
    check_layout(page)

    for _ in range(7):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".played").get_by_role("img", name="jack of hearts")).to_be_visible()
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".played")).to_have_count(0)
    page.locator(".mistakes li", has_text="round 1").get_by_role("button", name="Try it again").first.click()
    page.get_by_role("button", name="Pass", exact=True).click()
    expect(page.locator(".result")).to_contain_text("Not the best")
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_label("Hand", exact=True).select_option("1")
    expect(page.locator(".replay")).to_contain_text("could not be read")


def test_the_report_gives_its_summary_where_scripts_do_not_run(visit, report):
    page = visit(report, java_script_enabled=False)
    assert re.search(r"</script><b>3: \d\.\d\d\+? points lost in bidding", page.inner_text("main"))


def test_the_report_begins_with_a_renege_and_then_the_readers_notes(visit, tmp_path):
    (source := tmp_path / "game.txt").write_text(f"{RENEGE}Sent from my phone\n", encoding="utf-8")
    CliRunner().invoke(cli, ["review", str(source), "--samples", "16", "--html", str(tmp_path / "game.html")])
    for scripts in (True, False):
        page = visit((tmp_path / "game.html").as_uri(), java_script_enabled=scripts)
        expect(page.locator("main")).to_contain_text(re.compile("line 11.*trick 2.*likely slip.*my phone.*lost", re.S))
        assert str(tmp_path) not in page.content()


def test_a_club_member_plays_a_day(visit, tmp_path, progress, check_layout):
    result = CliRunner().invoke(cli, ["daily", "--html", str(tmp_path / "site"), "--days", "3", "--date", str(DAY)])
    assert result.exit_code == 0, result.output
    page = visit((tmp_path / "site" / "index.html").as_uri(), 375)
    page.clock.set_fixed_time("2027-01-02T12:00:00")
    page.reload()
    page.get_by_role("link", name="Play today's puzzles").click()
    day = date(2027, 1, 2)
    for number, puzzle in enumerate(puzzles_for(day), 1):
        action = puzzle.tempting if number == 4 else puzzle.decision.best.action
        feedback = daily.answer(progress, day, number, action)
        page.locator(f'.bids [data-key="{action_code(action)}"]').click()
        assert page.inner_text(".reason").replace("\ufe0e", "") == feedback.why
        check_layout(page)
        page.reload() if number == 2 else page.keyboard.press("n")
    expect(page.locator("pre")).to_have_text(daily.current(progress, day).result_line())


def test_more_days_can_be_added_but_a_clubs_own_page_is_never_replaced(tmp_path):
    write_club_pages(tmp_path, DAY, 1)
    index, *days = write_club_pages(tmp_path, date(2027, 1, 2), 2)
    assert [path.name for path in days] == ["2027-01-02.html", "2027-01-03.html"]
    assert '["2027-01-01","2027-01-02","2027-01-03"]' in index.read_text(encoding="utf-8")
    index.write_text("Our club")
    with pytest.raises(InputError, match="overwritten"):
        write_club_pages(tmp_path, DAY, 1)
    assert index.read_text() == "Our club"


@pytest.mark.parametrize(("start", "days"), [(DAY, 0), (DAY, MAX_DAYS + 1), (date.max, 2)])
def test_impossible_runs_of_days_are_refused(tmp_path, start, days):
    with pytest.raises(InputError):
        write_club_pages(tmp_path / "site", start, days)
    assert not (tmp_path / "site").exists()


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    (tmp_path / "site").touch()
    with pytest.raises(InputError, match="cannot be written"):
        write_club_pages(tmp_path / "site", DAY, 1)


def test_writing_pages_does_not_load_the_server():
    script = "import sys, trainer.web.pages.report, trainer.web.pages.club_pages; sys.exit('starlette' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_second_tab_does_not_overwrite_a_clubs_day(visit, tmp_path):
    _, path = write_club_pages(tmp_path, DAY, 1)
    page = visit(path.as_uri())
    stale = visit(path.as_uri(), beside=page)
    for _ in range(5):
        page.locator(".bid").first.dispatch_event("click")
        page.locator(".result button").dispatch_event("click")
    result = page.inner_text("pre")
    stale.locator(".bid").last.click()
    expect(stale.locator(".result")).to_contain_text("another window")
    page.reload()
    expect(page.locator("pre")).to_have_text(result)


def test_a_full_disk_leaves_no_page_in_the_way_of_the_next_run(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    command = ["daily", "--html", str(tmp_path), "--days", "1", "--date", str(DAY)]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        result = CliRunner().invoke(cli, command)
    assert (result.exit_code, "No space left" in result.stderr, list(tmp_path.iterdir())) == (1, True, [])
    (tmp_path / "index.html").touch()  # as earlier versions left it
    assert CliRunner().invoke(cli, command).exit_code == 0
