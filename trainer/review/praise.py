"""Finding a decision that was hard, and right on what its player could see."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from solver.engine import Engine
from solver.explain import reason
from solver.game.actions import Bid
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.seats import side_of
from solver.results import BANDS, Choice, Decision, Grade
from trainer.review.report import Move
from trainer.review.settings import Settings

HARD = 1 / 4  # the share of strong players who would make an error
HARD_BLUNDER = 1 / 2  # the model of people overrates how often they make a wide one
LEAST_SAVED = 0.10  # points, against the likeliest of those errors
SURELY_BEST = 0.9  # the share of a hand's completions
DEALS = 1024  # a review stops sampling once the choice made is graded, long before the others' losses are known
MOST_TRIED = 3


def difficulty(decision: Decision) -> float:
    return sum(choice.popularity or 0 for choice in decision.choices if choice.grade.is_error)


def temptation(decision: Decision) -> Choice:
    """The error that is likeliest to be made. There must be one."""
    errors = (choice for choice in decision.choices if choice.grade.is_error)
    return max(errors, key=lambda choice: choice.popularity or 0)


def merit(decision: Decision) -> float:
    """0 unless the choice made deserves praise. How hard it was counts for more than what it saved."""
    assert decision.played is not None
    own, hard = decision.choice(decision.played), difficulty(decision)
    if own.loss or own.best_in < SURELY_BEST or hard < HARD or (saved := temptation(decision).loss) < LEAST_SAVED:
        return 0
    # A bid with a card missing is seldom known to have been hard, and never if the other choice is far behind.
    doubts = (saved >= BANDS[Grade.BLUNDER], decision.kind is Phase.BID and decision.completions > 1)
    if all(doubts) or (any(doubts) and hard < HARD_BLUNDER):
        return 0
    # Beyond a mistake, a wider gap only makes the choice plainer.
    return hard**2 * min(saved, 2 * BANDS[Grade.MISTAKE])


def shortlist(moves: Sequence[Move]) -> dict[int, Move]:
    """Those of a player's moves that may deserve praise, by their places, the most deserving first."""
    merits = {at: merit(move.decision) for at, move in enumerate(moves) if move.decision and not move.is_unclear}
    return {at: moves[at] for at in sorted(filter(merits.get, merits), key=lambda at: -merits[at])[:MOST_TRIED]}


def best_of(moves: Mapping[int, Move], settings: Settings, engine: Engine) -> tuple[int, Decision] | None:
    """The place of the one to praise in a `shortlist`, and its verdict on fresh deals."""
    for at, move in moves.items():
        view, action = move.position.view(move.seat), move.action
        effort = (settings.samples or DEALS, settings.seed ^ 1, 1)
        try:
            fresh = engine.grade(view, action, *effort, engine=settings.engine, reasons=False)
        except InputError:  # so few deals fit the record that these found none
            continue
        if not merit(fresh) or _is_needless_loner(view, temptation(fresh)):
            continue
        # Of cards that play alike, the reason names the first.
        choices = sorted(fresh.choices, key=lambda choice: choice.action != action)
        argued = replace(fresh, choices=tuple(choices), played=temptation(fresh).action)
        if settings.reasons:
            argued = engine.with_reasons(view, argued, settings.seed, brief=True)
        return at, replace(argued, played=action, reason=reason(argued, argued.played))
    return None


def _is_needless_loner(view: Position, error: Choice) -> bool:
    """Nobody needs telling not to go alone when one point wins."""
    is_out = (
        view.score is not None and not view.rules.points and view.score[side_of(view.turn)] + 1 >= view.rules.target
    )
    return is_out and isinstance(error.action, Bid) and (error.action.is_alone or error.action is Bid.TAKE_OVER)
