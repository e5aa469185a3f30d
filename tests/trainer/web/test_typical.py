import re

from playwright.sync_api import expect


def test_the_typical_deal_marks_the_trick_that_its_sentence_names_in_both_lines(visit, address):
    page = visit(f"{address}#analyse?hand=JD.AD.KD.9D.AH&up=QD&seat=1&moves=order.X")
    page.get_by_role("button", name="Explain in depth").click()
    sentence = page.get_by_text("The lines part at trick")
    expect(sentence).to_be_visible(timeout=60_000)
    trick = re.match(r"The lines part at trick (\d)", sentence.inner_text())[1]
    expect(page.locator(".log .parting > span:first-child")).to_have_text([f"Trick {trick}"] * 2)
