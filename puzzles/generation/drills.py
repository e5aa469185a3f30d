"""Finding each lesson's puzzles: in the bank where it has them, and otherwise in self-play."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from puzzles.bank import Bank
from puzzles.course import Drill, Drills
from puzzles.daily import daily_ids
from puzzles.generation.screen import confirm
from puzzles.generation.self_play import decisions
from puzzles.generation.survey import EXTRA_AUCTIONS
from puzzles.puzzle import Puzzle
from puzzles.sayings import BEFORE_PLAY, advice_on, by_rules, is_lookalike, lesson_ids, rules_of
from puzzles.sayings.advice import Advice
from puzzles.symmetry import identify
from solver.engine import default_engine
from solver.game.actions import Action, Bid
from solver.game.position import Position
from solver.game.rules import Rules
from solver.results import Decision

LEAST_CONFIDENCE = 0.7  # of the policy in one side of the saying, below which the answer is seldom clear
OBVIOUS_MARGIN = 1.2  # wider than for the rest of the bank, since a lesson needs easy puzzles too
# After this many games, a lesson that is still short asks less of the policy, and takes puzzles in which two choices
# are right, such as either of two aces. After twice as many, its look-alikes need not be of its exception's kind.
PATIENCE = 300


def places(position: Position, answers: list[Action]) -> set[int]:
    """Where the answers stand among the choices as they are listed: from 0, and also -1 for the last."""
    legal = position.legal_actions()
    return {*map(legal.index, answers), *[-1] * (legal[-1] in answers)}


def _turns_on_loner(advice: Advice, answer: Action) -> bool:
    """Whether the answer is to go alone, though the saying is silent on that."""
    if not (isinstance(answer, Bid) and answer.is_alone):
        return False
    with_partner = Bid.ORDER if answer.suit is None else Bid.from_call(answer.suit, False)
    return (answer in advice.actions) == (with_partner in advice.actions)


class Needs:
    """What the lessons still lack. Each wants `half` of either sort, and about that many answers in a place at most."""

    def __init__(self, drills: Drills, half: int, names: Sequence[str]) -> None:
        self.drills, self.half = drills, half
        self.found = {name: Drill() for name in names}
        self.places: dict[str, Counter[int]] = {name: Counter() for name in names}

    @property
    def missing(self) -> dict[str, int]:
        return {name: lack for name, drill in self.found.items() if (lack := 2 * self.half - len(drill.asked))}

    def has_room(self, name: str, advice: Advice, position: Position, answers: list[Action]) -> bool:
        drill, is_opposite = self.found[name], is_lookalike(name, advice, answers[0])
        is_typical = is_opposite == advice.is_exception or (is_opposite and self.drills.games >= 2 * PATIENCE)
        if not is_typical or len(drill.lookalikes if is_opposite else drill.plain) >= self.half:
            return False
        is_spread = all(self.places[name][place] < self.half for place in places(position, answers))
        return is_spread and not _turns_on_loner(advice, answers[0])

    def offer(self, puzzle: Puzzle, only: str | None = None) -> bool:
        """Give the puzzle to the first lesson that has room, and whose saying is what it turns on."""
        for name, advice in advice_on(puzzle.position, self.found):
            if only not in (None, name) or puzzle.position.rules != rules_of(name):
                continue
            if not advice.divides(puzzle.answers, puzzle.tempting):
                continue
            if self.has_room(name, advice, puzzle.position, puzzle.answers):
                drill, is_opposite = self.found[name], is_lookalike(name, advice, puzzle.answers[0])
                (drill.lookalikes if is_opposite else drill.plain).append(puzzle.id)
                self.places[name].update(places(puzzle.position, puzzle.answers))
                return True
        return False


def _lure(needs: Needs, name: str, advice: Advice, position: Position, decision: Decision) -> Action | None:
    """The best choice on the other side of the saying, if the lesson has room for the answer."""
    best = [decision.best.action]
    rival = next((choice for choice in decision.choices if advice.divides(best, choice.action)), None)
    is_tempting = rival is not None and rival.loss <= OBVIOUS_MARGIN
    return rival.action if rival and is_tempting and needs.has_room(name, advice, position, best) else None


def _is_promising(needs: Needs, name: str, advice: Advice, position: Position, liking: dict[Action, float]) -> bool:
    """Whether the policy leans to a side of the saying for which the lesson has room."""
    least = LEAST_CONFIDENCE if needs.drills.games < PATIENCE else LEAST_CONFIDENCE / 2
    if position.rules.notrump:  # the policy calls it less often than the search does, and such hands are scarce
        least = 0
    for side in ([action for action in liking if action in advice.actions], [*filter(advice.is_broken_by, liking)]):
        guess = max(side, key=liking.__getitem__)
        if sum(map(liking.__getitem__, side)) >= least and needs.has_room(name, advice, position, [guess]):
            return True
    return False


def _search(bank: Bank, needs: Needs, rng: random.Random, rules: Rules, names: set[str]) -> None:
    engine, missing, served = default_engine(), needs.missing, set[str]()
    for position in decisions(rng, 0 if BEFORE_PLAY.isdisjoint(names) else EXTRA_AUCTIONS, rules):
        seed = rng.getrandbits(30)
        # One puzzle a lesson from a game, so that the scores vary.
        if not (said := list(advice_on(position, names - served))):
            continue
        liking = engine.preferences(position)
        said = [(name, advice) for name, advice in said if _is_promising(needs, name, advice, position, liking)]
        if said and identify(position) not in bank.puzzles:
            name, advice = max(said, key=lambda each: missing[each[0]])
            most_right = 2 if needs.drills.games >= PATIENCE and len(liking) >= 4 else 1
            lure = partial(_lure, needs, name, advice, position)
            puzzle = confirm(engine, position, seed, lure, threads=1, most_right=most_right)
            if puzzle and needs.offer(puzzle, name):
                bank.puzzles[puzzle.id] = puzzle
                served.add(name)


def fill(bank: Bank, drills: Drills, half: int, max_games: int) -> Iterator[dict[str, int]]:
    """Pauses after each game with what is missing: the bank and the drills may be saved at any pause.

    A lesson keeps the puzzles that still suit it. None is a daily puzzle, which a lesson would spoil.
    """
    needs = Needs(drills, half, lesson_ids(bank.rules.is_variant))
    for name, drill in drills.lessons.items():
        for each in (drill.worked, drill.exception, *drill.asked):
            if name in needs.found and each in bank.puzzles and not bank.puzzles[each].is_retired:
                needs.offer(bank.puzzles[each], name)
    drills.lessons = needs.found
    yield needs.missing
    while needs.missing and drills.games < max_games:
        if drills.games in (0, 2 * PATIENCE):
            taken = daily_ids().union(*(drill.asked for drill in needs.found.values()))
            for puzzle in bank.in_use:
                if puzzle.id not in taken:
                    needs.offer(puzzle)
        for rules, names in by_rules(needs.missing).items():
            _search(bank, needs, random.Random(f"drills:{drills.seed}:{drills.games}"), rules, names)
        drills.games += 1
        yield needs.missing


def retire_untaught(bank: Bank, drills: Drills) -> None:
    """Only a lesson may ask a puzzle with two answers, so one that its lesson has dropped is not asked again."""
    taught = {name for drill in drills.lessons.values() for name in (*drill.asked, drill.worked, drill.exception)}
    for puzzle in list(bank.in_use):
        if len(puzzle.answers) > 1 and puzzle.id not in taught:
            bank.puzzles[puzzle.id] = replace(puzzle, is_retired=True)
