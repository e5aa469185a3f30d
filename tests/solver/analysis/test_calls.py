"""What is read into a call, against bidders that the model of people was not fitted to."""

import random
from dataclasses import replace

import numpy as np
import pytest

import solver
from solver.game.actions import Bid
from solver.game.cards import STANDARD_DECK
from solver.game.seats import SEATS, partner_of
from solver.game.styles import Style
from trainer.bench.strength.calls import Reading, simulated
from trainer.bench.strength.sound_bidders import by_open_cards

CALLS = 30
# The hand of the maker's partner, with the ten of hearts up. Diamonds are named in round two.
HANDS = {
    (1, True): "JH 9S AC TC QD",
    (1, False): "QH 9S AC TC QD",
    (2, True): "JD 9S QC TC 9H",
    (2, False): "QD 9S QC TC 9H",
}


def sound_calls(turn, has_bower):
    """Deals in which bidders who go by the open cards pass until this turn, and then make the call."""
    call, round_ = (Bid.ORDER, 1) if turn <= 4 else (Bid.DIAMONDS, 2)
    rng, seat = random.Random(turn), (turn + 1) % 4 + 1
    start = solver.parse(f"seat: {seat}\nhand: {HANDS[round_, has_bower]}\nupcard: TH").rewind()
    viewer, unseen = start.seat, sorted(set(STANDARD_DECK).difference(*start.hands, [start.upcard]))
    while True:
        rng.shuffle(unseen)
        hands = [start.hands[each] or frozenset(unseen[5 * ((each - viewer) % 4 - 1) :][:5]) for each in SEATS]
        end = replace(start, hands=tuple(hands), seat=None, bids=(*[Bid.PASS] * (turn - 1), call))
        steps = [step for step in end.history()[::-1] if step[0].turn != viewer]
        assert end.contract.maker == partner_of(viewer)
        if all(by_open_cards(position, 0) is bid for position, bid in steps):
            yield end


@pytest.mark.parametrize(("turn", "has_bower"), [(1, True), (2, False), (3, True), (3, False), (4, True), (5, False)])
def test_a_call_is_read_as_sound_bidders_make_it(turn, has_bower):
    calls = sound_calls(turn, has_bower)
    found = [each for _ in range(CALLS) for each in simulated(next(calls)) if each.is_partner]
    mean = Reading(*np.mean(found, axis=0))
    assert mean.has_bower == has_bower
    assert mean.trumps == pytest.approx(mean.held, abs=0.4)
    assert mean.euchre == pytest.approx(mean.was_euchred, abs=0.15)


@pytest.mark.parametrize("table", ["expert", "timid", "bold", "club"])
@pytest.mark.parametrize(
    "text", ["seat: 2\nbids: p p p order\nplay: KS", "seat: 1\nbids: p p order", "seat: 3\nbids: order\nplay: 9H QH"]
)
def test_a_partner_who_calls_without_the_right_bower_has_trumps(engine, text, table):
    position = solver.parse(f"{text}\nhand: JH 9S AC TC QD\nupcard: TH\ntable: partner {table}")
    assert engine.analyze(position, 1024, reasons=False).choices[0].outcomes[-2] < (
        0.25 if table == Style.BOLD else 0.12
    )


def test_a_first_seat_order_at_nine_six_is_often_a_donation(engine):
    hand = "seat: 2\nhand: 9S TS AC TC QD\nupcard: 9H\nbids: order\nplay: KS\n"
    level, behind = (engine.analyze(solver.parse(hand + score), 1024, reasons=False) for score in ("", "score: 6-9"))
    assert behind.choices[0].outcomes[2] > level.choices[0].outcomes[2] + 0.2


@pytest.mark.parametrize("turn", range(1, 8))
def test_a_call_grows_likelier_as_the_hand_grows_better_for_it(engine, turn):
    suit, left, call = ("H", "JD", Bid.ORDER) if turn <= 4 else ("D", "JH", Bid.DIAMONDS)
    hands = [
        "9S TS 9C TC QC",
        f"9S TS 9C Q{suit} K{suit}",
        f"9S 9C Q{suit} K{suit} {left}",
        f"9S AC K{suit} {left} J{suit}",
    ]
    texts = (f"seat: {(turn - 1) % 4 + 1}\nround: {1 + (turn > 4)}\nhand: {hand}\nupcard: TH" for hand in hands)
    likings = [engine.popularity(solver.parse(text))[Style.EXPERT] for text in texts]
    chances = [sum(chance for bid, chance in each.items() if bid.is_call and bid.suit == call.suit) for each in likings]
    assert chances == sorted(chances)
    assert chances[0] < 0.05 < 0.7 < chances[-1]
