"""A newly dealt puzzle, found the way that those of the bank were."""

import random
from functools import partial

from puzzles.generation.screen import judge
from puzzles.generation.self_play import EXTRA_AUCTIONS, decisions
from puzzles.kinds import STANDARD_KINDS, Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.engine import Engine, default_engine
from solver.explain import detect
from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import seat_number

MAX_GAMES = 300


def deal_puzzle(
    selection: Selection,
    seed: int,
    samples: int | None = None,
    threads: int | None = None,
    *,
    engine: Engine | None = None,
) -> Puzzle:
    rng = random.Random(seed)
    kind = selection.kind
    if kind is None and selection.theme is None and selection.seat is None:
        kind = rng.choice([Kind.BID, Kind.BID, *STANDARD_KINDS])  # or nearly all would be bids, which are found first
    for _ in range(MAX_GAMES):
        for position in decisions(rng, EXTRA_AUCTIONS if kind in (Kind.BID, Kind.DISCARD) else 0, selection.rules):
            seat = seat_number(position.turn, position.dealer)
            if kind in (None, Kind.from_position(position)) and selection.seat in (None, seat):
                puzzle = judge(
                    engine or default_engine(),
                    position,
                    rng,
                    partial(_has_theme, selection, position),
                    samples,
                    threads,
                )
                if puzzle is not None and selection.allows(puzzle):
                    return puzzle
    raise InputError(f"No such puzzle came up in {MAX_GAMES} new games.", "Ask for less, or use the bank's puzzles.")


def _has_theme(selection: Selection, position: Position, answer: Action, tempting: Action) -> bool:
    return selection.theme is None or selection.theme in detect(position, answer, tempting)
