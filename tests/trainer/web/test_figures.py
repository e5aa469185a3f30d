"""What a page draws is what Python sent: each figure, on the right side and the right way up."""

import re

import pytest
from playwright.sync_api import expect

from tests.records import random_game
from tests.trainer.web.driving import report_page, verdict
from trainer.api.review.game_json import game_json
from trainer.review.grading import review_game
from trainer.review.settings import Settings


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def test_a_drawn_verdict_equals_its_json(visit, address, api):
    page = visit(f"{address}#analyse?hand=AH.TH.KC.9S.TD&up=KH&seat=1&score=3-6")
    verdict(page)
    question = {"hand": ["AH", "TH", "KC", "9S", "TD"], "upcard": "KH", "seat": 1, "score": [3, 6]}
    choices = api.job("analyze", json=question)[-1]["verdict"]["choices"]
    assert min(choice["points"] for choice in choices) < 0
    expect(page.locator(".verdict .what strong")).to_have_text([choice["label"] for choice in choices])
    for row, choice in zip(page.locator(".verdict .choice").all(), choices, strict=True):
        worth = [choice["points"], choice["points_error"]]
        assert numbers(row.locator(".worth").inner_text()) == pytest.approx(worth, abs=0.0051)
        loss, win = numbers(row.locator(".loss").inner_text())
        assert (loss, win) == (pytest.approx(choice["loss"], abs=0.0051), pytest.approx(100 * choice["win"], abs=0.11))
        lines = {text.split()[0]: numbers(text) for text in row.locator(".chances > span").all_inner_texts()}
        assert lines["An"][:1] == pytest.approx([100 * choice["popularity"]], abs=0.51)
        for who, side in (("We", "ours"), ("They", "theirs")):
            chances = [100 * choice[side][result] for result in ("march", "point", "euchred")]
            assert lines.get(who, [0, 0, 0]) == pytest.approx(chances, abs=0.51)


def test_the_scoreboard_gives_each_side_its_own_score_and_tricks(visit, address):
    page = visit(f"{address}#analyse?hand=JH.JD.9S.KC.QC&up=TH&seat=1&score=3-6&moves=order.X.JH.9H.QH.KH")
    expect(page.locator(".scoreboard tr:has(th[scope=row]) > *")).to_have_text(["N–S", "3", "1", "E–W", "6", "0"])


def test_a_drawn_review_equals_its_json(visit, tmp_path):
    review = review_game(random_game(5, most=2), Settings(samples=64))
    (path := tmp_path / "game.html").write_text(report_page(review), encoding="utf-8")
    page, hands = visit(path.as_uri()), game_json(review)["hands"]

    wins = [100 * hands[0]["win_before"], *(100 * hand["win_after"] for hand in hands)]
    line = numbers(page.locator(".chart polyline").get_attribute("points"))
    assert [100 - down for down in line[1::2]] == pytest.approx(wins)

    errors = [(step, hand) for hand in hands for step in hand["steps"] if "themes" in step]
    errors.sort(key=lambda error: -error[0]["loss"])
    assert len(errors) > 4
    places = [f"Cost {step['cost']} · Hand {hand['number']}, {step['moment']}" for step, hand in errors]
    expect(page.locator(".mistakes .small")).to_have_text(places[:4])
