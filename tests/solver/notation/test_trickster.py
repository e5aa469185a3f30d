import json
from dataclasses import replace

import pytest

from solver import InputError, parse
from solver.game.cards import SUIT_LETTERS
from solver.game.position import Phase
from solver.game.seats import SEAT_LETTERS, SOUTH, WEST
from solver.notation.reader import read, read_file
from tests.records import EXPORT, PLAYED


def test_an_export_is_the_hand_with_the_score_before_it():
    (game,) = read(EXPORT)
    assert game.hands[0].position == replace(parse(PLAYED), seat=SOUTH)
    assert game.players == ("North", "East", "Player 3", "West")


@pytest.mark.parametrize(
    "text",
    [
        f"What did I do wrong?\n```\n{EXPORT}```\nI pass too much, I think.",
        EXPORT + "\nAny thoughts on this?",
        EXPORT.replace('\\"', '"').replace('dealer"]', 'dealer"'),
        EXPORT[EXPORT.index("[GameOptions") :].replace("\n", "\r\n\r\n"),
        EXPORT.replace("[Dealer", '[Dealer "W"]\n[Dealer'),
    ],
)
def test_exports_as_people_paste_them(text):
    assert parse(text) == parse(EXPORT)


def test_an_export_can_stop_anywhere():
    mid_trick = parse(EXPORT[: EXPORT.index("S9 ST")] + "S9 - - SA")
    assert (len(mid_trick.plays), mid_trick.score) == (6, (6, 9))
    six_cards = parse(EXPORT[: EXPORT.index("[CardsRemoved")])
    assert (six_cards.phase, len(six_cards.held(WEST))) == (Phase.DISCARD, 6)


def test_going_under_counts_as_the_deal():
    swap = '[CardsAdded "S:HAHKDQ"]\n[CardsRemoved "S:SQHJDJ"]\n[CardsAdded "W'
    (game,) = read(
        EXPORT.replace(".AK.Q.KT", "Q.J.J.KT").replace("SKSQHJDJ", "SKHAHKDQ").replace('[CardsAdded "W', swap)
    )
    assert game.hands[0].position == parse(EXPORT)
    assert "South went under" in game.hands[0].notes[0]


def test_each_event_is_a_hand():
    (game,) = read(EXPORT.replace("9 6 9 6", "7 6 7 6") + EXPORT)
    assert game.scores == [(6, 5), (6, 7), (6, 9)]


def test_a_trimmed_export_of_a_hand_thrown_in():
    deal = EXPORT[EXPORT.index("[Dealer") : EXPORT.index("Pass")]
    assert parse(deal + "Pass Pass Pass Pass\n" * 2).phase is Phase.OVER


def test_stick_the_dealer_is_off_unless_listed():
    assert not parse(EXPORT.replace("stickTheDealer", "other")).rules.stick


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("[CardsAdded", "[CardsPassed", 11, "partner's best"),
        ("Pass ♠", "Pass Pass\nNT - - -", 11, "no trump"),
        ("Pass Pass Pass ♠", "Pass ♠alone ♠alone -", 10, "defend alone"),
        ('allowNotrump\\":true', 'variation\\":1', 2, "Bid Euchre"),
        ("9.T.K.AQ", "8.T.K.AQ", 7, "32 cards"),
        ("Pass ♠", "Pass ?", 10, "UTF-8"),
        ("HT SJ", "HT SX", 16, "not a card"),
        ("S9 ST DQ SA", "S9 - DQ SA", 15, "out of turn"),
        ("[Undealt", "[Other", 2, "Undealt"),
    ],
)
def test_refusals_name_the_line_and_cause(old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(EXPORT.replace(old, new))
    assert caught.value.line == line


def test_the_reference_exports(shared):
    for name, expected in json.loads((shared / "ptn" / "expected.json").read_text()).items():
        position = read_file(shared / "ptn" / name)[0].hands[0].checked()
        found = {
            "maker": SEAT_LETTERS[position.contract.maker],
            "trump": SUIT_LETTERS[position.trump],
            "alone": position.contract.alone,
            "maker_tricks": position.maker_tricks,
            "score_before": list(position.score or ()),
            "to_play": SEAT_LETTERS[position.turn],
        }
        assert expected.items() <= found.items()
