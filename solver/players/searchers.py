"""The players that need the engine."""

from dataclasses import replace

import numpy as np

from solver.analysis.engine import run_study, until_known
from solver.analysis.study import Effort
from solver.analysis.worth import Worth
from solver.game.actions import Action, Bid
from solver.game.cards import strength
from solver.game.position import Phase, Position
from solver.game.touching import touching_groups
from solver.policy.advice import favourite
from solver.search.sampler import Plan, Sampler
from solver.search.sight import Sight

TEXTBOOK_DEALS = 50
# Far less than an analysis takes, so that matches of thousands of deals are practical.
BIDDING_EFFORT, CARD_EFFORT = Effort(64, 4096, until_known(0.04)), Effort(96, 1024, until_known(0.04))


def policy(position: Position, seed: int) -> Action:
    """The networks' favourite, with no search."""
    return favourite(position)


def textbook(position: Position, seed: int) -> Action:
    """Plain Monte Carlo: the best mean open-card points over 50 uniform deals, with a pass worth 0."""
    sight = Sight(replace(position, score=None), infer=False)
    sampler, points = Sampler(sight, seed), Worth.from_position(sight.position, sight.seat).points
    actions = [action for action in sight.actions if action is not Bid.PASS]
    outcomes, _ = sampler.outcomes(sampler.draw(Plan(1), range(TEXTBOOK_DEALS)), actions, hidden=False)
    totals: dict[Action, int] = dict(zip(actions, np.sum(points[outcomes], axis=0).tolist(), strict=True))

    def rank(action: Action) -> tuple[int, int]:
        return -totals.get(action, 0), 0 if isinstance(action, Bid) else strength(action, position.trump)

    return min(sight.actions, key=rank)


def searched(position: Position, seed: int, engine: str) -> Action:
    """The best choice of a short analysis."""
    if len(touching_groups(position)) == 1:
        return favourite(position)
    effort = BIDDING_EFFORT if position.phase is Phase.BID else CARD_EFFORT
    study = run_study(Sight(position), effort, seed, 1, engine)
    return study.actions[study.ranking()[0]]
