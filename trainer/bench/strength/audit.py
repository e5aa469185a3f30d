"""Whether verdicts stand when the deciding seat plays its later cards by search, and not by the networks.

Each choice is played out both ways in the same deals, and what the search gains is added to the verdict's value.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import typer

from puzzles.bank import shipped
from solver.analysis.deals import filled_in
from solver.analysis.payoffs import Payoffs
from solver.analysis.preferences import favourite
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.engine import default_engine
from solver.game.actions import Action, action_code
from solver.game.position import Phase, Position
from solver.game.seats import Seat
from solver.kernels.encoding import DEALT_AGAIN
from solver.model.model import Model
from solver.notation.handfile.writer import write
from solver.results import BANDS, Decision, Grade
from solver.support.workers import processes
from trainer.bench.positions import hands, real_decisions

DEALS_A_CHUNK, CHUNKS_A_ROUND, MOST_ROUNDS = 8, 6, 16


class Verdict(NamedTuple):
    position: Position
    decision: Decision
    wrong: Action


def _gain(position: Position, seat: Seat, member: Model, values: dict[int, float]) -> float:
    """What searching gains in one deal. The two ways run alike until they choose differently."""
    while position.phase is not Phase.OVER:
        action = _by_network(position.view(position.turn), member)
        if position.turn == seat and position.phase is Phase.PLAY and _by_search(position.view(seat)) != action:
            searched, plain = (_finish(position, each, member).points(seat) for each in (seat, None))
            return values[searched] - values[plain]
        position = position.advance(action)
    return 0.0


def _finish(position: Position, searcher: Seat | None, member: Model) -> Position:
    while position.phase is not Phase.OVER:
        seen = position.view(position.turn)
        position = position.advance(_by_search(seen) if position.turn == searcher else _by_network(seen, member))
    return position


@cache
def _by_network(seen: Position, member: Model) -> Action:
    actions = seen.legal_actions()
    return actions[0] if len(actions) == 1 else favourite(View(seen, member))


@cache
def _by_search(seen: Position) -> Action:
    return default_engine().player("full")(seen, 0)


def _audited(verdict: Verdict) -> tuple[float, float]:
    """The loss with search, and its 95% half-width. It goes on while that leaves in doubt whether it is an error."""
    view, loss = View(verdict.position, model := default_engine().model), verdict.decision.choice(verdict.wrong).loss
    sampler, members = Sampler(view, 1), [model.part([member]) for member in model.members]
    payoffs = Payoffs.from_position(view.position, view.seat, model)
    values = dict(zip(payoffs.scores[:DEALT_AGAIN].tolist(), payoffs.values[:DEALT_AGAIN].tolist(), strict=True))
    plan = sampler.plan(DEALS_A_CHUNK)
    gains, weights = list[float](), list[float]()
    for first in range(0, CHUNKS_A_ROUND * MOST_ROUNDS, CHUNKS_A_ROUND):
        for deal in sampler.draw(plan, range(first, first + CHUNKS_A_ROUND)):
            dealt, member = filled_in(view, deal), members[deal["member"]]
            best, wrong = (
                _gain(dealt.advance(action), view.seat, member, values)
                for action in (verdict.decision.best.action, verdict.wrong)
            )
            gains.append(best - wrong)
            weights.append(deal["weight"])
        shares = np.array(weights) / sum(weights)
        change = float(shares @ gains)
        # One more deal's swing stands in for those too rare to have turned up.
        error = 1.96 * float(np.sqrt(shares**2 @ (np.array(gains) - change) ** 2 + (2 / len(gains)) ** 2))
        if abs(loss + change - BANDS[Grade.INACCURACY]) > error:
            break
    _by_network.cache_clear()
    _by_search.cache_clear()
    return loss + change, error


def _mistakes(seed: int) -> Iterator[Verdict]:
    """The club player's, as a review grades them."""
    for hand in hands(seed, "club"):
        for position, played in real_decisions(hand):
            decision = default_engine().grade(position, played, reasons=False)
            if decision.choice(played).grade.is_serious:
                yield Verdict(position.view(position.turn), decision, played)


def main(mistakes: int = 300, puzzles: int = 100, seed: int = 24) -> None:
    bank = random.Random(seed).sample([each for each in shipped().values() if not each.is_retired], puzzles)
    groups = {
        "mistakes and blunders": list(islice(_mistakes(seed), mistakes)),
        "puzzles' tempting choices": [Verdict(each.position, each.decision, each.tempting) for each in bank],
    }
    with processes(None) as pool:
        for name, verdicts in groups.items():
            losses, errors = np.array(list(pool.map(_audited, verdicts))).reshape(-1, 2).T
            before = np.array([each.decision.choice(each.wrong).loss for each in verdicts])
            fallen = losses < BANDS[Grade.INACCURACY]
            for place in np.flatnonzero(fallen).tolist():
                position, decision, wrong = verdicts[place]
                choice = f"{action_code(wrong)} for {action_code(decision.best.action)}"
                print(
                    f"{write(position)}{choice}: {before[place]:.2f}, then {losses[place]:.2f} ± {errors[place]:.2f}\n"
                )
            print(
                f"Of {len(verdicts)} {name}, {fallen.sum()} are errors no more, and {(losses < 0).sum()} are reversed."
            )
            print(f"Their mean loss goes from {before.mean():.3f} to {losses.mean():.3f}.", flush=True)


if __name__ == "__main__":
    typer.run(main)
