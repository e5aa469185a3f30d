import json
from dataclasses import replace

import pytest

from solver import InputError, parse
from solver.game.actions import Bid
from solver.game.cards import SUIT_LETTERS
from solver.game.position import Phase
from solver.game.rules import Rules
from solver.game.seats import EAST, SEAT_LETTERS, SOUTH, WEST
from solver.notation.reader import read, read_file
from solver.notation.words.cards import parse_cards
from tests.records import EXPORT, PLAYED


def test_an_export_is_the_hand_with_the_score_before_it():
    (game,) = read(EXPORT)
    assert game.hands[0].position == replace(parse(PLAYED + "rules: notrump"), seat=SOUTH)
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


def test_text_around_an_export_is_noted():
    (game,) = read(f"We play Canadian loners.\n```\n{EXPORT}```\nAny thoughts?")
    assert "Line 1 and 1 more are no part of the export, and were not used." in game.notes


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


# South holds three nines and tens, and the kitty three better cards.
UNDER = """[GameOptionsJson "{\\"goUnder\\":true}"]
[Dealer "W"]
[Deal "N:K.K.K.AQ J.J.AJ.J 9T.9.Q.K A.AQ.T.T"]
[Undealt "SQHTD9C9"]
[CardsAdded "S:HTD9C9"]
[CardsRemoved "S:S9STH9"]
[Auction "N"]
"""
LONER = """[Event "Euchre - Play to 10, stick-the-dealer, alone must take 5"]
[GameScores "N:5 3 5 3"]
[Dealer "W"]
[Deal "N:9.T.K.AQ JT..A9.9 .AK.Q.KT A.Q9.T.J"]
[Undealt "SKSQHJDJ"]
[Auction "N"]
Pass Pass Pass Pass
Pass Pass ♥alone -
[Play "N"]
"""


def test_going_under_is_a_decision_where_the_seat_had_a_turn():
    position = parse(UNDER + "Pass Pass Pass -")
    assert [bid.value for bid in position.bids] == ["pass", "pass", "under TS 9S 9H", "pass"]
    assert position.hand(SOUTH) == set(parse_cards("TH 9D 9C QD KC"))


def test_a_swap_out_of_turn_is_not_offered_again():
    (hand,) = read(UNDER)[0].hands
    assert hand.position.hands[SOUTH] == set(parse_cards("TH 9D 9C QD KC")) and not hand.position.rules.go_under


def test_an_option_is_read_from_the_options_or_else_the_title():
    assert (
        parse(LONER).rules == parse(EXPORT.replace("allowNotrump", "aloneTake5")).rules == Rules(alone_takes_five=True)
    )


def test_options_that_are_not_rules_get_no_note():
    for option, count in (("noWatching", 0), ("noSuggestions", 0), ("noPeeking", 1)):
        assert len(read(EXPORT.replace("allowNotrump", option))[0].notes) == count


def test_a_loner_in_round_two_with_a_lone_defender():
    bid = parse(LONER.replace("♥alone -", "♥alone Pass\n- alone - -") + "- D9 DQ -")
    assert (bid.contract.lone_defender, bid.answers) == (EAST, (Bid.PASS, Bid.DEFEND_ALONE))
    shown = parse(
        LONER.replace("alone must take 5", "defend alone").replace('Play "N"', 'Play "E"') + "DA DQ - -\nC9 CT - -"
    )
    assert (shown.contract.lone_defender, shown.tricks_won) == (EAST, (1, 1))


def test_an_export_can_stop_between_the_defenders_answers():
    allowed = LONER.replace("alone must take 5", "defend alone")
    assert parse(allowed.replace("♥alone -", "♥alone Pass")).turn == EAST
    assert parse(allowed.replace("♥alone -", "♥alone Pass\n- Pass - -")).phase is Phase.PLAY


def test_only_an_option_that_is_not_known_is_left_out():
    (game,) = read(EXPORT.replace("stickTheDealer", "moon") + EXPORT.replace("9 6 9 6", "11 6 11 6"))
    assert len(game.notes) == 1 and "'moon'" in game.notes[0]


@pytest.mark.parametrize("ending", ["(1234567)", "(1234567 Res)", "(Auto)"])
def test_account_numbers_are_dropped(ending):
    assert read(EXPORT.replace("(42)", ending))[0].players[SOUTH] == "Player 3"


def test_an_export_cut_anywhere_is_read_or_refused():
    outcomes = set()
    for end in range(12, len(EXPORT)):
        try:
            outcomes.add(len(parse(EXPORT[:end]).plays))
        except InputError:
            outcomes.add(None)
    assert {None, 0, 4, 20} <= outcomes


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
        ('[CardsAdded "W:SK', '[CardsPassed "W:E:SA', 11, "gone alone"),
        ('[CardsAdded "W:SK', '[CardsPassed "W:N:SA', 11, "one each way"),
        ('allowNotrump\\":true', 'deckSize\\":20', 2, "a 20-card deck"),
        ("Pass Pass Pass ♠", "Pass ♠ ♠alone -", 9, "has not gone alone"),
        ("allowNotrump", "take4for1", 2, "'take4for1'"),
        ("allowNotrump", "makerLeadsFirst", 2, "'makerLeadsFirst'"),
        (EXPORT, EXPORT[:30], 2, "cut short"),
        ('allowNotrump\\":true', 'variation\\":1', 2, "Bid Euchre"),
        ("9.T.K.AQ", "8.T.K.AQ", 7, "cards=28"),
        ("Pass ♠", "Pass ?", 10, "UTF-8"),
        ("DK DA CK HQ", "the fourth trick, I forget", 17, "card is needed"),
        ("CQ D9 HA CJ", "CQ D9 HA and then I think the jack", 18, "not a card|needed"),
        ("HT SJ", "HT SZ", 16, "not a card"),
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
