import pytest

from solver import parse
from solver.game.actions import Bid
from solver.notation.reader import read
from tests.records import BIDS, DEAL, PLAYED
from trainer.wording import hands
from trainer.wording.numbers import counted, signed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DEAL, "Round one: K♠ is up. North to bid."),
        (DEAL + "bids: p p p p p p p", "Round two: K♠ was turned down. West must name trump."),
        (DEAL + BIDS, "West picked up K♠. West to discard."),
        (DEAL + "bids: p p p p p hearts alone", "East called hearts alone (K♠ down). Trick 1: North to lead."),
        (DEAL + "rules: no-stick\nbids: p p p p p p p p", "Everyone passed, and the hand was thrown in."),
        (PLAYED, "West picked up K♠. A march: 2 points to East-West."),
        (PLAYED.replace(BIDS, "bids: order\n"), "North ordered up K♠. Euchred with 0 tricks: 2 points to East-West."),
    ],
)
def test_a_situation_and_a_finished_hands_result_are_the_same_words(text, words):
    assert hands.situation(parse(text)) == words
    (hand,) = read(text)[0].hands
    assert (hands.result(hand) == words) == hand.is_finished


def test_only_the_dealer_picks_it_up():
    assert hands.choice_label(parse(DEAL), Bid.ORDER) == "Order it up"
    assert hands.choice_label(parse(DEAL + "bids: p p p"), Bid.ORDER_ALONE) == "Pick it up alone"


def test_numbers():
    assert [counted(count, "day") for count in (0, 1, 1000)] == ["0 days", "1 day", "1,000 days"]
    assert (signed(-0.001), signed(-0.01)) == ("+0.00", "-0.01")
