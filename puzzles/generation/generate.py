"""Filling a bank from self-play. The result depends on the seed, never on the workers or on interruptions."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from puzzles.bank import Bank
from puzzles.generation.screen import judge
from puzzles.generation.self_play import decisions
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import themes_under
from solver.engine import default_engine
from solver.explain import Theme, detect
from solver.game.actions import Action, Bid, action_code
from solver.game.position import Phase, Position
from solver.game.rules import BRITISH, Rules

BATCH = 8  # games searched against one state of the quotas
PER_GAME = 2  # puzzles of one group from one game, so that scores vary and a batch overshoots little
JOKER_UP = "joker up"
# Each group's share of the bids, or of the other puzzles.
TURN_SHARES = (0.15, 0.18, 0.12, 0.18, 0.15, 0.09, 0.07, 0.06)
# In the British game the dealer's partner can only pass or go alone, and the joker and the answers have turns too.
BRITISH_SHARES = {
    **{f"turn {turn}": share for turn, share in enumerate((0.11, 0.09, 0.08, 0.12, 0.09, 0.06, 0.05, 0.06), 1)},
    **{JOKER_UP: 0.1, Bid.TAKE_OVER.value: 0.14, Bid.DEFEND_ALONE.value: 0.1},
}
CARD_SHARES = {Kind.DISCARD: 0.2, Kind.LEAD: 0.45, Kind.PLAY: 0.35}
# The most that one answer may have of a turn, so that guessing fails. The stuck dealer cannot pass.
ANSWER_CAPS = {"pass": 0.5, "call": 0.48, "alone": 0.25}
STUCK_CAPS = {"call": 0.8, "alone": 0.35}
TWO_WAY_CAP = 0.6  # where there are only two choices. This one is never lifted.
# At some turns one answer is rare, so the caps are lifted after this many games for each puzzle wanted.
PATIENCE = 0.1
LEAST_PATIENCE = 96  # games, for a small bank
# A theme with less than this share of the bank is still collected after its group is full, so that it can be drilled.
THEME_SHARE = 0.008
_HAUNTS = {Theme.DONATION: ("turn 1", "turn 3")}  # where to look; the other scarce themes are those of the play

Mapper: TypeAlias = Callable[[Callable[[int], list[Puzzle]], range], Iterator[list[Puzzle]]]


def group_of(position: Position) -> str:
    if position.phase is not Phase.BID:
        return Kind.from_position(position).value
    if position.is_answering:
        return action_code(position.legal_actions()[-1])
    return JOKER_UP if position.must_take_joker else f"turn {len(position.bids) + 1}"


def _cap(position: Position, answer: Action) -> float:
    if position.phase is Phase.BID and len(position.legal_actions()) == 2:
        return TWO_WAY_CAP
    is_stuck = position.rules.stick and group_of(position) == "turn 8"
    return (STUCK_CAPS if is_stuck else ANSWER_CAPS).get(answer_class(answer), 1)


def answer_class(action: Action) -> str:
    if not isinstance(action, Bid):
        return "card"
    return "pass" if action is Bid.PASS else "call" if action.is_call and not action.is_alone else "alone"


@dataclass
class Quotas:
    wanted: dict[str, int]
    rules: Rules
    is_capped: bool = True
    found: Counter[str] = field(default_factory=Counter)
    answers: Counter[tuple[str, str]] = field(default_factory=Counter)
    themes: Counter[Theme] = field(default_factory=Counter)

    @classmethod
    def for_bank(cls, bank: Bank, bids: int, cards: int) -> "Quotas":
        turns = {f"turn {turn}": share for turn, share in enumerate(TURN_SHARES, 1)}
        wanted = {
            group: math.ceil(bids * share)
            for group, share in (BRITISH_SHARES if bank.rules == BRITISH else turns).items()
        }
        quotas = cls(wanted | {kind.value: math.ceil(cards * share) for kind, share in CARD_SHARES.items()}, bank.rules)
        for puzzle in bank.in_use:
            if puzzle.position.rules == bank.rules:  # a lesson's may have others
                quotas.add(puzzle)
        return quotas

    @property
    def missing(self) -> dict[str, int]:
        return dict(Counter(self.wanted) - self.found)

    @property
    def scarce(self) -> set[Theme]:
        return {
            theme for theme in themes_under(self.rules) if self.themes[theme] < THEME_SHARE * sum(self.wanted.values())
        }

    def has_room(self, position: Position, answer: Action, tempting: Action) -> bool:
        group = group_of(position)
        cap, wanted = _cap(position, answer), self.wanted[group]
        is_common = (self.is_capped or cap == TWO_WAY_CAP) and self.answers[group, answer_class(answer)] >= cap * wanted
        if self.found[group] < wanted and not is_common:
            return True
        return wanted > 0 and not self.scarce.isdisjoint(detect(position, answer, tempting))

    def add(self, puzzle: Puzzle) -> None:
        group = group_of(puzzle.position)
        self.found[group] += 1
        self.answers[group, answer_class(puzzle.decision.best.action)] += 1
        self.themes.update(puzzle.themes)


def search_game(seed: int, quotas: Quotas, samples: int | None, game: int) -> list[Puzzle]:
    """The puzzles in one game for which there is room."""
    rng, missing = random.Random(f"{seed}:{game}"), quotas.missing
    groups = {*missing, *(group for theme in quotas.scarce for group in _HAUNTS.get(theme, (Kind.LEAD, Kind.PLAY)))}
    found: dict[str, list[Puzzle]] = {group: [] for group in quotas.wanted}
    for position in decisions(rng, rules=quotas.rules):
        group = group_of(position)
        is_open = group in groups and quotas.wanted[group] > 0 and len(found[group]) < PER_GAME
        if is_open and (
            puzzle := judge(default_engine(), position, rng, partial(quotas.has_room, position), samples, threads=1)
        ):
            found[group].append(puzzle)
    return [puzzle for puzzles in found.values() for puzzle in puzzles]


def fill(
    bank: Bank, quotas: Quotas, max_games: int, samples: int | None = None, mapper: Mapper = map
) -> Iterator[None]:
    """Add puzzles until the quotas are met, pausing after each batch of games: the bank may be saved at any pause."""
    while quotas.missing and bank.games < max_games:
        quotas.is_capped = bank.games < max(LEAST_PATIENCE, PATIENCE * sum(quotas.wanted.values()))
        games = range(bank.games, bank.games + BATCH)
        for puzzles in list(mapper(partial(search_game, bank.seed, quotas, samples), games)):
            for puzzle in puzzles:
                # An id is the same in any suits, so this also drops a puzzle that differs only by suit.
                is_new = puzzle.id not in bank.puzzles
                if is_new and quotas.has_room(puzzle.position, puzzle.decision.best.action, puzzle.tempting):
                    bank.puzzles[puzzle.id] = puzzle
                    quotas.add(puzzle)
        bank.games = games.stop
        yield
