"""`euchre chart`: which hands pass, call or go alone from one seat, or from each in turn."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.engine import default_engine
from solver.game.errors import InputError
from solver.notation.words.cards import parse_card
from solver.notation.words.rules import parse_rules
from solver.notation.words.scores import check_score, parse_score
from solver.notation.words.seats import parse_round, parse_seat
from solver.notation.words.table import parse_table
from trainer.cli import options as o
from trainer.cli.outputs import CHART_CSV, CHART_PAGE, output
from trainer.cli.streams import print_json

if TYPE_CHECKING:
    from solver.charts import Chart, Spot


def chart(
    upcard: Annotated[str, typer.Option("--up", "--upcard", metavar="CARD", help="The up-card.")],
    seat: Annotated[
        str | None, typer.Option("--seat", metavar="SEAT", help="1-4 from the dealer's left. By default, all of them.")
    ] = None,
    round: o.Round = None,
    score: o.Score = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a printable page with a heat map.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a table for a spreadsheet.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, max=o.MAX_SAMPLES, metavar="N", help="Deals to sample.")] = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    force: o.Force = False,
    as_json: o.Json = False,
) -> None:
    """Chart which hands pass, call or go alone.

    For one seat, or at all eight turns. Gives a point count to remember it by, and what that costs against the engine.
    """
    place = None if seat is None or seat.lower() == "all" else parse_seat(seat)
    card, house_rules = parse_card(upcard), parse_rules(rules or "")
    if place and not place.number:
        raise InputError("A chart's seat is counted from the dealer's left.", "Write 1, 2, 3 or 4.")
    turn = parse_round(round) if round else (place.round or 1) if place else None
    if points := parse_score(score) if score else None:
        check_score(points, house_rules)
    table_of_styles = parse_table(table or "")
    if html and csv and html.resolve() == csv.resolve():
        raise InputError("--html and --csv name the same file.", "Give each its own.")
    page, spreadsheet = html and output(html, CHART_PAGE, force), csv and output(csv, CHART_CSV, force)

    from trainer.reports import chart_page, charts

    spots = [
        spot
        for spot in charts.every_turn(card, points, house_rules, table_of_styles)
        if (not place or spot.seat == place.number) and turn in (None, spot.round)
    ]
    spots = [spot for spot in spots if spot.can_come] or spots[-1:]
    found: dict[Spot, Chart | str] = {}
    for spot, result in _make(spots, samples, seed, threads):
        found[spot] = result
        if not as_json:
            _show(spot, result, spots)
    made = [result for result in found.values() if not isinstance(result, str)]
    if page:
        page.write(chart_page.page(found))
    if spreadsheet:
        spreadsheet.write(charts.spreadsheet(made))
    if as_json and place:
        print_json(made[0].to_dict())
    elif as_json:
        left_out = [f"{charts.turn(spot)}: {why}" for spot, why in found.items() if isinstance(why, str)]
        print_json({"charts": [each.to_dict() for each in made], "notes": left_out})


def _make(
    spots: list["Spot"], samples: int | None, seed: int, threads: int | None
) -> Iterator[tuple["Spot", "Chart | str"]]:
    """Each chart as it is ready, or the reason why one turn among several has none."""
    from solver.charts import UnreachedError
    from trainer.cli.render.terminal import progress_bar, warm_engine
    from trainer.reports.charts import turn

    warm_engine(*(spot.rules for spot in spots))
    for number, spot in enumerate(spots, 1):
        result: Chart | str
        try:
            with progress_bar(f"{turn(spot)} ({number} of {len(spots)})" if spots[1:] else "Dealing hands") as progress:
                result = default_engine().chart(spot, samples, seed, threads, progress)
        except UnreachedError as error:
            if len(spots) == 1:
                raise
            result = error.cause
        yield spot, result


def _show(spot: "Spot", result: "Chart | str", spots: list["Spot"]) -> None:
    from trainer.cli.render.drawing import prose
    from trainer.cli.render.heat import draw_heat
    from trainer.cli.render.terminal import console
    from trainer.reports import charts

    screen = console()
    screen.print(prose(charts.title([spot]), "bold"))
    if isinstance(result, str):
        screen.print(prose(result), end="\n\n")
    else:
        screen.print(*(prose(note, "yellow") for note in charts.notes(result)), "", sep="\n")
        screen.print(*draw_heat(charts.heat(result), screen.width, has_margins=False), "", sep="\n")
        screen.print(prose(result.rule.text, "bold"))
        screen.print(prose(f"{charts.rule_cost(result)} {charts.basis(result)}"), "", sep="\n")
    if spot == spots[-1]:
        screen.print(prose(charts.key(spots), "dim"))
