"""Retake the screenshots in this folder: `python docs/screenshots/retake.py`. Needs Playwright and Chromium."""

import random
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from trainer.bench.speed.web import sample_record
from trainer.storage import Progress
from trainer.web import headless
from trainer.web.server.listener import listen
from trainer.web.server.server import Server

FOLDER = Path(__file__).parent
DESKTOP, PHONE = (1180, 806), (375, 667)


def open_page(browser: Browser, address: str, size: tuple[int, int], is_dark: bool = False) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme="dark" if is_dark else "light")
    page.set_default_timeout(300_000)
    page.goto(address)
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_selector("#warming", state="hidden")
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")
    page.close()
    print(FOLDER / f"{name}.png")


def retake(browser: Browser, address: str) -> None:
    page = open_page(browser, f"{address}#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4&score=7-5", DESKTOP)
    page.wait_for_selector("[data-state=done]")
    save(page, "analyse")

    page = open_page(browser, f"{address}#review", DESKTOP, is_dark=True)
    page.get_by_label("Or paste it").fill(sample_record(random.Random(1)))
    page.get_by_role("button", name="Review it").click()
    page.wait_for_selector(".chart")
    save(page, "review")

    moves = "pass.order.AS.TS.9S.KS.9C.KC"
    page = open_page(
        browser, f"{address}#analyse?hand=JD.AH.9S.KD.9D&up=TH&seat=3&score=6-6&moves={moves}", PHONE, True
    )
    page.wait_for_selector("[data-state=done]")
    save(page, "phone-trick")

    page = open_page(browser, f"{address}#daily?date=2027-01-01", PHONE)
    page.wait_for_selector(".bids")
    save(page, "phone-daily")


if __name__ == "__main__":
    chromium = headless.find_chromium() or sys.exit("Chromium was not found: name it in EUCHRE_BROWSER.")
    with tempfile.TemporaryDirectory() as home:
        server = Server(listen("127.0.0.1", 0), "127.0.0.1", Progress(Path(home)))
        with server.in_background(), headless.launch(chromium) as launched:
            retake(launched, server.addresses[0])
