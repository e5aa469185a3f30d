"""Checks on a bank: whether its answers hold, what is in it, and how far guessing gets."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from puzzles.bank import Bank
from puzzles.generation.generate import answer_class, group_of
from puzzles.kinds import STANDARD_KINDS, Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import themes_under
from solver.engine import default_engine
from solver.game.actions import Action, Bid
from solver.game.cards import JOKER
from solver.game.position import Phase, Position
from solver.game.rules import BRITISH
from solver.results import Decision

LEAST_KEPT = 0.99


def reanalyse(
    puzzles: list[Puzzle], count: int, seed: int, factor: int = 10, threads: int | None = None
) -> Iterator[tuple[Puzzle, Decision]]:
    """A random sample of the puzzles, each analysed with another seed and `factor` times its samples."""
    rng = random.Random(f"verify:{seed}")
    for puzzle in rng.sample(puzzles, min(count, len(puzzles))):
        yield (
            puzzle,
            default_engine().analyze(
                puzzle.position, factor * puzzle.decision.samples, rng.getrandbits(30), threads, reasons=False
            ),
        )


def spread(bank: Bank) -> str:
    """Markdown tables of the puzzles by turn and answer, by theme and by difficulty, and the scores of guessers."""
    puzzles = [puzzle for puzzle in bank.in_use if puzzle.position.rules == bank.rules]
    cells = Counter((group_of(p.position), answer_class(p.decision.best.action)) for p in puzzles)
    groups, answers = Counter(group_of(p.position) for p in puzzles), ("pass", "call", "alone")
    turns = sorted(groups.keys() - {*Kind}, key=lambda group: (not group.startswith("turn"), group))
    bids, cards = [p for p in puzzles if p.kind is Kind.BID], [p for p in puzzles if p.kind is not Kind.BID]
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    levels = Counter(puzzle.difficulty for puzzle in puzzles)
    guessers: dict[str, Callable[[Puzzle], Action]] = {
        "always passing": lambda _: Bid.PASS,
        "a random legal choice": lambda puzzle: default_engine().player("random")(
            puzzle.position, int(puzzle.id[:7], 16)
        ),
        "the rule-of-thumb club player": lambda puzzle: default_engine().player("club")(puzzle.position, 0),
    }
    tables = [
        _table(
            ["bidding turn", "puzzles", *answers],
            [
                *([turn.removeprefix("turn "), groups[turn], *(cells[turn, a] for a in answers)] for turn in turns),
                ["all", len(bids), *(sum(cells[turn, answer] for turn in turns) for answer in answers)],
            ],
        ),
        _table(["kind", "puzzles"], ([kind, sum(p.kind is kind for p in puzzles)] for kind in STANDARD_KINDS)),
        _table(["difficulty", "puzzles"], ([level, count] for level, count in levels.most_common())),
        _table(
            ["theme", "puzzles", "meaning"],
            ([f"`{theme}`", themes[theme], theme.meaning] for theme in themes_under(bank.rules)),
        ),
        _table(
            ["player", "bids right", "cards right"],
            ([name, _score(bids, guess), _score(cards, guess)] for name, guess in guessers.items()),
        ),
    ]
    if bank.rules == BRITISH:
        counts = Counter(mark for puzzle in puzzles for mark in british_marks(puzzle.position))
        marked = sum(bool(british_marks(puzzle.position)) for puzzle in puzzles)
        tables.append(_table(["what is British in it", "puzzles"], [*counts.most_common(), ("any of these", marked)]))
    return "\n\n".join(tables)


def british_marks(position: Position) -> list[str]:
    """What is in plain sight that the standard game does not have."""
    contract, is_bid = position.contract, position.phase is Phase.BID
    marks = {
        "the joker is in the hand": JOKER in position.held(position.turn),
        "the joker was turned up or played": JOKER in (position.upcard, *position.plays),
        "whether to take over, or defend alone": position.is_answering,
        "the hand was taken over, or is defended alone": contract
        and (contract.is_taken_over or contract.lone_defender is not None),
        "the dealer's partner must go alone or pass": is_bid and not contract and position.passes == 1,
        "the dealer may throw the hand in": is_bid and not contract and position.passes == 7,
    }
    return [mark for mark, holds in marks.items() if holds]


def _score(puzzles: list[Puzzle], guess: Callable[[Puzzle], Action]) -> str:
    return f"{sum(guess(puzzle) in puzzle.answers for puzzle in puzzles) / max(len(puzzles), 1):.0%}"


def _table(heading: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines: list[Iterable[object]] = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
