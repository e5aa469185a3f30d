"""`euchre analyze --vary`: the best choice at every score, up-card, seat or table."""

from typing import Any

from solver.engine import default_engine
from solver.game.position import Position
from trainer.cli.render.drawing import prose
from trainer.cli.render.heat import draw_heat
from trainer.cli.render.terminal import console, progress_bar, warm_engine
from trainer.cli.render.verdicts import decision_header
from trainer.cli.streams import print_json
from trainer.reports.grids import output
from trainer.reports.grids.axes import Axis, lay_out
from trainer.reports.grids.grid import fill
from trainer.reports.grids.summary import summary
from trainer.review.settings import Settings


def vary(
    position: Position, axis: Axis, settings: Settings, as_json: bool, extra: dict[str, Any] | None = None
) -> None:
    """For the seat on turn. `extra` has more fields for the JSON."""
    layout = lay_out(position, axis)
    warm_engine(position.rules)
    with progress_bar("Filling the grid") as update:
        grid = fill(layout, settings, default_engine(), lambda _, done: update(done))
    if as_json:
        report, extra = output.to_dict(grid), extra or {}
        print_json(extra | report | {"notes": [*extra.get("notes", ()), *report["notes"]]})
        return
    screen = console()
    screen.print(
        decision_header(position.view(position.turn)), *(prose(note, "yellow") for note in grid.notes), sep="\n"
    )
    screen.print("", prose(summary(grid), "bold"), "", sep="\n")
    screen.print(*draw_heat(output.heat(grid), screen.width, has_margins=True), sep="\n")
    screen.print(prose(output.key(grid), "dim"))
