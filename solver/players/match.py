"""Duplicate matches: every deal is played twice, with the two players changing sides, so that most luck cancels."""

import json
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from solver.game.game import deal, next_deal, score_after
from solver.game.position import Phase, Position
from solver.game.rules import STANDARD
from solver.game.seats import NORTH, side_of
from solver.model.model import Model
from solver.players import Match, Player, Standing
from solver.players.bots import find_player
from solver.support.outputs import FileKind, Output
from solver.support.workers import cores, processes

CHECKPOINT_VERSION = 1
DEALS_A_BATCH = 10


def play_hand(position: Position, sides: tuple[Player, Player], seed: int) -> Position:
    """Plays to the end, North-South by the first player."""
    while position.phase is not Phase.OVER:
        position = position.advance(sides[side_of(position.turn)](position, 32 * seed + len(position.actions)))
    return position


def north_south_result(match: Match, number: int, sides: tuple[Player, Player]) -> float:
    rng = random.Random(f"{match.seed} {number}")
    position = deal(rng, number % 4, (0, 0) if match.games else None, match.rules)
    while True:
        position = play_hand(position, sides, int(rng.random() * 2**48))
        if not match.games and not position.is_redealt:
            return position.points(NORTH)
        if (following := next_deal(rng, position)) is None:
            score = score_after(position)
            return score[0] - score[1] if match.rules.point_race else float(match.rules.winner(score) == side_of(NORTH))
        position = following if match.games else replace(following, score=None)


def first_players_lead(match: Match, number: int, sides: tuple[Player, Player]) -> float:
    """Half the swing in North-South's result when the two players change sides."""
    return (north_south_result(match, number, sides) - north_south_result(match, number, sides[::-1])) / 2


def duplicate(model: Model, match: Match, number: int) -> float:
    """The first player's mean result over the two playings of one deal, or of one game's deals."""
    sides = find_player(model, match.first), find_player(model, match.second)
    return first_players_lead(match, number, sides) + (match.games and not match.rules.point_race) / 2


def _results(model: Model, match: Match, numbers: range, threads: int) -> Iterator[float]:
    if threads == 1 or len(numbers) <= DEALS_A_BATCH:
        yield from map(partial(duplicate, model, match), numbers)
        return
    pool = processes(threads)  # much of a match is plain Python, which threads would not spread
    try:
        yield from pool.map(partial(duplicate, model, match), numbers, chunksize=1 if match.games else DEALS_A_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def _standing(saved: bytes, match: Match) -> Standing | None:
    """None unless it is a checkpoint of this very match."""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(saved)
        # A rule that the file does not mention was added since, and was off.
        terms = stored["match"] | {"rules": asdict(STANDARD) | stored["match"]["rules"]}
        if stored["version"] == CHECKPOINT_VERSION and terms == asdict(match):
            return Standing(int(stored["deals"]), float(stored["total"]), float(stored["squares"]))
    return None


def _checkpoint_kind(match: Match) -> FileKind:
    return FileKind("a saved match with these players, rules and seed", lambda old: _standing(old, match) is not None)


def play_match(
    model: Model,
    match: Match,
    deals: int,
    threads: int | None = None,
    checkpoint: Path | None = None,
    progress: Callable[[Standing], None] | None = None,
    force: bool = False,
) -> Standing:
    """Plays until there are `deals` duplicate deals, carrying on from the checkpoint if there is one."""
    standing, output = Standing(), checkpoint and Output(checkpoint, _checkpoint_kind(match), force)
    if output and output.path.is_file():
        output.check()
        standing = _standing(output.path.read_bytes(), match) or standing
    for result in _results(model, match, range(standing.deals, deals), threads or cores()):
        standing += result
        if output and (match.games or standing.deals % DEALS_A_BATCH == 0 or standing.deals == deals):
            output.write(json.dumps({"version": CHECKPOINT_VERSION, "match": asdict(match), **asdict(standing)}))
        if progress:
            progress(standing)
    return standing
