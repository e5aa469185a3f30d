"""The what-if grids of the Analyse screen."""

from time import monotonic

from solver.game.errors import InputError
from trainer.api.analyse.replaying import position_of
from trainer.api.analyse.setups import SETUP_FIELDS
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields, option
from trainer.api.limits import MAX_GRID_SAMPLES, REPORT_EVERY
from trainer.reports.grids import output
from trainer.reports.grids.axes import Axis, lay_out
from trainer.reports.grids.grid import Grid, fill, guesses
from trainer.review.settings import Settings


def grid(context: Context, given: Json) -> Job:
    """Each report has the heat map so far, with a guess in each cell that is still to come."""
    fields = Fields(given, *SETUP_FIELDS, "vary", "samples", "seed")
    samples, position = fields.optional_number("samples", 1, MAX_GRID_SAMPLES), position_of(fields)
    if position.seat != position.turn:
        raise InputError("It is not your turn here, so there is no decision to vary.", "Go on to your turn.")
    settings = Settings(samples=samples, seed=fields.number("seed", default=0))
    layout = lay_out(position, option("vary", fields.text("vary"), Axis))

    def job(report: Report) -> Json:
        next_report, first = 0.0, [*guesses(layout, context.engine)]

        def on_progress(so_far: Grid, done: float) -> None:
            nonlocal next_report
            if monotonic() >= next_report:
                report({"heat": output.heat(so_far, first).to_dict(), "progress": done})
                next_report = monotonic() + REPORT_EVERY

        on_progress(Grid(layout), 0)
        filled = fill(layout, settings, context.engine, on_progress)
        return output.to_dict(filled) | {"heat": output.heat(filled).to_dict(), "key": output.key(filled)}

    return job
