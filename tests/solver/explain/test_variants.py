"""What is said under the other euchres. Nothing here rests on a close choice."""

import random
import re

import pytest

import solver
from solver.explain import Scene, Theme, detect, in_prose
from solver.explain.principles import PRINCIPLES
from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.cards import NO_TRUMP
from solver.game.position import Phase
from solver.game.rules import BRITISH, Rules
from solver.game.seats import side_of
from tests.deals import random_variant

BRITISH_SEAT = "rules: british; seat: 1; upcard: QH; hand: "


def parsed(text):
    return solver.parse(text.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("rules", "hand", "is_stopper"),
    [
        ("standard", "JH 9S TS 9C TC", True),
        ("joker", "JH 9S TS 9C TC", False),
        ("joker", "JH 9H TS 9C TC", True),
        ("joker", "JD 9H TS 9C TC", False),
        ("joker", "JD TH 9H 9C TC", True),
        ("joker", "B 9S TS 9C TC", True),
        ("cards=32", "TH 9H 8H 7H TC", False),
    ],
)
def test_a_stopper_has_a_guard_for_each_higher_trump(rules, hand, is_stopper):
    assert Scene(parsed(f"rules: {rules}; seat: 1; upcard: QH; hand: {hand}")).hand.has_stopper == is_stopper


def test_the_right_is_the_top_trump_again_once_the_joker_is_turned_down():
    scene = Scene(parsed("rules: joker-spades; seat: 1; upcard: B; round: 2; hand: JH 9S TS 9C TC"))
    assert scene.holding(scene.suit_called(Bid.HEARTS)).has_stopper


def test_sure_tricks_are_taken_however_badly_the_rest_is_played(played_at_random):
    proved = 0
    for seed in range(50):
        end = played_at_random(seed, random_variant(random.Random(seed)))
        for position, action in end.history():
            sure = Scene(position).sure_tricks(action)
            # A laydown has to be led from the top, and whoever discards or passes a card has to keep the trumps.
            lays_down = position.turn in (position.dealer, *end.passers) and position.phase is not Phase.PLAY
            if not lays_down and (position.phase is not Phase.BID or sure < 5):
                assert end.tricks_won[side_of(position.turn)] >= sure
                proved += sure > 0
    assert proved > 100


def test_no_trick_is_certain_while_partner_may_take_the_call_over():
    scene = Scene(parsed(BRITISH_SEAT + "B JH JD 9C 9S"))
    assert (scene.sure_tricks(Bid.ORDER), scene.sure_tricks(Bid.ORDER_ALONE)) == (0, 3)


def test_one_guard_does_not_save_the_left_from_two_higher_trumps():
    text = "seat: 2; hand: JD 9H 9S TS 9C; upcard: QH; bids: p p order; play: AD"
    assert PRINCIPLES["guard-the-left"].advice(parsed(text))
    assert not PRINCIPLES["guard-the-left"].advice(parsed(f"{text}; rules: joker"))


@pytest.mark.parametrize(
    ("text", "best", "played", "themes"),
    [
        (BRITISH_SEAT + "B JH JD 9C 9S; bids: p p order, ?", "take over", "pass", [Theme.TAKING_OVER]),
        (
            "rules: british; seat: 4; hand: 9H 9D QC JC TC; upcard: B; bids: none; trump: hearts",
            *("order", "order alone", [Theme.THIN_LONER, Theme.TURNED_JOKER]),
        ),
        (
            "rules: joker; seat: 2; hand: JH 9H 9S TS 9C; upcard: QH; bids: p p order; play: AD",
            *("9C", "9H", [Theme.UNGUARDED_BOWER, Theme.SECOND_HAND_LOW]),
        ),
        (
            "rules: joker; seat: 2; hand: JD 9H 9S TS 9C; upcard: QH; bids: p p order; play: AD",
            *("9C", "9H", [Theme.SECOND_HAND_LOW]),
        ),
        (
            "rules: notrump; seat: 1; hand: AS KS AC AD KD; upcard: QH; round: 2",
            "notrump",
            "pass",
            [Theme.NO_TRUMP_CALL],
        ),
        (
            "rules: notrump; seat: 1; hand: AS KS AC AD 9D; upcard: QH; bids: p p p p notrump",
            *("AS", "9D", [Theme.NO_TRUMP_LEAD]),
        ),
        (
            "rules: partners-best; seat: 3; hand: JS KH JH QC 9C; upcard: KS; bids: order alone",
            *("JS", "QC", [Theme.PASSING_A_CARD]),
        ),
    ],
)
def test_an_error_has_a_theme_that_is_true_of_the_game(text, best, played, themes):
    assert list(detect(parsed(text), ACTIONS_BY_CODE[best], ACTIONS_BY_CODE[played])) == themes


def test_the_joker_is_a_noun():
    text = "Joker wins. With Joker, you beat West's Joker."
    assert in_prose(text) == "The joker wins. With the joker, you beat West's joker."


@pytest.mark.parametrize("rules", [BRITISH, Rules(notrump=True, call_for_best=True)])
def test_each_kind_of_decision_is_explained_from_the_seats_own_view(rules, engine, played_at_random):
    kinds = {}
    for seed in range(24):
        for position, _ in played_at_random(seed, rules).history():
            if position.legal_actions()[1:]:
                kind = (position.phase, position.is_answering, len(position.passed) == 1, position.trump == NO_TRUMP)
                kinds.setdefault(kind, position)
    assert len(kinds) >= 4
    for position in kinds.values():
        decision = engine.analyze(position, 128, threads=1)
        explanation = engine.explain(position, decision)
        assert decision == engine.analyze(position.view(position.turn), 128, threads=1)
        said = " ".join([*explanation.sentences, *(choice.reason for choice in decision.choices)])
        assert not re.search("Joker|notrump|None", said)
        if position.trump == NO_TRUMP:
            assert not re.search(r"trump(?!ed)|bower|side (ace|card)", said)
        if explanation.example:
            best, other = explanation.example.lines
            assert best.points(position.turn) > other.points(position.turn)
