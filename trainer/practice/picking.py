"""Choosing a quiz's next puzzle: mistakes that are due, then new puzzles on the player's weak themes."""

import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from sqlite3 import Connection

from puzzles import bank
from puzzles.course import drills
from puzzles.daily import card_id_for, ids_for
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.explain import Scene, Theme
from solver.game.actions import action_code
from trainer.practice import answers, clock, schedule

RECENT_ANSWERS = 300  # weak themes are judged on this many
DAYS_KEPT_BACK = 60  # the coming daily puzzles are asked last, so as not to spoil them

_PAIRS = [
    (Theme.MISSED_ORDER, Theme.THIN_ORDER),
    (Theme.MISSED_CALL, Theme.THIN_CALL),
    (Theme.MISSED_LONER, Theme.THIN_LONER),
]
# These themes give their answer away, so a drill mixes in hands on which the opposite is right.
OPPOSITES = {**dict(_PAIRS), **{second: first for first, second in _PAIRS}, Theme.MISSED_NEXT: Theme.THIN_CALL}
OPPOSITES[Theme.MISSED_WAIT] = Theme.MISSED_ORDER
# These take theirs from a lesson, whose main point is either the theme's answer or its opposite.
_ONE_SIDED = {
    Theme.UNGUARDED_LEFT: ("guard-the-left", True),
    Theme.THIRD_HAND_HIGH: ("third-hand-high", True),
    Theme.SECOND_HAND_LOW: ("second-hand-low", False),
    Theme.FOLLOWING_SUIT: ("third-hand-high", False),
    Theme.PARTNERS_TRICK: ("partners-ace", True),
    Theme.PLAYING_ALONE: ("loser-last", True),
}
LOOKALIKE_SHARE = 1 / 3
SORTS_APART = 3  # how far a lesson's drill may run ahead in plain puzzles, or in look-alikes


def fitting(selection: Selection) -> list[Puzzle]:
    """Those of the bank."""
    rules = selection.rules
    names = drills()[selection.lesson].asked if selection.lesson else bank.shipped(rules)
    return [puzzle for name in names if selection.allows(puzzle := bank.find(name, rules))]


def opposite(selection: Selection) -> Selection:
    return replace(selection, theme=selection.theme and OPPOSITES[selection.theme])


def is_mixed(selection: Selection) -> bool:
    return selection.theme in OPPOSITES or (selection.theme in _ONE_SIDED and not selection.is_british)


def lookalikes(selection: Selection) -> list[Puzzle]:
    """The puzzles on which the opposite of a lesson's point, or of a one-sided theme, is right."""
    if selection.lesson:
        return [puzzle for puzzle in fitting(selection) if puzzle.id in drills()[selection.lesson].lookalikes]
    if selection.theme in _ONE_SIDED and not selection.is_british:  # the lessons' puzzles are standard
        name, is_its_point = _ONE_SIDED[selection.theme]
        others = [*map(bank.find, drills()[name].lookalikes if is_its_point else drills()[name].plain)]
        if selection.theme is Theme.UNGUARDED_LEFT:
            others += [puzzle for puzzle in fitting(Selection(Kind.PLAY)) if _spends_the_left(puzzle)]
        return [puzzle for puzzle in others if replace(selection, theme=None).allows(puzzle)]
    return fitting(opposite(selection)) if selection.theme in OPPOSITES else []


def _spends_the_left(puzzle: Puzzle) -> bool:
    """Whether the answer is the left bower, which is the first choice listed, and not its guard."""
    if not action_code(answer := puzzle.decision.best.action).startswith("J"):
        return False
    scene = Scene(puzzle.position)
    return scene.hand.has_left and not scene.hand.has_right and scene.hand.trumps[:-1] == [answer]


def count_mistakes(db: Connection, selection: Selection, most: int) -> int:
    return len([*islice((puzzle for puzzle, _ in schedule.waiting(db, None) if selection.allows(puzzle)), most)])


def count_mixed(db: Connection, selection: Selection, most: int) -> int:
    """How many of the bank's puzzles and the mistakes that are due fit, up to `most`."""
    ids = {puzzle.id for puzzle in fitting(selection)}
    if len(ids) < most:
        ids |= {puzzle.id for puzzle, _ in schedule.waiting(db, clock.now()) if selection.allows(puzzle)}
    return min(most, len(ids))


def draw_mistake(db: Connection, selection: Selection, asked: set[str], *, only_due: bool) -> Puzzle | None:
    for puzzle, returns in schedule.waiting(db, clock.now() if only_due else None):
        if selection.allows(puzzle) and puzzle.id not in asked:
            return schedule.disguised(puzzle, returns)
    return None


def draw_from_bank(
    db: Connection, selection: Selection, asked: set[str], rng: random.Random, *, lookalike: bool = False
) -> Puzzle | None:
    puzzles = [puzzle for puzzle in (lookalikes if lookalike else fitting)(selection) if puzzle.id not in asked]
    if not puzzles:
        return None
    today = clock.today()
    days = [today + timedelta(ahead) for ahead in range(DAYS_KEPT_BACK)]
    coming = {name for day in days for name in (*ids_for(day), card_id_for(day))}
    seen = {row[0] for row in db.execute("SELECT DISTINCT puzzle FROM answers")}
    unspoiling = [puzzle for puzzle in puzzles if puzzle.id not in coming] or puzzles
    puzzles = [puzzle for puzzle in unspoiling if puzzle.id not in seen] or unspoiling
    if selection.lesson:  # either sort is as likely as the other, whatever the player's rating and weak themes
        sorts = drills()[selection.lesson].plain, drills()[selection.lesson].lookalikes
        sort = min(sorts, key=lambda ids: len(asked.intersection(ids)) + rng.uniform(0, SORTS_APART))
        return rng.choice([puzzle for puzzle in puzzles if puzzle.id in sort] or puzzles)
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
