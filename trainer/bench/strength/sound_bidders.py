"""Tables of sound bidders who call about as often as real ones do. The model of people knows nothing of them.

Three seats in ten bid as the policy does. The rest call when the open-card value of a call passes a threshold.
"""

import random

import numpy as np

from solver.analysis import play
from solver.analysis.payoffs import Payoffs
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.engine import default_engine
from solver.game.actions import Action, Bid
from solver.game.game import deal
from solver.game.position import Phase, Position
from solver.game.seats import SEATS
from solver.players.match import play_hand

BY_POLICY, DEALS = 0.3, 48
EARLY_TURNS, EARLY, LATE = 3, 0.45, 0.0  # the thresholds, in points


def by_open_cards(position: Position, seed: int) -> Action:
    view = View(position, default_engine().model, infer=False)
    sampler, points = Sampler(view, seed), Payoffs.from_position(view.position, view.seat, view.model).points
    calls: list[Action] = [action for action in view.actions if action is not Bid.PASS]
    values = points[play.outcomes(sampler, sampler.draw(Plan(DEALS)), calls, hidden=False)[0]].mean(axis=0)
    is_enough = values.max() > (EARLY if position.passes < EARLY_TURNS else LATE)
    return calls[int(np.argmax(values))] if is_enough or Bid.PASS not in view.actions else Bid.PASS


def auction(number: int) -> Position:
    """One deal, bid to its end."""
    rng, policy = random.Random(f"sound {number}"), default_engine().player("policy")
    position = deal(rng, number % 4)
    bidders = [policy if rng.random() < BY_POLICY else by_open_cards for _ in SEATS]
    while position.phase is Phase.BID:
        position = position.advance(bidders[position.turn](position, number))
    return position


def played_out(position: Position) -> Position:
    policy = default_engine().player("policy")
    return play_hand(position, (policy, policy), 0)
