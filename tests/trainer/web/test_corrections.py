"""An evening survives correction, and goes with the usual table into every screen and every export."""

import re

import pytest
from playwright.sync_api import expect

from tests.trainer.cli.running import run
from tests.trainer.web.driving import PHONE, control, paste_for_review, press, settle, tap, verdict
from tests.trainer.web.test_from_memory import ask
from trainer.backup import transfer
from trainer.practice.play import game
from trainer.practice.play.settings import Settings, Strength

PLAY = "AC.9C.KC.TC.AS.9S.TS.9H.JH.TH.QH.9D.AH.TD.JD.QD.QS.JS.KH.KD"
EVENING = f"#analyse?hand=JH.AH.9H.TC.AD&up=KH&seat=4&moves=pass.pass.pass.order.AD.{PLAY}&evening=new"
TERMS = re.compile(r"rules=no-stick&table=partner\+timid")


def scores(page):
    return page.locator(".sheet-row > :last-child")


def test_a_correction_keeps_the_later_moves_and_undo_is_saved(visit, address):
    page = visit(address + EVENING, PHONE, 667)
    moves = page.locator(".log .move")
    tap(page, "slot 3", "deck JC")
    assert PLAY.replace("TC", "JC") in page.url

    tap(page, "move 6")
    expect(page.locator(".notice")).to_contain_text("19 moves kept")
    page.reload()
    expect(page.locator(".prompt")).to_have_text("What did North play?")
    expect(scores(page)).to_have_text(["1–0"])
    tap(page, "deck QC")
    assert PLAY.replace("TC", "JC").replace("9C", "QC") in page.url and "at=6" not in page.url

    corrected = page.url
    for destroy in (
        lambda: page.get_by_label("Seat").select_option("2"),
        lambda: page.get_by_label("Round").select_option("2"),
        lambda: ask(page, "9S up, JS JC AS KH QD, I picked it up, euchred"),
        lambda: tap(page, "move 9", "Drop them"),
    ):
        destroy()
        expect(page.locator(".notice")).to_contain_text(re.compile("took away (25|16) moves"))
        expect(control(page, "Undo that")).to_be_in_viewport()
        page.reload()
        for _ in range(1 + ("AC.9C" in page.url or "AC.QC" in page.url)):
            tap(page, "Undo")
        assert page.url == corrected

    tap(page, "Put it aside")
    other = visit(address, beside=page)
    expect(other.locator(".past li")).to_have_count(1)
    other.get_by_role("link", name="Carry on").click()
    expect(other).to_have_url(corrected)
    page.go_back()
    expect(moves).to_have_count(25)


def test_a_refused_question_has_no_verdict_beside_it(visit, address):
    page = visit(f"{address}#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4")
    verdict(page)
    ask(page, "S3, 9h up, wibble")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator(".verdict, .flag")).to_have_count(0)
    press(page, "Back to the last hand")
    verdict(page)


def choose_terms(page):
    for summary in ("House rules", "How the others play"):
        page.locator("summary", has_text=summary).click()
    page.get_by_role("checkbox", name=re.compile("stick", re.IGNORECASE)).check()
    page.get_by_label("Your partner").select_option("Timid")
    expect(page).to_have_url(TERMS)


@pytest.mark.long
def test_rules_and_styles_are_kept_everywhere(visit, address):
    page = visit(address)
    page.get_by_role("link", name="Bidding charts").click()
    press(page, "Stop")
    choose_terms(page)
    page.get_by_role("link", name="Back to Analyse").click()
    expect(page).to_have_url(TERMS)
    page.get_by_role("link", name="Show me an example").click()
    expect(page).to_have_url(re.compile(f"up=TH.*{TERMS.pattern}"))
    page.get_by_text("Paste a hand file").click()
    page.get_by_label("Hand file", exact=True).fill("seat: 1\nhand: JS JC 9S AH 10D\nupcard: QD")
    press(page, "Open it")
    expect(page).to_have_url(re.compile(f"up=QD.*{TERMS.pattern}"))

    expect(visit(address, beside=page)).to_have_url(re.compile("rules=no-stick$"))
    page.goto(f"{address}#analyse?hand=JH.AH.9S.KC.QC&up=TH&seat=4")
    settle(page)
    press(page, "New hand")
    expect(page).to_have_url(TERMS)
    page.get_by_role("link", name="Play").click()
    expect(page.get_by_role("checkbox", name=re.compile("stick", re.IGNORECASE))).to_be_checked()
    expect(page.get_by_label("Your partner")).to_have_value("timid")


def test_the_pace_of_play_is_a_setting_that_an_export_carries(visit, address, progress):
    game.start(progress, Settings(Strength.BEGINNER))
    page = visit(f"{address}#play", PHONE, 667)
    page.get_by_label("Pace").select_option("Relaxed")
    page.reload()
    expect(page.get_by_label("Pace")).to_have_value("1100")
    page.goto(f"{address}#progress")
    with page.expect_download() as download:
        press(page, "Export")
    (pace,) = transfer.unpack(download.value.path().read_bytes()).settings
    assert (pace.name, pace.value) == ("pace", 1100) and pace.changed > 0


@pytest.mark.long
def test_an_export_restores_everything_by_way_of_the_terminal(visit, address, record, tmp_path, progress, euchre_home):
    page = visit(address + EVENING, PHONE, 667)
    choose_terms(page)
    press(page, "Make this my usual table")
    expect(page.get_by_text("This is your usual table")).to_be_visible()
    page.goto(f"{address}#review")
    paste_for_review(page, record)
    page.goto(f"{address}#progress")
    with page.expect_download() as download:
        press(page, "Export")

    # Everything is lost, and the backup goes through the terminal.
    page.goto(f"{address}manifest.webmanifest")
    page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
    page.evaluate("() => new Promise((done) => (indexedDB.deleteDatabase('euchre').onsuccess = done))")
    for step in ("before", "after"):
        euchre_home.mkdir(exist_ok=True)
        euchre_home.rename(tmp_path / step)
        if step == "before":
            run("progress", "--import", download.value.path(), "--export", tmp_path / "again.gz")

    page.goto(f"{address}#progress")
    page.get_by_label("Import").set_input_files(tmp_path / "again.gz")
    said = page.get_by_text("Imported 1 review, 1 evening and your usual table and settings.")
    expect(said).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Analyse").click()
    expect(page).to_have_url(TERMS)
    page.get_by_role("link", name="Carry on").click()
    expect(scores(page)).to_have_text(["1–0"])
    page.get_by_role("link", name="Review", exact=True).click()
    page.locator(".past a").first.click()
    expect(page.locator(".chart")).to_be_visible()
