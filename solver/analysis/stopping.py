"""How long to sample. These look at sampling error alone, since no number of deals makes the panel agree."""

from collections.abc import Callable
from functools import partial

import numpy as np

from solver.analysis.simulation import Effort, Simulation
from solver.analysis.tally import VALUE
from solver.game.actions import Action
from solver.native.records import Array
from solver.results import BANDS, Grade

# A lead of this many 95% half-widths is clear. It is more than 1 because the lead is looked at again and again.
CLEAR = 1.6
FIRST_DEALS = 512
MARGIN = 0.15  # points
GRADED = 0.07  # points: within this, a mistake can hardly pass for a sound choice
CHARGED = 0.04  # and within this, what is called a mistake is seldom less
SHOWN = 1.25  # what looks like an error is sampled until it is this many half-widths, or no longer looks like one


def until_known(precision: float) -> Callable[[Simulation], Array]:
    """Go on until each rival is clearly behind the best choice, or its gap is known within `precision` points."""

    def shortfall(simulation: Simulation) -> Array:
        losses, errors = simulation.losses()
        return np.asarray(errors / np.maximum(losses / CLEAR, precision))

    return shortfall


def until_margin_known(simulation: Simulation) -> Array:
    """A cell of a grid shows the best choice's lead without its error, so even a clear lead must not be far out."""
    losses, errors = simulation.losses()
    shortfall, second = until_known(0.02)(simulation), simulation.ranking()[:2][-1]
    shortfall[second] = max(shortfall[second], errors[second] / max(MARGIN, losses[second] / 5))
    return shortfall


def until_graded(played: Action, simulation: Simulation) -> Array:
    """Go on until no rival could change the grade of the action played, or its loss is known well enough."""
    index = next(index for index, group in enumerate(simulation.groups) if played in group)
    losses, _ = simulation.losses()
    loss, errors = losses[index], simulation.tally.sampling_errors(VALUE, index)
    edge = min((start for start in BANDS.values() if start > loss), default=np.inf)
    room = edge - (loss - losses)
    room = np.maximum(room, max(GRADED, loss / 3))
    if loss >= BANDS[Grade.INACCURACY]:
        best, past_mistake = simulation.ranking()[0], loss - BANDS[Grade.MISTAKE]
        room[best] = min(room[best], loss / SHOWN if past_mistake < 0 else max(past_mistake, CHARGED))
    shortfall: Array = errors / room
    shortfall[index] = shortfall.max()
    return shortfall


def grading_effort(played: Action, is_plain: bool) -> Effort:
    """A choice that `is_plain` gets fewer deals to begin with. So few could miss a rare swing."""
    return Effort(128 if is_plain else 256, 6144, partial(until_graded, played), counted=512)


DEFAULT_EFFORT = Effort(FIRST_DEALS, 131_072, until_known(0.02), counted=2048)
# For each cell of a grid. One that is still close by then is left as a tie. The second is over its completions.
CELL_EFFORT, PARTIAL_CELL_EFFORT = Effort(256, 4608, until_margin_known, is_shared=True), Effort(1536)
PARTIAL_EFFORT = Effort(6144, 18_432, until_known(0.02))  # over all the completions of a hand told in part
