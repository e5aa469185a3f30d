"""Puzzles on each player's leaks, for a review page that stands alone."""

import random
from collections.abc import Iterable

from puzzles.selection import Selection
from solver.explain import Theme
from trainer.api.context import Json
from trainer.practice import picking
from trainer.web.pages.club_pages import puzzle_json

PUZZLES = 5
LOOKALIKES = 2  # among them, where the leak's name would give the answer away
MOST_DRILLS = 12


def drills(players: Iterable[Json]) -> dict[str, list[Json]]:
    """By the command that drills the same leak. `players` are those of `totals_json`."""
    leaks = sorted((leak for player in players for leak in player["coaching"]["leaks"]), key=lambda leak: -leak["lost"])
    by_command = {leak["drill"]["command"]: leak for leak in leaks if leak["drill"]}
    drawn = {command: _drawn(leak) for command, leak in [*by_command.items()][:MOST_DRILLS]}
    return {command: puzzles for command, puzzles in drawn.items() if puzzles}


def _drawn(leak: Json) -> list[Json]:
    selection = Selection(lesson=leak["lesson"]["id"]) if leak["lesson"] else Selection(theme=Theme(leak["theme"]))
    rng, others = random.Random(leak["title"]), {puzzle.id: puzzle for puzzle in picking.lookalikes(selection)}
    plain = [puzzle for puzzle in picking.fitting(selection) if puzzle.id not in others]
    puzzles = rng.sample([*others.values()], min(LOOKALIKES, len(others)))
    puzzles += rng.sample(plain, min(PUZZLES - len(puzzles), len(plain)))
    rng.shuffle(puzzles)
    return [puzzle_json(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
