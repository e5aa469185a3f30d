"""The picture of who has what, in a review, on its page that stands alone, and in Play."""

from playwright.sync_api import expect

from solver.notation import reader
from tests.trainer.web.driving import PHONE, paste_for_review, press, report_page
from tests.trainer.web.test_reading import open_picture
from tests.trainer.web.test_type_sizes import too_small
from trainer.review.grading import review_game
from trainer.review.settings import Settings


def check_review(page):
    """South's view, with the players' names, and nothing of the hands that the record lists."""
    press(page, "Show")
    sheet = open_picture(page)
    expect(sheet).to_contain_text("from </script><b>3’s seat")
    expect(sheet.get_by_role("region", name="Player 4")).to_contain_text("No clubs")
    expect(sheet.locator(".sure")).to_have_count(0)


def test_in_a_review(visit, address, record):
    page = visit(f"{address}#review", PHONE, 667)
    paste_for_review(page, record)
    check_review(page)
    assert too_small(page) == []


def test_on_the_page_that_stands_alone(visit, record, tmp_path):
    (game,) = reader.read(record)
    (tmp_path / "review.html").write_text(report_page(review_game(game, Settings(samples=48))), encoding="utf-8")
    check_review(visit((tmp_path / "review.html").as_uri(), PHONE, 667))


def test_in_play(visit, address):
    page = visit(f"{address}#play?new", PHONE, 667)
    page.locator("main .button.primary").first.click()
    expect(page.locator("button.bid, button.held").first).to_be_visible()
    expect(open_picture(page).locator(".certain")).to_contain_text("unseen")
