"""How often a reason cites a principle, and reasons drawn at random to read: `python benchmarks/reasons.py FOLDER...`.

It takes the bank's puzzles, each against its tempting answer, and the errors in the recorded games of the folders.
"""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import typer
from real_hands import real_decisions

from puzzles.bank import shipped
from solver.analysis.verdict import Decision
from solver.engine import default_engine
from solver.game.actions import action_label
from solver.game.position import Position
from solver.notation import writer


class Argued(NamedTuple):
    position: Position
    decision: Decision  # `played` is what is argued against


def _bank(rng: random.Random, count: int | None) -> list[Argued]:
    puzzles = [puzzle for puzzle in shipped().values() if not puzzle.is_retired]
    return [
        Argued(p.position, default_engine().with_reasons(p.position, p.decision.with_played(p.tempting)))
        for p in (rng.sample(puzzles, count) if count else puzzles)
    ]


def _errors(folders: list[Path]) -> list[Argued]:
    """As a review finds and explains them."""
    engine, errors = default_engine(), []
    for _, position, action in real_decisions(folders):
        decision = engine.grade(position, action, threads=1, reasons=False)
        if decision.choice(action).grade.is_error:
            errors.append(Argued(position, engine.with_reasons(position, decision, brief=True)))
    return errors


def _coverage(name: str, found: list[Argued]) -> None:
    cited = Counter(principle for _, decision in found for principle in decision.principles)
    rest = [decision.reason for _, decision in found if not decision.principles]
    with_fact = sum("%" in text.partition(". ")[2] for text in rest)
    print(f"{name}: {cited.total()} of {len(found)} cite a principle ({cited.total() / max(len(found), 1):.1%}),")
    print(f"  using {len(cited)} principles; {with_fact} of the other {len(rest)} give a measured fact")


def main(folders: list[Path], puzzles: int | None = None, draw: int = 0, seed: int = 0) -> None:
    rng = random.Random(seed)
    bank, errors = _bank(rng, puzzles), _errors(folders)
    _coverage("puzzles", bank)
    _coverage("errors in the games", errors)
    _coverage("mistakes and blunders", [e for e in errors if e.decision.choice(e.decision.played).grade.is_serious])
    for position, decision in [*rng.sample(bank, draw // 2), *rng.sample(errors, draw - draw // 2)]:
        best, played = action_label(decision.best.action), action_label(decision.played)
        print(f"\n{writer.write(position)}{best}, not {played}: {decision.reason}")


if __name__ == "__main__":
    typer.run(main)
