"""The console, progress bars, and the wait for the engine."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console

from solver.engine import BuildError, default_engine
from solver.game.rules import STANDARD, Rules
from solver.notation.text import printable
from trainer.cli.streams import warn

if TYPE_CHECKING:
    from rich.progress import Progress

WIDEST = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    """Strings print as they are, never as markup: style them with `rich.text.Text`."""
    screen = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    screen.width = min(screen.width, WIDEST)
    return screen


@contextmanager
def progress_bar(label: str, delay: float = 0.4) -> Iterator[Callable[[float], None]]:
    """Lends a call that takes the fraction done. The bar shows on a terminal only, once `delay` seconds have gone."""
    start = time.monotonic()
    bar: Progress | None = None

    def update(fraction: float) -> None:
        nonlocal bar
        if bar is None and sys.stderr.isatty() and time.monotonic() - start >= delay:
            bar = _new_bar(label)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=fraction)

    try:
        yield update
    finally:
        if bar is not None:
            bar.stop()


def _new_bar(label: str) -> "Progress":
    from rich import progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(printable(label), total=1)
    return bar


def warm_engine(*games: Rules) -> None:
    """Load the engine for these rules, or else the standard ones, saying so if it has to be compiled first."""
    try:
        for rules in {rules.is_variant: rules for rules in games or [STANDARD]}.values():
            default_engine().warm_up(warn, rules)
    except BuildError as error:
        warn(f"euchre: {error}")
        raise SystemExit(1) from None
