"""Computer players. Each chooses for the seat on turn, from what that seat can see."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from solver.analysis import play
from solver.analysis.analyze import Options, simulate
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import favourite, popularity, preferences
from solver.analysis.simulation import Effort, Simulation
from solver.analysis.stopping import until_known
from solver.analysis.tally import VALUE
from solver.analysis.view import View
from solver.analysis.weights import Plan, Sampler
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import UNKNOWN, strength
from solver.game.position import Phase, Position
from solver.game.styles import Scouted, Style
from solver.model.model import Model
from solver.native.records import Array
from solver.players import Player, player_names

TEXTBOOK_DEALS = 50
# The searching players sample far less than an analysis does, so that matches of thousands of deals are practical.
LEAST, MOST_FOR_BIDS, MOST_FOR_CARDS = 128, 2048, 1024
PRECISION, OPEN_PRECISION, WORTH_FINDING = 0.03, 0.08, 0.02
CONVINCING = 0.4  # 95% half-widths by which the search must beat the policy's favourite to overrule it


def at_random(model: Model, position: Position, seed: int) -> Action:
    actions = position.legal_actions()
    return actions[int(random.Random(f"{seed} {len(position.actions)}").random() * len(actions))]


def club(model: Model, position: Position, seed: int) -> Action:
    """By rules of thumb. Of actions that they like equally it takes the first, so it has no whims."""
    chances = preferences(View(position, model, style=Style.CLUB))
    order = (
        sorted(chances, key=lambda card: card if is_card(card) else 0) if position.phase is Phase.DISCARD else chances
    )
    return max(order, key=lambda action: round(chances[action], 9))


def policy(model: Model, position: Position, seed: int, style: Style = Style.EXPERT) -> Action:
    """The networks' favourite, with no search, or the choice of a player of another style."""
    return favourite(View(position, model, style=style))


def as_scouted(model: Model, scouted: Scouted, position: Position, seed: int) -> Action:
    """Takes each action as often as inference expects of this player."""
    chances = popularity(View(position, model, style=scouted))
    rng = random.Random(f"{seed} {len(position.actions)} {sorted(position.hand(position.turn))}")
    return rng.choices([*chances], [*chances.values()])[0]


def textbook(model: Model, position: Position, seed: int) -> Action:
    """Plain Monte Carlo: the best mean open-card points over 50 uniform deals, with a pass worth 0."""
    view = View(replace(position, score=None), model, infer=False)
    sampler, points = Sampler(view, seed), Payoffs.from_position(view.position, view.seat, model).points
    # Once there is a contract, a pass has a value like any other choice.
    actions: list[Action] = [action for action in view.actions if action is not Bid.PASS or position.contract]
    plan = Plan(64, 1) if UNKNOWN in view.position.passed else Plan(1)  # most deals fit no exchange
    outcomes, _ = play.outcomes(sampler, sampler.draw(plan, range(TEXTBOOK_DEALS)), actions, hidden=False)
    totals: dict[Action, float] = dict(zip(actions, np.sum(points[outcomes], axis=0).tolist(), strict=True))

    def rank(action: Action) -> tuple[float, int]:
        return -totals.get(action, 0), strength(action, position.trump) if is_card(action) else 0

    return min(view.actions, key=rank)


def _leads(simulation: Simulation) -> tuple[int, Array, Array]:
    """The policy's favourite, how far each choice is ahead of it, and the error of that."""
    chances = [sum(simulation.preferences[action] for action in group) for group in simulation.groups]
    favoured, values = chances.index(max(chances)), simulation.tally.means[VALUE]
    return favoured, values - values[favoured], simulation.tally.sampling_errors(VALUE, favoured)


def _until_unchallenged(simulation: Simulation) -> Array:
    """Go on while some choice may be usefully better than the policy's favourite, but is not clearly so."""
    favoured, leads, errors = _leads(simulation)
    shortfall: Array = errors / np.maximum(np.maximum((WORTH_FINDING - leads) / CONVINCING, leads), PRECISION)
    shortfall[favoured] = shortfall.max()
    return shortfall


def searched(model: Model, position: Position, seed: int, engine: str) -> Action:
    """The best choice of a short analysis. Where that cannot tell, the full engine trusts its policy."""
    view = View(position, model)
    if len(view.groups) == 1:
        return favourite(view)
    most = MOST_FOR_BIDS if position.phase is Phase.BID else MOST_FOR_CARDS
    if engine == "open":
        simulation = simulate(
            view, Effort(LEAST, most // 2, until_known(OPEN_PRECISION)), Options(seed=seed, threads=1, engine=engine)
        )
        return simulation.actions[simulation.ranking()[0]]
    simulation = simulate(view, Effort(LEAST, most, _until_unchallenged), Options(seed=seed, threads=1, engine=engine))
    favoured, leads, errors = _leads(simulation)
    challenger = int(np.argmax(margins := leads - CONVINCING * errors))
    return simulation.actions[challenger if margins[challenger] > 1e-9 else favoured]


_BY_NAME: dict[str, Callable[[Model, Position, int], Action]] = {
    "random": at_random,
    "club": club,
    "textbook": textbook,
    "policy": policy,
    **{style.value: partial(policy, style=style) for style in (Style.TIMID, Style.BOLD, Style.BEGINNER)},
    "open": partial(searched, engine="open"),
    "full": partial(searched, engine="full"),
}


def find_player(model: Model, name: str | Scouted) -> Player:
    if isinstance(name, Scouted):
        return partial(as_scouted, model, name)
    bidder, card_player = (_BY_NAME[each] for each in player_names(name))

    def choose(position: Position, seed: int) -> Action:
        if len(actions := position.legal_actions()) == 1:
            return actions[0]
        return (bidder if position.phase is Phase.BID else card_player)(model, position, seed)

    return choose
