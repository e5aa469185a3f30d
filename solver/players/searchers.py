"""The players that need the engine."""

from dataclasses import replace

import numpy as np

from solver.analysis.effort import until_known
from solver.analysis.judging import run_study
from solver.analysis.preferences import favourite
from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.analysis.tally import VALUE
from solver.analysis.worth import Worth
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import strength
from solver.game.position import Phase, Position
from solver.game.styles import Style
from solver.model.model import Model
from solver.native.records import Array

TEXTBOOK_DEALS = 50
# The searching players sample far less than an analysis does, so that matches of thousands of deals are practical.
LEAST, MOST_FOR_BIDS, MOST_FOR_CARDS = 128, 2048, 1024
PRECISION, OPEN_PRECISION, WORTH_FINDING = 0.03, 0.08, 0.02
CONVINCING = 0.4  # 95% half-widths by which the search must beat the policy's favourite to overrule it


def policy(model: Model, position: Position, seed: int, style: Style = Style.EXPERT) -> Action:
    """The networks' favourite, with no search, or the choice of a player of another style."""
    return favourite(Sight(position, model, style=style))


def textbook(model: Model, position: Position, seed: int) -> Action:
    """Plain Monte Carlo: the best mean open-card points over 50 uniform deals, with a pass worth 0."""
    sight = Sight(replace(position, score=None), model, infer=False)
    sampler, points = Sampler(sight, seed), Worth.from_position(sight.position, sight.seat, model).points
    actions: list[Action] = [action for action in sight.actions if action is not Bid.PASS]
    outcomes, _ = sampler.outcomes(sampler.draw(Plan(1), range(TEXTBOOK_DEALS)), actions, hidden=False)
    totals: dict[Action, float] = dict(zip(actions, np.sum(points[outcomes], axis=0).tolist(), strict=True))

    def rank(action: Action) -> tuple[float, int]:
        return -totals.get(action, 0), strength(action, position.trump) if is_card(action) else 0

    return min(sight.actions, key=rank)


def _leads(study: Study) -> tuple[int, Array, Array]:
    """The policy's favourite, how far each choice is ahead of it, and the error of that."""
    chances = [sum(study.preferences[action] for action in group) for group in study.groups]
    favoured, values = chances.index(max(chances)), study.tally.means[VALUE]
    return favoured, values - values[favoured], study.tally.sampling_errors(VALUE, favoured)


def _until_unchallenged(study: Study) -> Array:
    """Go on while some choice may be usefully better than the policy's favourite, but is not clearly so."""
    favoured, leads, errors = _leads(study)
    shortfall: Array = errors / np.maximum(np.maximum((WORTH_FINDING - leads) / CONVINCING, leads), PRECISION)
    shortfall[favoured] = shortfall.max()
    return shortfall


def searched(model: Model, position: Position, seed: int, engine: str) -> Action:
    """The best choice of a short analysis. Where that cannot tell, the full engine trusts its policy."""
    sight = Sight(position, model)
    if len(sight.groups) == 1:
        return favourite(sight)
    most = MOST_FOR_BIDS if position.phase is Phase.BID else MOST_FOR_CARDS
    if engine == "open":
        study = run_study(sight, Effort(LEAST, most // 2, until_known(OPEN_PRECISION)), seed, 1, engine)
        return study.actions[study.ranking()[0]]
    study = run_study(sight, Effort(LEAST, most, _until_unchallenged), seed, 1, engine)
    favoured, leads, errors = _leads(study)
    challenger = int(np.argmax(margins := leads - CONVINCING * errors))
    return study.actions[challenger if margins[challenger] > 1e-9 else favoured]
