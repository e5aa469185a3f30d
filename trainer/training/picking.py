"""Choosing a quiz's next puzzle: mistakes that are due, then new puzzles on the player's weak themes."""

import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from sqlite3 import Connection

from puzzles import bank
from puzzles.daily import ids_for
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.teaching.themes import Theme
from trainer.training import answers, clock, schedule

RECENT_ANSWERS = 300  # weak themes are judged on this many
DAYS_KEPT_BACK = 60  # the coming daily puzzles are asked last, so as not to spoil them

_PAIRS = [
    (Theme.MISSED_ORDER, Theme.THIN_ORDER),
    (Theme.MISSED_CALL, Theme.THIN_CALL),
    (Theme.MISSED_LONER, Theme.THIN_LONER),
]
# These themes give their answer away, so a drill mixes in hands on which the opposite is right.
OPPOSITES = {**dict(_PAIRS), **{second: first for first, second in _PAIRS}, Theme.MISSED_NEXT: Theme.THIN_CALL}


def with_lookalikes(selection: Selection, rng: random.Random) -> Selection:
    """About one time in three, the opposite of a theme that would give its answer away."""
    if selection.theme in OPPOSITES and rng.random() < 1 / 3:
        return replace(selection, theme=OPPOSITES[selection.theme])
    return selection


def count_mistakes(db: Connection, selection: Selection, most: int) -> int:
    return len([*islice((puzzle for puzzle, _ in schedule.waiting(db, None) if selection.allows(puzzle)), most)])


def count_mixed(db: Connection, selection: Selection, most: int) -> int:
    """How many of the bank's puzzles and the mistakes that are due fit, up to `most`."""
    fitting = {puzzle.id for puzzle in bank.shipped().values() if selection.allows(puzzle)}
    if len(fitting) < most:
        fitting |= {puzzle.id for puzzle, _ in schedule.waiting(db, clock.now()) if selection.allows(puzzle)}
    return min(most, len(fitting))


def draw_mistake(db: Connection, selection: Selection, asked: set[str], *, only_due: bool) -> Puzzle | None:
    for puzzle, returns in schedule.waiting(db, clock.now() if only_due else None):
        if selection.allows(puzzle) and puzzle.id not in asked:
            return schedule.disguised(puzzle, returns)
    return None


def draw_from_bank(db: Connection, selection: Selection, asked: set[str], rng: random.Random) -> Puzzle | None:
    puzzles = [puzzle for puzzle in bank.shipped().values() if selection.allows(puzzle) and puzzle.id not in asked]
    if not puzzles:
        return None
    today = clock.today()
    coming = {name for days in range(DAYS_KEPT_BACK) for name in ids_for(today + timedelta(days))}
    seen = {row[0] for row in db.execute("SELECT DISTINCT puzzle FROM answers")}
    unspoiling = [puzzle for puzzle in puzzles if puzzle.id not in coming] or puzzles
    puzzles = [puzzle for puzzle in unspoiling if puzzle.id not in seen] or unspoiling
    misses, rating = _miss_rates(db), answers.current_rating(db)
    kinds = Counter(puzzle.kind for puzzle in puzzles)

    def weight(puzzle: Puzzle) -> float:
        share = (3 if puzzle.kind is Kind.BID else 1) / kinds[puzzle.kind]  # half bids, whatever the bank holds
        weakness = 1 + 6 * max(misses.get(theme, 0.0) for theme in puzzle.themes)
        return share * weakness / (1 + (((puzzle.rating or rating) - rating) / 300) ** 2)

    return rng.choices(puzzles, [weight(puzzle) for puzzle in puzzles])[0]


def _miss_rates(db: Connection) -> dict[str, float]:
    """Pulled toward zero for a theme with few answers."""
    tries: Counter[str] = Counter()
    misses: Counter[str] = Counter()
    for themes, is_right in db.execute(
        "SELECT themes, is_right FROM answers ORDER BY id DESC LIMIT ?", (RECENT_ANSWERS,)
    ):
        tries.update(themes.split())
        misses.update([] if is_right else themes.split())
    return {theme: misses[theme] / (count + 2) for theme, count in tries.items()}
