"""A bid with a hand told in part, where only the mean is wanted: each deal has any hand that it could be."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from solver.analysis import play
from solver.analysis.numbering import action_numbers
from solver.analysis.simulation import Simulation
from solver.analysis.tally import chunk_totals
from solver.analysis.view import View
from solver.analysis.weights import Plan
from solver.game.actions import Action
from solver.game.cards import CARDS
from solver.game.partial.holdings import cards_in, holdings
from solver.game.position import Position
from solver.game.seats import SEATS
from solver.game.told import NOTHING_TOLD
from solver.model.model import Model
from solver.native.records import Array


class TooRareError(Exception):
    """Hardly any deal has such bidding, so deals have to be weighed and not sifted."""


@lru_cache(1)  # the cells of a grid of scores share it
def _hands(seen: Position) -> tuple[list[list[int]], Array]:
    """Their cards, and each as a set in the dealt layout."""
    hands, numbers = (
        [cards_in(each.cards) for each in holdings(seen, seen.turn, seen.upcard)],
        action_numbers(seen.turned, seen.rules),
    )
    return hands, np.array([sum(1 << numbers[card] for card in hand) for hand in hands], np.int64)


class _AnyHand(Simulation):
    hands: Array

    def sample(self, plan: Plan, chunks: range, actions: list[Action], threads: int) -> Array:
        deals, _ = self.sampler.sift(self.hands, wanted := plan.kept * len(chunks), str(chunks.start))
        if len(deals) < wanted:
            raise TooRareError
        deals["chunk"] = np.arange(wanted) % len(chunks)
        # A bid is read alike by every member, so any of them can play the deal out.
        members = np.arange(chunks.start, chunks.stop) % len(self.view.model.members)
        deals["member"] = members[deals["chunk"]]
        deals = deals.take(deals["member"].argsort(kind="stable"))  # which keeps each one's networks in the cache
        hidden = play.hidden_outcomes(self.sampler, deals, actions)
        return chunk_totals(deals, (hidden, hidden), len(chunks))


def any_hand(seen: Position, model: Model, seed: int) -> Simulation | None:
    """None unless the seat's own cards are all that is missing, and every such hand has the same bids open."""
    rules, seat = seen.rules, seen.turn
    by_the_cards = rules.natural, rules.natural_pickup, rules.go_under, rules.farmer, rules.no_ace_no_face
    is_plain = seen.upcard in CARDS and not seen.later and replace(seen.told, hands=NOTHING_TOLD.hands) == NOTHING_TOLD
    if seen.contract or any(by_the_cards) or not is_plain or not (seen.hand(seat) or seen.told.hands[seat]):
        return None
    cards, hands = _hands(replace(seen, score=None))
    if len(cards) < 2:
        return None
    one = tuple(frozenset(cards[0] if each == seat else ()) for each in SEATS)
    simulation = _AnyHand(View(replace(seen, hands=one, told=NOTHING_TOLD), model), seed, 1.0)
    simulation.hands = hands
    return simulation
