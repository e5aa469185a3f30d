"""The price of a rule of thumb, in the page."""

from playwright.sync_api import expect

from tests.trainer.web.driving import PHONE, press


def test_a_rule_is_priced_after_a_draft_and_its_link_opens_the_same(visit, address, check_layout):
    page = visit(f"{address}#analyse", PHONE, 667)
    page.get_by_role("link", name="Rules of thumb").click()
    page.get_by_label("Always do this").fill("next")
    page.get_by_label("With these hands").fill("9h up, JH JD AH KH QH")
    press(page, "What does it cost?")
    page.locator("[data-key='seat 1']").click()
    expect(page.get_by_role("alert")).to_contain_text("only in round two")

    page.get_by_label("Always do this").fill("order")
    press(page, "What does it cost?")
    expect(page.locator(".figure strong").first).to_have_text("2.00")
    expect(page.locator(".rule")).to_have_text("Always go alone instead.")
    check_layout(page)
    press(page, "Share this")
    expect(page.get_by_label("Text for a forum post")).to_contain_text("Always order it up?")
    expect(visit(page.url, PHONE, 667).locator(".figure strong").first).to_have_text("2.00")
