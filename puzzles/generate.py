"""Filling a bank from self-play. The result depends on the seed, never on the workers or on interruptions."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from puzzles.bank import Bank
from puzzles.puzzle import Puzzle
from puzzles.selection import Kind
from puzzles.screen import judge
from puzzles.selfplay import EXTRA_AUCTIONS, decisions
from solver.game.actions import Action, Bid
from solver.game.position import Phase, Position

BATCH = 8  # games searched against one state of the quotas
# Each group's share of the bids, or of the other puzzles.
TURN_SHARES = (0.13, 0.16, 0.10, 0.17, 0.17, 0.12, 0.09, 0.06)
CARD_SHARES = {Kind.DISCARD: 0.2, Kind.LEAD: 0.45, Kind.PLAY: 0.35}
# The most that one answer may have of a turn, so that guessing fails. The stuck dealer cannot pass.
ANSWER_CAPS = {"pass": 0.42, "call": 0.48, "alone": 0.25}
STUCK_CAPS = {"call": 0.8, "alone": 0.35}

Mapper: TypeAlias = Callable[[Callable[[int], list[Puzzle]], range], Iterator[list[Puzzle]]]


def group_of(position: Position) -> str:
    return f"turn {len(position.bids) + 1}" if position.phase is Phase.BID else Kind.from_position(position).value


def answer_class(action: Action) -> str:
    if not isinstance(action, Bid):
        return "card"
    return "pass" if action is Bid.PASS else "alone" if action.is_alone else "call"


@dataclass
class Quotas:
    wanted: dict[str, int]
    found: Counter[str] = field(default_factory=Counter)
    answers: Counter[tuple[str, str]] = field(default_factory=Counter)

    @classmethod
    def for_bank(cls, bank: Bank, bids: int, cards: int) -> "Quotas":
        wanted = {f"turn {turn}": math.ceil(bids * share) for turn, share in enumerate(TURN_SHARES, 1)}
        quotas = cls(wanted | {kind.value: math.ceil(cards * share) for kind, share in CARD_SHARES.items()})
        for puzzle in bank.puzzles.values():
            quotas.add(puzzle)
        return quotas

    @property
    def missing(self) -> dict[str, int]:
        return dict(Counter(self.wanted) - self.found)

    def has_room(self, group: str, answer: Action) -> bool:
        cap = (STUCK_CAPS if group == "turn 8" else ANSWER_CAPS).get(answer_class(answer), 1)
        wanted = self.wanted[group]
        return self.found[group] < wanted and self.answers[group, answer_class(answer)] < cap * wanted

    def add(self, puzzle: Puzzle) -> None:
        group = group_of(puzzle.position)
        self.found[group] += 1
        self.answers[group, answer_class(puzzle.decision.best.action)] += 1


def search_game(seed: int, quotas: Quotas, samples: int | None, game: int) -> list[Puzzle]:
    """The puzzles in one game for which there is room."""
    rng, missing = random.Random(f"{seed}:{game}"), quotas.missing
    needs_bids = any(group.startswith("turn") for group in missing)
    found = []
    for position in decisions(rng, EXTRA_AUCTIONS if needs_bids else 0):
        if (group := group_of(position)) in missing:
            found.append(judge(position, rng, partial(_has_room, quotas, group), samples, threads=1))
    return [puzzle for puzzle in found if puzzle is not None]


def _has_room(quotas: Quotas, group: str, answer: Action, _tempting: Action) -> bool:
    return quotas.has_room(group, answer)


def fill(
    bank: Bank, quotas: Quotas, max_games: int, samples: int | None = None, mapper: Mapper = map
) -> Iterator[None]:
    """Add puzzles until the quotas are met, pausing after each batch of games: the bank may be saved at any pause."""
    while quotas.missing and bank.games < max_games:
        games = range(bank.games, bank.games + BATCH)
        for puzzles in list(mapper(partial(search_game, bank.seed, quotas, samples), games)):
            for puzzle in puzzles:
                # An id is the same in any suits, so this also drops a puzzle that differs only by suit.
                is_new = puzzle.id not in bank.puzzles
                if is_new and quotas.has_room(group_of(puzzle.position), puzzle.decision.best.action):
                    bank.puzzles[puzzle.id] = puzzle
                    quotas.add(puzzle)
        bank.games = games.stop
        yield
