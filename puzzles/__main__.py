"""`python -m puzzles`: generate a bank, plan its calendar, and verify it."""

import operator
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress, track

from puzzles.bank import Bank, bank_file
from puzzles.course import DRILLS_FILE, FIGURES_FILE, VARIANT_DRILLS_FILE, VARIANT_FIGURES_FILE, Drills, Survey
from puzzles.daily import CALENDAR_FILE, CARDS_FILE, plan_calendar, plan_cards
from puzzles.readings import READINGS_FILE, Readings
from puzzles.sayings import lesson_ids
from solver.engine import default_engine
from solver.game.actions import action_code
from solver.game.errors import InputError
from solver.game.rules import BRITISH, STANDARD
from solver.notation.words.rules import parse_rules
from solver.support.outputs import FileKind, Output
from solver.support.workers import processes

SAVE_SECONDS = 15
FEWEST_IN_A_DRILL = 28
SIZES = {STANDARD: (1850, 720), BRITISH: (260, 140)}  # the bids and the cards of each game's bank
CALENDAR = FileKind("a calendar", lambda old: old.startswith(b"# Version"), operator.ne, "the puzzles of past dates")
Step = TypeVar("Step")

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
errors = Console(stderr=True)
BankFile = Annotated[Path | None, typer.Option("--bank", help="The bank's file.", show_default=False)]
Variants = Annotated[bool, typer.Option("--variants", help="That of the other euchres, and not the standard one.")]
Threads = Annotated[int | None, typer.Option(min=1, max=256, help="Cores to use. The default is all.")]


def _saving(steps: Iterator[Step], *writers: Callable[[], None]) -> Iterator[Step]:
    """Saves now and then between the steps, and after the last."""
    saved = time.monotonic()
    for step in steps:
        yield step
        if time.monotonic() - saved > SAVE_SECONDS:
            for write in writers:
                write()
            saved = time.monotonic()
    for write in writers:
        write()


@app.command()
def generate(
    path: BankFile = None,
    rules: Annotated[str, typer.Option(help="The game: standard or british.")] = "standard",
    bids: Annotated[int | None, typer.Option(min=0, help="Bidding puzzles wanted.")] = None,
    cards: Annotated[int | None, typer.Option(min=0, help="Puzzles wanted on discards, leads and later cards.")] = None,
    seed: int = 1,
    samples: Annotated[int | None, typer.Option(min=1, help="Deals in the confirming sample.")] = None,
    max_games: Annotated[int, typer.Option(help="Stop after this many games in all.")] = 20_000,
    threads: Threads = None,
) -> None:
    """Add puzzles from self-play until the bank is full. Run it again to resume, or to grow the bank."""
    if (game := parse_rules(rules)) not in SIZES:
        raise InputError("A bank is of the standard game or the British one.", "Give --rules british, or no rules.")
    path = path or bank_file(game.is_variant)
    bank = Bank.read(path) if path.exists() else Bank(seed, rules=game)
    if bank.rules != game:
        raise InputError("This bank has other rules.", "Give its --rules, or another --bank.", file=str(path))
    if bank.seed != seed:
        raise InputError(f"This bank has the seed {bank.seed}.", "Give that seed, or another --bank.", file=str(path))
    from puzzles.generation.generate import Quotas, fill

    default_engine().warm_up(errors.print, game)
    quotas = Quotas.for_bank(bank, SIZES[game][0] if bids is None else bids, SIZES[game][1] if cards is None else cards)
    bank.write(path)
    with processes(threads) as workers, Progress(console=errors, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Generating", total=sum(quotas.wanted.values()))
        for _ in _saving(fill(bank, quotas, max_games, samples, workers.map), partial(bank.write, path)):
            bar.update(task, completed=len(bank.puzzles))
    print(f"{len(bank.puzzles)} puzzles from {bank.games} games, in {path}")
    if quotas.missing:
        sys.exit(f"Still missing: {quotas.missing}. Raise --max-games to go on.")


@app.command()
def drills(
    path: BankFile = None,
    variants: Variants = False,
    out: Annotated[Path | None, typer.Option(help="The drills' file.", show_default=False)] = None,
    size: Annotated[int, typer.Option(min=2, help="Puzzles to look for, for each lesson.")] = 32,
    seed: Annotated[int, typer.Option(help="For a new file.")] = 1,
    max_games: Annotated[int, typer.Option(help="Stop after this many games in all.")] = 5000,
) -> None:
    """Give each lesson its puzzles and its worked deal, adding to the bank. Run it again to resume, or to fill gaps."""
    from puzzles.generation.drills import fill, retire_untaught
    from puzzles.generation.worked import with_examples

    bank = Bank.read(path := path or bank_file(variants))
    out = out or (VARIANT_DRILLS_FILE if bank.rules.is_variant else DRILLS_FILE)
    found = Drills.read(out) if out.exists() else Drills(seed)
    # The games spent so far were for another model's puzzles, or for other lessons.
    if found.model != bank.model or found.lessons.keys() != {*lesson_ids(bank.rules.is_variant)}:
        found.seed, found.games, found.model = found.seed + (found.games > 0), 0, bank.model
    default_engine().warm_up(errors.print, bank.rules)
    steps = fill(bank, found, size // 2 + 1, max_games)
    for _ in _saving(steps, partial(bank.write, path), partial(found.write, out)):
        pass
    found.lessons = {name: with_examples(name, drill, bank) for name, drill in found.lessons.items()}
    found.write(out)
    retire_untaught(bank, found)
    bank.write(path)
    print(f"{sum(len(drill.asked) for drill in found.lessons.values())} puzzles from {found.games} games, in {out}")
    if short := [name for name, drill in found.lessons.items() if len(drill.asked) < min(size, FEWEST_IN_A_DRILL)]:
        sys.exit(f"Too few for {', '.join(short)}. Raise --max-games to go on.")


@app.command()
def figures(
    variants: Variants = False,
    out: Annotated[Path | None, typer.Option(help="The figures' file.", show_default=False)] = None,
    positions: Annotated[int, typer.Option(min=2, help="For each saying, and half as many for its exception.")] = 200,
    seed: int = 1,
    games: Annotated[int | None, typer.Option(help="Games to look through: 800, or 200 with --variants.")] = None,
) -> None:
    """Measure how often each lesson's saying is right. It resumes, and starts afresh for another seed or model."""
    from puzzles.generation.survey import measure

    out, rules = out or (VARIANT_FIGURES_FILE if variants else FIGURES_FILE), BRITISH if variants else STANDARD
    games = (200 if variants else 800) if games is None else games
    default_engine().warm_up(errors.print, rules)
    survey, model = Survey.read(out) if out.exists() else None, default_engine().identity_for(rules)
    if survey is None or (survey.seed, survey.model) != (seed, model):
        survey = Survey(seed, model)
    steps = _saving(measure(survey, (positions, positions // 2), games, variants), partial(survey.write, out))
    for _ in track(steps, "Measuring", games - survey.games, console=errors, disable=not errors.is_terminal):
        pass
    print(f"{len(survey.lessons)} sayings measured over {survey.games} games, in {out}")


@app.command()
def readings(
    out: Annotated[Path, typer.Option(help="The questions' file.", show_default=False)] = READINGS_FILE,
    size: Annotated[int, typer.Option(min=4, help="Questions to look for, for each lesson.")] = 32,
    seed: int = 1,
    max_games: Annotated[int, typer.Option(help="Stop after this many games.")] = 1500,
) -> None:
    """Give each lesson on reading the table its questions and its figures. Questions that still hold are kept."""
    from puzzles.generation.readings import fill

    engine = default_engine()
    engine.warm_up(errors.print)
    found = Readings(seed, engine.identity, Readings.read(out).lessons if out.exists() else {})
    games = sum(1 for _ in fill(found, size, max_games))
    if short := [name for name, unit in found.lessons.items() if len(unit.asked) < size]:
        sys.exit(f"Too few for {', '.join(short)}, so nothing was written. Raise --max-games.")
    found.write(out)
    print(f"{sum(len(unit.asked) for unit in found.lessons.values())} questions from {games} games, in {out}")


@app.command()
def recheck(path: BankFile = None, variants: Variants = False, threads: Threads = None) -> None:
    """Analyse every puzzle with the engine's present model, and store what it finds."""
    from puzzles.generation.recheck import recheck as again

    bank, engine = Bank.read(path := path or bank_file(variants), any_model=True), default_engine()
    engine.warm_up(errors.print, bank.rules)
    before = list(bank.puzzles.values())
    with processes(threads) as workers:
        found = workers.map(again, before, chunksize=8)
        after = list(track(found, "Checking", len(before), console=errors, disable=not errors.is_terminal))
    changed = [
        new for old, new in zip(before, after, strict=True) if old.decision.best.action != new.decision.best.action
    ]
    for puzzle in changed:
        print(f"{puzzle.id}: the best is now {action_code(puzzle.decision.best.action)}")
    bank.puzzles, bank.model = {puzzle.id: puzzle for puzzle in after}, engine.identity_for(bank.rules)
    bank.write(path)
    print(f"{len(changed)} of {len(after)} have another best choice, and {len(after) - len(bank.in_use)} no clear one.")


@app.command()
def explain(path: BankFile = None, variants: Variants = False, threads: Threads = None) -> None:
    """Store each puzzle's reasons and themes again. No value and no answer changes."""
    from puzzles.generation.recheck import explained

    bank = Bank.read(path := path or bank_file(variants))
    default_engine().warm_up(errors.print, bank.rules)
    with processes(threads) as workers:
        found = workers.map(explained, list(bank.puzzles.values()), chunksize=8)
        after = list(track(found, "Explaining", len(bank.puzzles), console=errors, disable=not errors.is_terminal))
    bank.puzzles = {puzzle.id: puzzle for puzzle in after}
    bank.write(path)
    cited = sum(bool(puzzle.decision.choice(puzzle.tempting).principles) for puzzle in bank.in_use)
    print(f"{cited} of {len(bank.in_use)} puzzles cite a principle against their tempting choice.")


@app.command()
def calendar(
    path: BankFile = None,
    out: Annotated[Path | None, typer.Option(help="The calendar's file.", show_default=False)] = None,
    cards: Annotated[bool, typer.Option("--cards", help="That of the card-play puzzles, not the bids.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace one, and so change past dates' puzzles.")] = False,
) -> None:
    """Lay out a daily calendar, once."""
    out = out or (CARDS_FILE if cards else CALENDAR_FILE)
    bank = Bank.read(path or bank_file(is_variant=False))
    text = (plan_cards if cards else plan_calendar)(bank.in_use, bank.seed)
    Output(out, CALENDAR, force).write(text)
    print(f"{len(text.splitlines()) - 1} days, in {out}")


@app.command()
def spread(path: BankFile = None, variants: Variants = False) -> None:
    """Count the puzzles by turn, answer and theme, and score some ways of guessing."""
    from puzzles.generation.verify import spread as tables

    print(tables(Bank.read(path or bank_file(variants))))


@app.command()
def verify(
    path: BankFile = None,
    variants: Variants = False,
    count: Annotated[int, typer.Option(min=1, help="Puzzles to analyse again.")] = 200,
    seed: int = 1,
    threads: Threads = None,
) -> None:
    """Analyse a sample again, with another seed and ten times the deals. Fails unless 99% keep their answer."""
    from puzzles.generation.screen import MARGIN
    from puzzles.generation.verify import LEAST_KEPT, reanalyse

    puzzles = Bank.read(path or bank_file(variants)).in_use
    count, kept, clear = min(count, len(puzzles)), 0, 0
    results = reanalyse(puzzles, count, seed, threads=threads)
    for puzzle, again in track(results, "Verifying", count, console=errors, disable=not errors.is_terminal):
        # Of a lesson's puzzle with two answers, either may come out ahead.
        answers = [choice.action for choice in puzzle.decision.choices[: len(puzzle.answers)]]
        if again.best.action in answers:
            rival = next(choice for choice in again.choices if choice.action not in answers)
            kept, clear = kept + 1, clear + (rival.loss >= MARGIN)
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
