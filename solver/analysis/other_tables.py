"""Whether a close verdict goes the other way against other kinds of player."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from solver.analysis.simulation import Effort, Simulation
from solver.analysis.stopping import CLEAR, FIRST_DEALS, until_known
from solver.analysis.tally import VALUE
from solver.analysis.view import View
from solver.game.actions import Action
from solver.game.position import Phase
from solver.game.seats import SEATS
from solver.game.styles import Style
from solver.native.records import Array
from solver.results import BANDS, Grade, doing

# A rival further behind than this is not tried. Tables differ far more over bids than over cards.
CLOSE = {Phase.BID: 0.25, Phase.DISCARD: 0.1, Phase.EXCHANGE: 0.1, Phase.PLAY: 0.1}
LEAST_DEALS, MOST_DEALS = 128, 896  # for each table,
SHARE_OF_DEALS = 4  # or this fraction of those that the verdict took, if that is more
_PLAYERS = {
    Style.EXPERT: "experts",
    Style.CLUB: "club players",
    Style.TIMID: "timid players",
    Style.BOLD: "bold players",
}


def tables_to_try(simulation: Simulation, threads: int, rival: Action | None = None) -> list[Callable[[], str]]:
    """A job for each common table. It gives a sentence if a close rival, or the one given, is clearly better there."""
    view, phase, ranking = simulation.view, simulation.view.position.phase, simulation.ranking()
    losses, errors = simulation.losses()
    losses = losses - errors / 2  # a verdict that stops early has often overstated its lead
    rivals = [i for i in ranking[1:] if losses[i] < CLOSE[phase] and (rival is None or rival in simulation.groups[i])]
    if (
        not rivals
        or simulation.hidden_share is None
        or (simulation.samples < FIRST_DEALS and not simulation.tally.is_exact)
    ):
        return []
    groups = [simulation.groups[index] for index in (ranking[0], *rivals)]
    # Timid and bold players differ from experts only in what they bid.
    return [
        partial(_flip, simulation, groups, style, threads)
        for style in (_PLAYERS if phase is Phase.BID else (Style.EXPERT, Style.CLUB))
        if any(view.position.styles[seat] is not style for seat in SEATS if seat != view.seat)
    ]


def _until_reversed(most: int, simulation: Simulation) -> Array:
    """Go on only while a rival could still come out clearly ahead of the first choice."""
    values, errors = simulation.tally.means[VALUE], simulation.tally.sampling_errors(VALUE, 0)
    done = min(simulation.samples / most, 1)
    needed = np.maximum(CLEAR * errors * done**0.5, BANDS[Grade.INACCURACY])
    could = values - values[0] + errors * (1 - done) ** 0.5 > needed
    return np.asarray(until_known(0.04)(simulation) * could.any())


def _flip(simulation: Simulation, groups: list[list[Action]], style: Style, threads: int) -> str:
    position = replace(simulation.view.position, styles=(style,) * len(SEATS))
    other = Simulation(
        View(position, simulation.view.model),
        simulation.seed,
        simulation.hidden_share,
        groups,
        simulation.payoffs,
        is_shown=False,
    )
    most = max(simulation.samples // SHARE_OF_DEALS, MOST_DEALS)
    other.run(Effort(LEAST_DEALS, most, partial(_until_reversed, most), counted=FIRST_DEALS), threads)
    best, loss = other.ranking()[0], other.losses()[0][0]
    if loss < BANDS[Grade.INACCURACY] or loss < CLEAR * other.tally.errors(VALUE, best)[0]:
        return ""
    better, worse = (doing(other.actions[index], position.phase) for index in (best, 0))
    return f"At a table of {_PLAYERS[style]}, {better} is better than {worse}, by about {loss:.2f} points."
