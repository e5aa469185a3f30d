"""Which puzzles belong to a date. The calendar is a frozen list, so a larger bank changes no date's puzzles."""

import random
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from puzzles import bank
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from solver.game.actions import action_code
from solver.results import SCHEMA

CALENDAR_FILE = Path(__file__).parent / "data" / "calendar.txt"
CARDS_FILE = CALENDAR_FILE.with_name("cards.txt")
FIRST_DAY = date(2026, 1, 1)  # the first line's date; the list repeats before and after
PER_DAY = 5
CARD_NUMBER = PER_DAY + 1  # the card play's, after those of the bids
CARD_DAYS = 370


@cache
def calendar(path: Path = CALENDAR_FILE) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="ascii").splitlines() if line[0] != "#"]


def daily_ids() -> set[str]:
    return {name for path in (CALENDAR_FILE, CARDS_FILE) for day in calendar(path) for name in day}


def ids_for(day: date) -> list[str]:
    return calendar()[(day - FIRST_DAY).days % len(calendar())]


def puzzles_for(day: date) -> list[Puzzle]:
    """The date's five bidding puzzles, easy to hard."""
    return [bank.find(name) for name in ids_for(day)]


def card_id_for(day: date) -> str:
    return calendar(CARDS_FILE)[(day - FIRST_DAY).days % len(calendar(CARDS_FILE))][0]


def card_for(day: date) -> Puzzle:
    """The date's card-play puzzle."""
    return bank.find(card_id_for(day))


def to_dict(day: date) -> dict[str, Any]:
    """The date's puzzles with their answers."""
    *bids, card = [
        {
            "id": puzzle.id,
            "hand": puzzle.hand,
            "best": [action_code(action) for action in puzzle.decision.best_actions],
            "difficulty": puzzle.difficulty,
            "themes": list(puzzle.themes),
        }
        for puzzle in (*puzzles_for(day), card_for(day))
    ]
    return {"schema": SCHEMA, "date": day.isoformat(), "puzzles": bids, "card_play": card}


def plan_calendar(puzzles: Iterable[Puzzle], seed: int) -> str:
    """The text of a calendar on which each day takes one bid from each fifth of the ratings, and none is used twice."""
    rng = random.Random(seed)
    bids = sorted((puzzle for puzzle in puzzles if puzzle.kind is Kind.BID), key=lambda p: (p.rating, p.id))
    days = len(bids) // PER_DAY
    fifths = [sorted(bids[n * days :][:days], key=lambda _: rng.random()) for n in range(PER_DAY)]
    return _calendar_text(" ".join(puzzle.id for puzzle in day) for day in zip(*fifths, strict=True))


def plan_cards(puzzles: Iterable[Puzzle], seed: int) -> str:
    """The text of a calendar with one lead or card a day, and none twice."""
    cards = sorted(puzzle.id for puzzle in puzzles if puzzle.kind in (Kind.LEAD, Kind.PLAY))
    return _calendar_text(random.Random(seed).sample(cards, min(CARD_DAYS, len(cards))))


def _calendar_text(lines: Iterable[str]) -> str:
    return "\n".join([f"# Version 1. A day a line from {FIRST_DAY}, repeating. Frozen: never edit it.", *lines, ""])
