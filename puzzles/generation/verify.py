"""Checks on a bank: whether its answers hold, what is in it, and how far guessing gets."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from puzzles.generation.generate import answer_class, group_of
from puzzles.kinds import STANDARD_KINDS, Kind
from puzzles.puzzle import Puzzle
from solver.engine import default_engine
from solver.explain import STANDARD_THEMES
from solver.game.actions import Action, Bid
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


def spread(puzzles: list[Puzzle]) -> str:
    """Markdown tables of the puzzles by turn and answer, by theme and by difficulty, and the scores of guessers."""
    cells = Counter((group_of(p.position), answer_class(p.decision.best.action)) for p in puzzles)
    groups, answers = Counter(group_of(p.position) for p in puzzles), ("pass", "call", "alone")
    turns = sorted(group for group in groups if group.startswith("turn"))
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
            ["theme", "puzzles", "meaning"], ([f"`{theme}`", themes[theme], theme.meaning] for theme in STANDARD_THEMES)
        ),
        _table(
            ["player", "bids right", "cards right"],
            ([name, _score(bids, guess), _score(cards, guess)] for name, guess in guessers.items()),
        ),
    ]
    return "\n\n".join(tables)


def _score(puzzles: list[Puzzle], guess: Callable[[Puzzle], Action]) -> str:
    return f"{sum(guess(puzzle) in puzzle.answers for puzzle in puzzles) / max(len(puzzles), 1):.0%}"


def _table(heading: list[str], rows: Iterable[Iterable[object]]) -> str:
    lines: list[Iterable[object]] = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
