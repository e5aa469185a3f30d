"""Analyses every cell of a grid."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from functools import partial
from threading import Event, get_ident
from typing import Any, NamedTuple

from solver.engine import Engine
from solver.game.actions import Action, action_code
from solver.game.errors import InputError
from solver.game.told import NOTHING_TOLD
from solver.results import Choice, Decision
from solver.support.workers import workers
from trainer.reports.grids.axes import Layout, Place
from trainer.review.settings import Settings
from trainer.wording.hands import choice_label


class Cell(NamedTuple):
    place: Place
    decision: Decision

    @property
    def rival(self) -> Choice | None:
        """The runner-up."""
        return self.decision.choices[1] if len(self.decision.choices) > 1 else None

    @property
    def best(self) -> list[Choice]:
        """With any that tie."""
        return [choice for choice in self.decision.choices if choice.is_best]

    def label(self, choice: Choice) -> str:
        return f"the {choice.name}" if choice.name else choice_label(self.place.position, choice.action)

    def to_dict(self) -> dict[str, Any]:
        decision, rival = self.decision, self.rival
        return self.place.keys | {
            "best": action_code(decision.best.action),
            "tied": [action_code(action) for action in decision.best_actions[1:]],
            "rival": rival and action_code(rival.action),
            "margin": rival and rival.loss,
            "margin_error": rival and rival.loss_error,
            "objective": decision.objective,
            "samples": decision.samples,
            "losses": {action_code(choice.action): choice.loss for choice in decision.choices},
            "names": {action_code(choice.action): choice.name for choice in decision.choices if choice.name},
        }


class Guess(NamedTuple):
    """What the value networks would choose, to show until the cell is analysed."""

    place: Place
    action: Action


@dataclass(frozen=True)
class Grid:
    layout: Layout
    cells: tuple[Cell, ...] = ()

    @property
    def notes(self) -> list[str]:
        """Those that hold in every cell, such as what was supposed."""
        first = self.cells[0].decision.notes if self.cells else ()
        return [note for note in first if all(note in cell.decision.notes for cell in self.cells)]


def guesses(layout: Layout, engine: Engine) -> Iterator[Guess]:
    """None for a hand told in part, or a what-if, of which the networks know nothing."""
    for place in layout.places:
        if (position := place.position).is_told_in_full(position.turn) and position.told == NOTHING_TOLD:
            yield Guess(place, engine.at_a_glance(position))


def fill(
    layout: Layout, settings: Settings, engine: Engine, on_progress: Callable[[Grid, float], None] | None = None
) -> Grid:
    """`on_progress` gets the grid so far and the share done, on the calling thread; raise from it to cancel."""
    grid, abandoned, faults = Grid(layout), Event(), list[InputError]()
    caller = get_ident()

    def go_on() -> None:
        if abandoned.is_set():
            raise CancelledError
        if on_progress and get_ident() == caller:  # with one thread, this is the only chance to cancel within a cell
            on_progress(grid, (len(grid.cells) + len(faults)) / len(layout.places))

    with workers(settings.threads) as spread:
        try:
            for found in spread(partial(_analyse, engine, settings, go_on), layout.places):
                if isinstance(found, InputError):
                    faults.append(found)
                else:
                    grid = replace(grid, cells=(*grid.cells, found))
                go_on()
        finally:
            abandoned.set()  # stops the cells under way, which the pool would wait for
    if not grid.cells:
        raise faults[0]
    return grid


def _analyse(engine: Engine, settings: Settings, go_on: Callable[[], None], place: Place) -> Cell | InputError:
    try:
        decision = engine.rank(place.position, settings.samples, settings.seed, engine=settings.engine, check=go_on)
    except InputError as fault:  # no deal fits here, as when the up-card is one that a what-if gave to partner
        return fault
    return Cell(place, decision)
