"""`python -m puzzles`: generate a bank, plan its calendar, and verify it."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress, track

from puzzles.bank import BANK_FILE, Bank
from puzzles.daily import CALENDAR_FILE, plan_calendar
from solver.engine import default_engine
from solver.game.actions import action_code
from solver.game.errors import InputError
from solver.support.workers import processes

SAVE_SECONDS = 15

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
errors = Console(stderr=True)
BankFile = Annotated[Path, typer.Option("--bank", help="The bank's file.", show_default=False)]
Threads = Annotated[int | None, typer.Option(min=1, max=256, help="Cores to use. The default is all.")]


@app.command()
def generate(
    path: BankFile = BANK_FILE,
    bids: Annotated[int, typer.Option(min=0, help="Bidding puzzles wanted.")] = 1850,
    cards: Annotated[int, typer.Option(min=0, help="Puzzles wanted on discards, leads and later cards.")] = 720,
    seed: int = 1,
    samples: Annotated[int | None, typer.Option(min=1, help="Deals in the confirming sample.")] = None,
    max_games: Annotated[int, typer.Option(help="Stop after this many games in all.")] = 20_000,
    threads: Threads = None,
) -> None:
    """Add puzzles from self-play until the bank is full. Run it again to resume, or to grow the bank."""
    bank = Bank.read(path) if path.exists() else Bank(seed)
    if bank.seed != seed:
        raise InputError(f"This bank has the seed {bank.seed}.", "Give that seed, or another --bank.", file=str(path))
    from puzzles.generate import Quotas, fill

    default_engine().warm_up(errors.print)
    quotas, saved = Quotas.for_bank(bank, bids, cards), time.monotonic()
    bank.write(path)
    with processes(threads) as workers, Progress(console=errors, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Generating", total=sum(quotas.wanted.values()))
        for _ in fill(bank, quotas, max_games, samples, workers.map):
            bar.update(task, completed=len(bank.puzzles))
            if time.monotonic() - saved > SAVE_SECONDS:
                bank.write(path)
                saved = time.monotonic()
    bank.write(path)
    print(f"{len(bank.puzzles)} puzzles from {bank.games} games, in {path}")
    if quotas.missing:
        sys.exit(f"Still missing: {quotas.missing}. Raise --max-games to go on.")


@app.command()
def recheck(path: BankFile = BANK_FILE, threads: Threads = None) -> None:
    """Analyse every puzzle with the engine's present model, and store what it finds."""
    from puzzles.recheck import recheck as again

    bank, engine = Bank.read(path, any_model=True), default_engine()
    engine.warm_up(errors.print)
    before = list(bank.puzzles.values())
    with processes(threads) as workers:
        found = workers.map(again, before, chunksize=8)
        after = list(track(found, "Checking", len(before), console=errors, disable=not errors.is_terminal))
    changed = [
        new for old, new in zip(before, after, strict=True) if old.decision.best.action != new.decision.best.action
    ]
    for puzzle in changed:
        print(f"{puzzle.id}: the best is now {action_code(puzzle.decision.best.action)}")
    bank.puzzles, bank.model = {puzzle.id: puzzle for puzzle in after}, engine.identity
    bank.write(path)
    print(f"{len(changed)} of {len(after)} have another best choice, and {len(after) - len(bank.in_use)} no clear one.")


@app.command()
def calendar(
    path: BankFile = BANK_FILE,
    out: Annotated[Path, typer.Option(help="The calendar's file.", show_default=False)] = CALENDAR_FILE,
) -> None:
    """Lay out the daily calendar, once: it never replaces one that exists."""
    if out.exists():
        raise InputError("Replacing a calendar would change the puzzles of past dates.", "Keep it.", file=str(out))
    bank = Bank.read(path)
    text = plan_calendar(bank.in_use, bank.seed)
    out.write_text(text, encoding="ascii", newline="\n")
    print(f"{len(text.splitlines()) - 1} days, in {out}")


@app.command()
def spread(path: BankFile = BANK_FILE) -> None:
    """Count the puzzles by turn, answer and theme, and score some ways of guessing."""
    from puzzles.verify import spread as tables

    print(tables(Bank.read(path).in_use))


@app.command()
def verify(
    path: BankFile = BANK_FILE,
    count: Annotated[int, typer.Option(min=1, help="Puzzles to analyse again.")] = 200,
    seed: int = 1,
    threads: Threads = None,
) -> None:
    """Analyse a sample again, with another seed and ten times the deals. Fails unless 99% keep their answer."""
    from puzzles.screen import MARGIN
    from puzzles.verify import LEAST_KEPT, reanalyse

    puzzles = Bank.read(path).in_use
    count, kept, clear = min(count, len(puzzles)), 0, 0
    results = reanalyse(puzzles, count, seed, threads=threads)
    for puzzle, again in track(results, "Verifying", count, console=errors, disable=not errors.is_terminal):
        if again.best.action == puzzle.decision.best.action:
            kept, clear = kept + 1, clear + (again.choices[1].loss >= MARGIN)
        else:
            print(f"{puzzle.id}: {action_code(puzzle.decision.best.action)} became {action_code(again.best.action)}")
    print(f"{kept} of {count} kept their answer, and {clear} a margin of {MARGIN} points or more.")
    if kept < LEAST_KEPT * count:
        sys.exit(1)


if __name__ == "__main__":
    try:
        app()
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
