import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.game.actions import ACTIONS_BY_CODE, action_code, action_from_code
from solver.game.cards import CARDS, CLUBS, HEARTS, JOKER, NO_TRUMP, Deck, card_code, make_card, printed_suit, rank_of
from solver.game.errors import IllegalError
from solver.game.game import deal
from solver.game.legality import RenegeError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import BRITISH, Rules
from solver.game.seats import EAST, NORTH, SEATS, SOUTH, WEST
from tests.deals import fits, random_variant

# West deals, so North bids first.
HANDS = ("JD AD KD QD TD", "9S TS 9C TC AC", "JH KH QH TH 9D", "AS KS JC KC QC")
ROUND_TWO = "pass, pass, pass, pass"


def cards(text):
    return frozenset(map(ACTIONS_BY_CODE.get, text.split()))


def after(codes, rules, up="9H", hands=HANDS, **more):
    position = Position(WEST, ACTIONS_BY_CODE[up], tuple(map(cards, hands)), rules=rules, **more)
    for code in filter(None, codes.split(", ")):
        position = position.apply(UNKNOWN if code == "?" else action_from_code(code))
    return position


def legal(position):
    return " ".join(map(action_code, position.legal_actions()))


def test_cards_keep_their_numbers():
    assert [card_code(card) for card in (0, 5, 14, 23, 24, 27, 28, 32)] == [
        "9C",
        "AC",
        "JH",
        "AS",
        "8C",
        "8S",
        "7C",
        "B",
    ]
    assert [make_card(printed_suit(card), rank_of(card)) for card in CARDS[:-1]] == [*CARDS[:-1]]


@pytest.mark.parametrize(
    ("deck", "trumps", "face_down"),
    [
        (Deck(), "JH JD AH KH QH TH 9H", 3),
        (Deck(24, True), "B JH JD AH KH QH TH 9H", 4),
        (Deck(28), "JH JD AH KH QH TH 9H 8H", 7),
        (Deck(32, True), "B JH JD AH KH QH TH 9H 8H 7H", 12),
    ],
)
def test_each_deck_has_its_trumps(deck, trumps, face_down):
    assert (" ".join(map(card_code, deck.trumps(HEARTS))), deck.face_down) == (trumps, face_down)
    assert deck.trumps(NO_TRUMP) in ((), (JOKER,))


def test_a_card_of_another_deck_is_refused_with_the_rule_that_has_it():
    with pytest.raises(IllegalError, match="7♣ is not in this deck") as error:
        after("order, 9H, 7C", Rules(cards=28), hands=("", "", "", ""))
    assert "cards=32" in error.value.fix


def test_no_trump_is_for_round_two_and_has_no_bowers():
    rules = Rules(notrump=True)
    assert "notrump" not in legal(after("", rules))
    assert legal(after(ROUND_TWO, rules)).endswith("notrump notrump alone")
    position = after(f"{ROUND_TWO}, notrump, TD, AC", rules)
    assert legal(position) == "9D"
    assert after(f"{ROUND_TWO}, notrump, TD, AC, 9D, AS", rules).turn == NORTH
    with pytest.raises(IllegalError, match="not switched on"):
        after(f"{ROUND_TWO}, notrump", Rules())


def test_the_joker_follows_trump_and_beats_the_right():
    hands = ("JH AD KD QD TD", "B TS 9C TC AC", *("KH QH TH 9D 9S", HANDS[3]))
    assert legal(after("order, AS, JH", Rules(joker=True), hands=hands)) == "B"
    assert after("order, AS, JH, B, TH, 9H", Rules(joker=True), hands=hands).turn == EAST
    with pytest.raises(RenegeError, match="joker counts as a trump"):
        after("order, AS, JH, TS", Rules(joker=True), hands=hands)


def test_a_turned_joker_is_the_dealers_or_stands_for_spades():
    named = after("", Rules(joker=True), "B", joker_suit=CLUBS)
    assert (named.turn, legal(named)) == (WEST, "order order alone")
    taken = named.apply(action_from_code("order"))
    assert (taken.contract[:2], taken.phase, JOKER in taken.held(WEST)) == ((WEST, CLUBS), Phase.DISCARD, True)
    spades = after("", Rules(joker_spades=True), "B")
    assert (spades.turn, legal(spades)) == (NORTH, "pass order order alone")
    assert "spades" not in legal(after(ROUND_TWO, Rules(joker_spades=True), "B"))


def test_partner_answers_a_british_call_and_then_the_defenders():
    assert [after(codes, BRITISH).turn for codes in ("order", "order, pass", "order, pass, pass")] == [
        SOUTH,
        EAST,
        WEST,
    ]
    taken = after("order, take over", BRITISH)
    assert (taken.contract.maker, taken.contract.caller, taken.contract.absent) == (SOUTH, NORTH, {NORTH})
    assert (taken.turn, legal(taken)) == (WEST, "pass defend alone")
    assert after("order, take over, pass, pass, AS", BRITISH).turn == WEST  # left of the loner
    with pytest.raises(IllegalError, match="not alone"):
        after("order alone, take over", BRITISH)


def test_a_lone_defender_against_a_partnership_scores_four_for_a_euchre():
    position = after("order, pass, defend alone", BRITISH)
    assert (position.contract.absent, position.is_picked_up, position.turn) == ({WEST}, False, SOUTH)
    assert [position.maker_points(tricks) for tricks in (2, 3, 5)] == [-4, 1, 2]


def test_partners_best_and_call_for_best_pass_in_opposite_orders():
    start = f"{ROUND_TWO}, diamonds alone"
    given = after(f"{start}, JH", Rules(partners_best=True))
    assert (given.phase, given.turn, legal(given)) == (Phase.EXCHANGE, NORTH, "JD JH AD KD QD TD")
    called = after(f"{start}, TD", Rules(call_for_best=True))
    assert (called.turn, legal(called)) == (SOUTH, "JH TD 9D KH QH TH")
    for position in (given.apply(ACTIONS_BY_CODE["TD"]), called.apply(ACTIONS_BY_CODE["JH"])):
        assert (position.phase, position.held(NORTH)) == (Phase.PLAY, cards("JD JH AD KD QD"))
        assert position.view(EAST).passed == (UNKNOWN, UNKNOWN)
        assert position.view(NORTH).passed == position.view(SOUTH).passed == position.passed
    assert after(f"{ROUND_TWO}, diamonds", Rules(partners_best=True)).phase is Phase.PLAY


def test_a_dealer_who_sits_out_can_pass_the_up_card():
    assert not after("pass, order alone", Rules()).is_picked_up
    assert ACTIONS_BY_CODE["9H"] in after("pass, order alone, QC, 9H, 9S", Rules(partners_best=True)).held(EAST)


def test_an_unseen_pass_accounts_for_one_card_and_no_more():
    start, rules = f"{ROUND_TWO}, diamonds alone, ?, ?", Rules(partners_best=True, loner_lead_left=True)
    hands = (HANDS[0], "", HANDS[2], "")
    position = after(f"{start}, 9S, AS, JH", rules, hands=hands)
    assert position.completed().passed[0] == ACTIONS_BY_CODE["JH"]
    with pytest.raises(IllegalError):
        position.apply(ACTIONS_BY_CODE["9D"])


def test_no_ace_no_face_needs_five_low_cards():
    rules = Rules(no_ace_no_face=True, cards=28)
    assert "redeal" not in legal(after("pass", rules))
    assert "redeal" in legal(after("pass", rules, hands=("", "9S TS 9C TC 8C", "", "")))


@pytest.mark.parametrize(
    "clash",
    [
        {"joker": True, "notrump": True},
        {"joker": True, "joker_spades": True},
        {"partners_best": True, "call_for_best": True},
        {"cards": 28, "go_under": True},
    ],
)
def test_rules_that_have_no_meaning_together_are_refused(engine, clash):
    with pytest.raises(IllegalError, match="cannot go together"):
        engine.analyze(deal(random.Random(0), 0, None, Rules(**clash)))


@given(seed=st.integers(0, 10**9))
def test_what_any_seat_saw_of_a_true_hand_is_legal_and_proves_nothing_false(played_at_random, seed):
    end = played_at_random(seed, random_variant(random.Random(seed)))
    unseen = replace(end, passed=(UNKNOWN,) * len(end.passed))
    for view in (unseen, *map(end.view, SEATS)):
        assert fits(view)
        found = view.completed()
        assert all(found.hand(seat) <= end.hand(seat) for seat in SEATS)
        assert all(card in (UNKNOWN, true) for card, true in zip(found.passed, end.passed, strict=True))
