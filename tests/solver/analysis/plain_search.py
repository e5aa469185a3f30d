"""Checks the solver for the other euchres against a plain alpha-beta. `python -m tests.solver.analysis.plain_search N`
does so on N positions of each kind."""

import random
import sys
from dataclasses import replace

from solver.analysis.double_dummy import maker_tricks
from solver.game.actions import Bid
from solver.game.cards import beats, suit_of
from solver.game.game import deal
from solver.game.position import Phase
from solver.game.rules import Rules

KINDS = {
    "24 cards": Rules(),
    "joker": Rules(joker=True),
    "28 cards": Rules(cards=28),
    "28 and a joker": Rules(cards=28, joker_spades=True),
    "32 cards": Rules(cards=32),
    "32 and a joker": Rules(cards=32, joker=True),
    "no trump": Rules(notrump=True),
    "no trump, 32 cards": Rules(cards=32, notrump=True),
}


def alpha_beta(hands, trump, leader, side, trick, low, high):
    """The tricks still to come for `side`, if between `low` and `high`. A seat that sits out has None."""
    seats = [seat % 4 for seat in range(leader, leader + 4) if hands[seat % 4] is not None]
    if len(trick) == len(seats):
        best = trick[0]
        for card in trick:
            best = card if beats(card, best, trump) else best
        winner = seats[trick.index(best)]
        won, left = winner % 2 == side, len(hands[winner])
        if not left or won >= high or won + left <= low:
            return won if not left or won >= high else won + left
        return won + alpha_beta(hands, trump, winner, side, (), low - won, high - won)
    seat = seats[len(trick)]
    following = [card for card in hands[seat] if trick and suit_of(card, trump) == suit_of(trick[0], trump)]
    for card in following or hands[seat]:
        rest = (*hands[:seat], hands[seat] - {card}, *hands[seat + 1 :])
        result = alpha_beta(rest, trump, leader, side, (*trick, card), low, high)
        low, high = (max(low, result), high) if seat % 2 == side else (low, min(high, result))
        if low >= high:
            break
    return low if seat % 2 == side else high


def random_position(rules, rng):
    """At any point of the play, and half the time at its start. Anyone may be alone."""
    position = deal(rng, rng.randrange(4), None, replace(rules, partner_alone=True, defend_alone_any=True))
    while position.phase is not Phase.PLAY:
        actions = position.legal_actions()
        if rules.notrump and position.contract is None:
            actions = [Bid.NO_TRUMP] * 3 + [Bid.NO_TRUMP_ALONE] if position.round == 2 else [Bid.PASS]
        position = position.apply(Bid.PASS if Bid.PASS in actions and rng.random() < 0.7 else rng.choice(actions))
    for _ in range(rng.choice([0, rng.randrange(5 * len(position.tricks[0].seats))])):
        position = position.apply(rng.choice(position.legal_actions()))
    return position


def disagreements(rules, count):
    for seed in range(count):
        position = random_position(rules, random.Random(seed))
        contract, trick, side = position.contract, position.tricks[-1], position.contract.maker % 2
        hands = tuple(None if seat in contract.absent else position.held(seat) for seat in range(4))
        to_come = alpha_beta(hands, contract.trump, trick.seats[0], side, trick.cards, 0, 5)
        if maker_tricks(position) != position.tricks_won[side] + to_come:
            yield position


if __name__ == "__main__":
    for name, rules in KINDS.items():
        print(f"{name}: {len([*disagreements(rules, int(sys.argv[1]))])} disagreements", flush=True)
