"""`euchre chart`: which hands pass, call or go alone from one seat."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.engine import default_engine
from solver.game.errors import InputError
from trainer.cli import options as o

if TYPE_CHECKING:
    from solver.charts.chart import Chart

_STYLES = {"pass": "dim", "call": "green", "alone": "bold yellow"}


def chart(
    seat: Annotated[str, typer.Option("--seat", metavar="SEAT", help="1-4 from the dealer's left.")],
    upcard: Annotated[str, typer.Option("--up", "--upcard", metavar="CARD", help="The up-card.")],
    round: o.Round = None,
    score: o.Score = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a printable page with a heat map.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a table for a spreadsheet.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, max=o.MAX_SAMPLES, metavar="N", help="Deals to sample.")] = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Chart which hands pass, call or go alone from one seat.

    Gives a point count to remember it by, and what that costs against the engine.
    """
    from solver.game.seats import SOUTH, left_of
    from solver.notation.cards import parse_card
    from solver.notation.rules import parse_rules
    from solver.notation.scores import check_score, parse_score
    from solver.notation.seats import parse_round, parse_seat
    from solver.notation.table import parse_table
    from trainer.cli.inputs import check_output, write_output
    from trainer.cli.streams import print_json

    place, card, house_rules = parse_seat(seat), parse_card(upcard), parse_rules(rules or "")
    if not place.number:
        raise InputError("A chart's seat is counted from the dealer's left.", "Write 1, 2, 3 or 4.")
    turn = parse_round(round) if round else place.round or 1
    if points := parse_score(score) if score else None:
        check_score(points, house_rules)
    styles = parse_table(table or "").styles(left_of(SOUTH, -place.number), SOUTH)
    for path in filter(None, (html, csv)):
        check_output(path, [])

    from solver.charts.spot import Spot
    from trainer.charts import page, spreadsheet
    from trainer.cli.terminal import progress_bar, warm_engine

    warm_engine()
    with progress_bar("Dealing hands") as progress:
        result = default_engine().chart(
            Spot(place.number, turn, card, points, house_rules, styles), samples, seed, threads, progress
        )
    if html:
        write_output(html, page(result))
    if csv:
        write_output(csv, spreadsheet(result))
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result)


def _show(result: "Chart") -> None:
    from rich.text import Text

    from trainer import charts
    from trainer.cli.drawing import prose
    from trainer.cli.terminal import console

    screen, label_width, cell_width = console(), 18, 6
    block = len(charts.SUITS) * (cell_width + 1) - 1

    def line(label: str, cells: list[Text], width: int = cell_width) -> None:
        row = Text(" ").join(cell + Text(" " * (width - len(cell))) for cell in cells)
        row.rstrip()
        screen.print(Text(label.ljust(label_width)) + row, no_wrap=True)

    screen.print(prose(charts.title(result), "bold"))
    screen.print(*(prose(note, "yellow") for note in charts.notes(result)), "", sep="\n")
    line("", [Text(label, "bold") for label in charts.ACES.values()], block)
    line("trumps     suits:", [Text(charts.SUITS[suits], "underline") for _, suits in charts.COLUMNS])
    for label, cells in charts.grid(result).items():
        line(label, [Text(charts.word(cell), _STYLES[cell.best]) if cell else Text() for cell in cells])
    screen.print()
    screen.print(Text(str(result.rule), "bold"))
    screen.print(charts.rule_cost(result), end="\n\n")
    screen.print(Text(charts.key(result), "dim"))
