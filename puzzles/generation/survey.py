"""Measuring the sayings on the positions in which they come up in self-play."""

import random
from collections.abc import Iterator

from puzzles.course import Figures, Survey, Tally
from puzzles.generation.self_play import decisions
from puzzles.sayings import ASIDES, advice_on, by_rules, lesson_ids
from puzzles.sayings.advice import Advice
from solver.engine import default_engine
from solver.game.rules import Rules
from solver.results import DIGITS, Decision, grade_loss

SAMPLES = 500
EXTRA_AUCTIONS = 2  # without them, a stuck dealer would hardly come up


def tallied(tally: Tally, advice: Advice, decision: Decision) -> Tally:
    """With one more position, in which the best way to follow the saying meets the best way to break it."""
    following = next(choice for choice in decision.choices if choice.action in advice.actions)
    breaking = next(choice for choice in decision.choices if advice.is_broken_by(choice.action))
    ahead, behind = sorted((following, breaking), key=lambda choice: choice.loss)
    gap = behind.loss - ahead.loss
    # Both are errors where the best choice is one on which the saying is silent.
    is_clear = behind.grade.is_error and (not ahead.grade.is_error or grade_loss(gap, behind.loss_error).is_error)
    is_right, is_wrong = is_clear and ahead is following, is_clear and ahead is breaking
    return Tally(
        tally.positions + 1,
        tally.right + is_right,
        tally.wrong + is_wrong,
        round(tally.saved + is_right * gap, DIGITS),
        round(tally.lost + is_wrong * gap, DIGITS),
    )


def measure(survey: Survey, wanted: tuple[int, int], max_games: int, is_variant: bool = False) -> Iterator[None]:
    """Tally the first positions of each saying, so many usual and so many exceptions. Pauses after each game."""
    names = (*lesson_ids(is_variant), *(ASIDES if is_variant else ()))
    survey.lessons = {name: survey.lessons.get(name, Figures()) for name in names}
    while survey.games < max_games:
        short = [
            name
            for name, (usual, other) in survey.lessons.items()
            if usual.positions < wanted[0] or (other.positions < wanted[1] and name not in ASIDES)
        ]
        for rules, measured in by_rules(short).items():
            _tally_game(survey, wanted, rules, measured)
        survey.games += 1
        yield


def _tally_game(survey: Survey, wanted: tuple[int, int], rules: Rules, names: set[str]) -> None:
    rng = random.Random(f"survey:{survey.seed}:{survey.games}")
    for position in decisions(rng, EXTRA_AUCTIONS, rules):
        decision, seed = None, rng.getrandbits(30)
        for name, advice in advice_on(position, names):
            tallies, group = list(survey.lessons[name]), int(advice.is_exception)
            if tallies[group].positions < wanted[group] and not (advice.is_exception and name in ASIDES):
                decision = decision or default_engine().analyze(position, SAMPLES, seed, 1, reasons=False)
                tallies[group] = tallied(tallies[group], advice, decision)
                survey.lessons[name] = Figures(*tallies)
