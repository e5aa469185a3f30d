"""Duplicate matches: every deal is played twice, with the two players changing sides, so that most luck cancels."""

import json
import math
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal

from solver.analysis.tally import student_95
from solver.game.errors import InputError
from solver.game.game import deal, next_deal, score_after
from solver.game.position import Phase, Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import NORTH, side_of
from solver.players import Player, find_player
from solver.support.workers import cores

CHECKPOINT_VERSION = 1
DEALS_A_BATCH = 10


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    seed: int = 0
    games: bool = False  # whole games, where the score matters, rather than single hands
    rules: Rules = STANDARD

    def __post_init__(self) -> None:
        find_player(self.first)
        find_player(self.second)
        if self.games and self.rules.points:
            raise InputError("Under the rule 'points' a game has no end.", "Play single hands, or drop the rule.")


@dataclass(frozen=True)
class Standing:
    """The first player's results: points a hand, or in a match of games the share won."""

    deals: int = 0
    total: float = 0.0
    squares: float = 0.0

    def __add__(self, result: float) -> "Standing":
        return Standing(self.deals + 1, self.total + result, self.squares + result**2)

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def error(self) -> float:
        """The 95% half-width. It takes two deals."""
        return student_95(self.deals - 1) * math.sqrt(
            max(self.squares / self.deals - self.mean**2, 0) / (self.deals - 1)
        )


def play_hand(position: Position, sides: tuple[Player, Player], seed: int) -> Position:
    """Plays to the end, North-South by the first player."""
    while position.phase is not Phase.OVER:
        position = position.advance(sides[side_of(position.turn)](position, 32 * seed + len(position.actions)))
    return position


def _north_south_result(match: Match, number: int, sides: tuple[Player, Player]) -> float:
    rng = random.Random(f"{match.seed} {number}")
    position = deal(rng, number % 4, (0, 0) if match.games else None, match.rules)
    while True:
        position = play_hand(position, sides, int(rng.random() * 2**48))
        if not match.games:
            return position.points(NORTH)
        if (following := next_deal(rng, position)) is None:
            return float(match.rules.winner(score_after(position)) == side_of(NORTH))
        position = following


def duplicate(match: Match, number: int) -> float:
    """The first player's mean result over the two playings of one deal, or of one game's deals."""
    first, second = find_player(match.first), find_player(match.second)
    margin = _north_south_result(match, number, (first, second)) - _north_south_result(match, number, (second, first))
    return (margin + match.games) / 2


def _results(match: Match, numbers: range, threads: int) -> Iterator[float]:
    if threads == 1 or len(numbers) <= DEALS_A_BATCH:
        yield from map(partial(duplicate, match), numbers)
        return
    # Much of a match is plain Python, so it takes processes to use the cores. Ctrl-C is the parent's to handle.
    pool = ProcessPoolExecutor(threads, get_context("spawn"), signal, (SIGINT, SIG_IGN))
    try:
        yield from pool.map(partial(duplicate, match), numbers, chunksize=1 if match.games else DEALS_A_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def _load(checkpoint: Path, match: Match) -> Standing:
    fix = "Name another file for this match."
    try:
        stored = json.loads(checkpoint.read_bytes())
        standing = Standing(int(stored["deals"]), float(stored["total"]), float(stored["squares"]))
        is_same = stored["version"] == CHECKPOINT_VERSION and stored["match"] == asdict(match)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("This is not a saved match.", fix, file=str(checkpoint)) from None
    if not is_same:
        raise InputError("This holds a match with other players, rules or seed.", fix, file=str(checkpoint))
    return standing


def _save(checkpoint: Path, match: Match, standing: Standing) -> None:
    unfinished = checkpoint.with_name(checkpoint.name + ".partial")
    unfinished.write_text(json.dumps({"version": CHECKPOINT_VERSION, "match": asdict(match), **asdict(standing)}))
    unfinished.replace(checkpoint)


def play_match(
    match: Match,
    deals: int,
    threads: int | None = None,
    checkpoint: Path | None = None,
    progress: Callable[[Standing], None] | None = None,
) -> Standing:
    """Plays until there are `deals` duplicate deals, carrying on from the checkpoint if there is one."""
    standing = _load(checkpoint, match) if checkpoint and checkpoint.exists() else Standing()
    for result in _results(match, range(standing.deals, deals), threads or cores()):
        standing += result
        if checkpoint and (match.games or standing.deals % DEALS_A_BATCH == 0 or standing.deals == deals):
            _save(checkpoint, match, standing)
        if progress:
            progress(standing)
    return standing
