"""No words are drawn smaller than 11 px, on any screen or page, those on the cards included."""

from datetime import date

import pytest
from playwright.sync_api import expect

from solver.notation import reader
from tests.trainer.web.driving import paste_for_review, press, report_page, settle, start_with, verdict
from tests.trainer.web.test_heat_maps import quick_charts  # noqa: F401
from tests.trainer.web.test_phone import SIZES
from trainer.practice.lessons import LESSONS
from trainer.review.grading import review_game
from trainer.review.settings import Settings
from trainer.web.pages.club_pages import write_club_pages

# The words that are smaller, each with its size as drawn: a card's are scaled with the card.
SMALLER_THAN = """(least) => [...document.body.querySelectorAll("*")].flatMap((element) => {
    if (!element.checkVisibility() || element.closest(".unseen")) return [];
    const own = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
    const matrix = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return [null, "::before", "::after"].flatMap((part) => {
        const { fontSize, content } = getComputedStyle(element, part);
        const words = (part ? (content.match(/^"(.*?)"/)?.[1] ?? "") : (element.value && element.labels?.length
            && element.type !== "checkbox" ? String(element.value) : own)).trim();
        const size = parseFloat(fontSize) * Math.hypot(matrix.a, matrix.b);
        const path = [element.parentElement, element].map((each) => [each.localName, ...each.classList].join("."));
        return words && size < least - 0.01 ? [`${size.toFixed(1)} px in ${path.join(" > ")}: ${words}`] : [];
    });
})"""


def too_small(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for line in page.evaluate(SMALLER_THAN, 11):
            found.setdefault(line.partition(" in ")[2].partition(":")[0], f"{width}x{height}: {line}")
    return [*found.values()]


def test_small_words_are_found_in_text_in_styles_and_in_drawings(visit):
    page = visit("about:blank")
    page.set_content(
        """<style>i::after { content: "after"; font-size: 9px }</style><p style="font-size: 11px">fine</p><i></i>
        <b style="font-size: 10.5px">bold</b>
        <svg viewBox="0 0 100 100" width="40"><text y="50" font-size="20">drawn</text></svg>"""
    )
    assert [line.rpartition(": ")[2] for line in too_small(page)] == ["after", "bold", "drawn"]


def test_analyse(visit, address):
    hand, found = "hand=KH.QD.JD.TD.QC&up=AS&seat=1&score=3-4", []
    page = visit(f"{address}#analyse")
    expect(page.locator(".deck")).to_be_visible()
    found += too_small(page)
    for query in (
        f"{hand}&round=2&rules=canadian&table=partner+timid",
        f"{hand}&moves=order.X.QC.KS.JH",
        f"{hand}&moves=order.X.QC.KS&evening=abc",
        "hand=JH.xH.x.green+ace.%3F&up=xH&seat=4",
        hand,
    ):
        page.goto(f"{address}#analyse?{query}")
        settle(page)
        expect(page.locator(".felt")).to_be_visible()
        if "evening" not in query:
            verdict(page)
        found += too_small(page)
    press(page, "Seat", ".grids")
    expect(page.locator(".grids")).to_have_attribute("data-state", "done")
    assert "\n".join(found + too_small(page)) == ""


@pytest.mark.long
def test_practice(visit, address):
    page, found = visit(f"{address}#daily?date=2027-01-05"), []
    for rest, ready, tapped in (
        ("daily?date=2027-01-05", ".bid", ".bid"),
        ("daily?date=2027-01-05&card", "button.held", "button.held:enabled"),
        ("quiz", "select", None),
        ("learn", "main li", None),
        (f"learn?lesson={[*LESSONS][-1]}", ".felt", None),
        ("progress", ".chart", None),
        ("play?new", "select", None),
    ):
        page.goto(f"{address}#{rest}")
        settle(page)
        expect(page.locator(ready).first).to_be_visible()
        found += too_small(page)
        if tapped:
            page.locator(tapped).first.click()
            expect(page.locator(".result")).to_be_visible()
            found += too_small(page)
    assert found == []


def test_play_and_review(visit, address, progress, monkeypatch, record):
    start_with(monkeypatch, progress, record)
    page = visit(f"{address}#play")
    press(page, "Pass")
    settle(page)
    press(page, "Hint")
    expect(page.locator(".bid .flag")).to_be_visible()
    found = too_small(page)
    page.goto(f"{address}#review")
    paste_for_review(page, record)
    found += too_small(page)
    page.locator(".replay button.move").nth(8).click()
    assert found + too_small(page) == []


@pytest.mark.usefixtures("quick_charts")
def test_charts(visit, address):
    page = visit(f"{address}#charts?up=QH&seat=2&round=2")
    expect(page.get_by_text("All eight turns are ready.")).to_be_visible()
    assert too_small(page) == []
    page.emulate_media(media="print")
    assert page.evaluate(SMALLER_THAN, 11) == []


def test_pages_that_stand_alone(visit, tmp_path, record, engine):
    (report := tmp_path / "review.html").write_text(
        report_page(review_game(reader.read(record)[0], Settings(samples=96), engine=engine)), encoding="utf-8"
    )
    for path in (report, *write_club_pages(tmp_path / "club", date(2027, 1, 5), 1)):
        page = visit(path.as_uri())
        expect(page.locator(".stack, .screen").first).to_be_visible()
        assert too_small(page) == []
