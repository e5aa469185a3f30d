import random
from dataclasses import replace

import pytest

from solver.game.actions import ACTIONS_BY_CODE, Bid, Under, action_code, action_from_code, is_card
from solver.game.errors import IllegalError
from solver.game.game import next_deal
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH, SOUTH, WEST
from solver.notation.words.cards import parse_card, parse_cards
from solver.notation.words.rules import parse_rules

# West deals, and turns up the nine of hearts. JS, QS and AH lie face down.
HANDS = ("JD AD KD QD TD", "9S TS 9C TC AC", "JH KH QH TH 9D", "AS KS JC KC QC")


def cards(text):
    return frozenset(parse_cards(text))


def after(codes, rules, hands=HANDS):
    position = Position(WEST, parse_card("9H"), tuple(map(cards, hands)), score=(0, 0), rules=parse_rules(rules))
    for code in filter(None, codes.split(", ")):
        position = position.apply(action_from_code(code))
    return position


def legal(position):
    return [action_code(action) for action in position.legal_actions()]


def test_neither_the_left_bower_nor_the_up_card_is_a_natural_trump():
    assert legal(after("", "natural")) == legal(after("pass, pass, pass", "natural")) == ["pass"]
    assert legal(after("pass, pass", "natural")) == ["pass", "order", "order alone"]
    assert legal(after("pass, pass, pass, pass", "natural")) == ["pass", "diamonds", "diamonds alone"]


def test_natural_pickup_binds_only_the_dealer_in_round_one():
    assert "order" in legal(after("", "natural-pickup"))
    assert legal(after("pass, pass, pass", "natural-pickup")) == ["pass"]
    assert "diamonds" in legal(after(", ".join(["pass"] * 7), "natural-pickup"))


def test_a_stuck_dealer_with_no_natural_suit_may_name_any():
    assert len(legal(after(", ".join(["pass"] * 7), "natural"))) == 4
    assert len(legal(after(", ".join(["pass"] * 7), "natural", ("", "", "", "AH KH QH JH TH")))) == 6


def test_a_hand_that_is_not_known_proves_nothing():
    assert legal(after("", "natural, go-under, farmer", ("9S", "", "", ""))) == [
        *("pass", "order", "order alone", "under", "redeal")
    ]


@pytest.mark.parametrize(
    ("rules", "defended", "points"),
    [
        ("", False, [-2, 1, 1, 4]),
        ("alone-takes-five", False, [-2, -2, -2, 4]),
        ("", True, [-4, 1, 1, 4]),
        ("alone-takes-five, loner-euchred=5", True, [-5, -5, -5, 4]),
    ],
)
def test_what_a_loner_scores(rules, defended, points):
    assert [parse_rules(rules).maker_points(tricks, True, defended) for tricks in (2, 3, 4, 5)] == points
    assert parse_rules(rules).maker_points(3, alone=False) == 1


def test_the_defenders_answer_a_loner_from_the_left_before_the_discard():
    asked = after("order alone", "defend-alone")
    assert (asked.phase, asked.turn, legal(asked)) == (Phase.BID, EAST, ["pass", "defend alone"])
    assert (asked.apply(Bid.PASS).turn, asked.apply(Bid.PASS).passes) == (WEST, 0)
    assert after("order alone, pass, pass", "defend-alone").phase is Phase.DISCARD
    assert after("order", "defend-alone").phase is Phase.DISCARD


def test_a_dealer_whose_partner_defends_alone_does_not_pick_up():
    position = after("order alone, defend alone", "defend-alone")
    assert (position.contract.absent, position.tricks[0].seats) == ({SOUTH, WEST}, (NORTH, EAST))
    assert position.phase is Phase.PLAY


def test_going_under_swaps_with_the_face_down_cards_and_keeps_the_turn():
    before = after("pass", "go-under")
    assert len([action for action in before.legal_actions() if isinstance(action, Under)]) == 4
    position = before.apply(action_from_code("under TS 9S 9C"))
    assert (position.turn, position.went_under, position.passes) == (EAST, EAST, 1)
    assert (position.hand(EAST), position.hands) == (cards("TC AC JS QS AH"), before.hands)
    assert position.rewind(1) == before
    assert "order" in legal(replace(position, rules=parse_rules("go-under, natural")))


def test_only_the_seat_that_went_under_sees_the_swap():
    position = after("pass, under TS 9S 9C", "go-under")
    assert position.view(EAST).actions == position.actions
    assert position.view(EAST).held(EAST) == position.swapped
    assert (position.view(WEST).bids[1], position.view(WEST).swapped) == (Under(), frozenset())


def test_a_swap_is_rebuilt_from_the_play():
    position = after("pass, under TS 9S 9C, order, QC", "go-under")
    while position.phase is not Phase.OVER:
        position = position.apply(position.legal_actions()[0])
    watched = replace(position.view(NORTH), discard=position.discard).completed()
    assert (watched.swapped, watched.bids) == (position.swapped, position.bids)
    assert watched.hands[EAST] == cards("TS 9S 9C")


def test_after_a_redeal_the_same_dealer_deals_again():
    position = after("pass, redeal", "farmer")
    assert (position.phase, position.points(EAST), position.maker_tricks) == (Phase.OVER, 0, None)
    following = next_deal(random.Random(0), position)
    assert (following.dealer, following.score) == (WEST, (0, 0))


@pytest.mark.parametrize(
    ("actions", "rules", "cause"),
    [
        ("order", "natural", "needs a heart"),
        ("pass, under", "", "'go-under'"),
        ("pass, redeal", "", "'farmer'"),
        ("order alone, defend alone", "", "'defend-alone'"),
        ("order, defend alone", "defend-alone", "after a lone call"),
        ("order alone, defend alone, pass", "defend-alone", "after trump was named"),
        ("order alone, QC", "defend-alone", "answered the loner"),
        ("under", "go-under", "needs three nines and tens"),
        ("pass, under TS 9S 9D", "go-under", "9♦, but was not dealt it"),
        ("pass, under, pass, under", "go-under", "one player"),
        ("pass, pass, pass, pass, pass, under", "go-under", "first bid"),
        ("pass, under TS 9S 9C, order, QC, AD, 9S", "go-under", "given up"),
        ("redeal", "farmer", "no farmer's hand"),
        ("pass, under, redeal", "farmer, go-under", "as dealt"),
        ("pass, pass, pass, pass, pass, redeal", "farmer", "first bid"),
    ],
)
def test_faults_are_named(actions, rules, cause):
    with pytest.raises(IllegalError, match=cause):
        after(actions, rules)


def test_what_each_side_needs():
    assert Rules(target=11).needs((9, 6), WEST) == (5, 2)
    assert Rules().needs((9, 6), SOUTH) == (1, 4)


def test_every_action_has_one_code():
    assert len(ACTIONS_BY_CODE) == len(Bid) + 33 + 1 + 56
    assert [is_card(action) for action in (0, UNKNOWN, Bid.PASS, Under())] == [True, True, False, False]
