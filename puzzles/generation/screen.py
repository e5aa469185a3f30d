"""Whether a position makes a puzzle. The cheap tests come first, since most positions fail."""

import random
from collections.abc import Callable

from puzzles.generation.recheck import explained
from puzzles.puzzle import Puzzle
from solver.engine import Engine
from solver.game.actions import Action, Bid, is_card
from solver.game.cards import strength
from solver.game.position import Phase, Position
from solver.results import Choice, Decision

MARGIN = 0.1  # the least by which the answer beats every other choice, in points
OBVIOUS_MARGIN = 0.8
NEAR_MISS = 0.35  # a choice that the club player avoids tempts only if it loses less than this
SMALL_SAMPLE = 128
LARGE_SAMPLE = (1000, 3000)  # the closer the call, the more deals
# A policy that is torn between choices seldom has a clear answer.
LEAST_CONFIDENCE = {Phase.BID: 0.6, Phase.DISCARD: 0.85, Phase.EXCHANGE: 0.85, Phase.PLAY: 0.85}
PLAUSIBLE = 0.01  # a card that the policy likes this much may tempt a player


def judge(
    engine: Engine,
    position: Position,
    rng: random.Random,
    may_be_wanted: Callable[[Action, Action], bool],
    samples: int | None = None,
    threads: int | None = None,
) -> Puzzle | None:
    """The puzzle in `position`, if there is one. `may_be_wanted(answer, tempting)` is asked about early guesses."""
    seed = int(rng.random() * 2**30)
    # 1. The policy and the club player, with no sampling.
    liking = engine.preferences(position)
    favourite, second, *_ = sorted(liking, key=liking.__getitem__, reverse=True)
    habit = engine.player("club")(position, seed)
    is_routine = position.phase is Phase.PLAY and habit == favourite and liking[second] < PLAUSIBLE
    if is_routine or liking[favourite] < LEAST_CONFIDENCE[position.phase]:
        return None
    if not may_be_wanted(favourite, second if habit == favourite else habit):
        return None

    def wanted_lure(decision: Decision) -> Action | None:
        tempting = _tempting(position, decision, habit, liking)
        return tempting if tempting is not None and may_be_wanted(decision.best.action, tempting) else None

    return confirm(engine, position, seed, wanted_lure, samples, threads)


def confirm(
    engine: Engine,
    position: Position,
    seed: int,
    lure: Callable[[Decision], Action | None],
    samples: int | None = None,
    threads: int | None = None,
    most_right: int = 1,
) -> Puzzle | None:
    """The puzzle, if all but `most_right` choices are clearly wrong, and `lure` finds a tempting one among them."""
    # 2. A small sample.
    first = engine.analyze(position, SMALL_SAMPLE, seed, threads, reasons=False)
    leading = [choice.action for choice in first.choices if choice.loss <= MARGIN]
    if len(leading) > most_right or lure(first) in (None, *leading):
        return None
    if (needed := _samples_needed(first.choices[len(leading)])) is None:
        return None
    # 3. A fresh, larger one, whose values are stored.
    decision = engine.analyze(position, samples or needed, seed + 2**30, threads, reasons=False)
    right = [choice for choice in decision.choices if not _is_beaten(choice)]
    if any(choice.grade.is_error or choice.action not in leading for choice in right):
        return None
    if (tempting := lure(decision)) is None or tempting in leading:
        return None
    habit, liking = engine.player("club")(position, seed), engine.preferences(position)
    return explained(
        Puzzle.from_decision(position, decision, tempting, _rating(position, decision, habit, liking)), engine
    )


def _samples_needed(rival: Choice) -> int | None:
    """Enough to confirm the lead with room to spare, or None if that is out of reach."""
    least, most = LARGE_SAMPLE
    needed = SMALL_SAMPLE * (rival.loss_error / min(rival.loss / 3, rival.loss - MARGIN)) ** 2
    return None if needed > 1.5 * most else min(max(round(needed), least), most)


def _is_beaten(choice: Choice) -> bool:
    """By the margin with one standard error to spare, and by three standard errors in all."""
    return (
        not choice.is_style and choice.loss - choice.loss_error / 2 >= MARGIN and choice.loss >= 1.5 * choice.loss_error
    )


def _tempting(position: Position, decision: Decision, habit: Action, liking: dict[Action, float]) -> Action | None:
    """The wrong choice that a player might well make. Without one, the position is trivial."""
    best, rival = decision.choices[:2]
    if rival.loss > OBVIOUS_MARGIN:
        return None
    if habit != best.action:
        return habit
    if position.phase is Phase.BID and position.contract is None and len(decision.choices) == 2:
        return rival.action  # a turned joker, or a dealer's partner who must go alone: there is nothing else to try
    if rival.loss > NEAR_MISS:
        return None
    if is_card(rival.action):
        assert is_card(best.action)
        is_lower = strength(rival.action, position.trump) < strength(best.action, position.trump)
        is_plausible = liking[rival.action] >= PLAUSIBLE or (is_lower and position.phase is Phase.DISCARD)
    elif position.is_answering:  # to pass is always natural, and to play alone tempts if it may score four
        four = rival.ours.march if rival.action is Bid.TAKE_OVER else rival.theirs.euchred
        is_plausible = rival.action is Bid.PASS or four >= 0.1
    elif rival.action is Bid.PASS:
        is_plausible = best.ours.euchred >= 0.15  # there is something to fear
    elif isinstance(rival.action, Bid) and rival.action.is_alone:
        is_plausible = rival.ours.march >= 0.1
    else:
        is_plausible = rival.ours.euchred <= max(0.55, best.ours.euchred + 0.15)
    return rival.action if is_plausible else None


def _rating(position: Position, decision: Decision, habit: Action, liking: dict[Action, float]) -> int:
    """An estimate from the position: no human results lie behind it."""
    best, rival = decision.best, next(choice for choice in decision.choices if choice.grade.is_error)
    closeness = max(0.0, 1 - (rival.loss - MARGIN) / 0.4)
    hardness = (
        500 * closeness
        + 350 * decision.choice(habit).grade.is_error
        + 250 * (1 - liking[best.action])
        + 150 * any(choice.points > best.points for choice in decision.choices)  # the score changes the answer
        + 50 * (position.round == 2 or position.phase is not Phase.BID)
    )
    return 1000 + round(hardness)
