"""`euchre stats`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from solver.game.errors import InputError
from trainer.cli.options import Force, Json
from trainer.cli.streams import print_json
from trainer.practice.stats import Stats, export_csv, export_json, summarize
from trainer.storage import Progress
from trainer.wording.coaching import missed, trend_in_answers
from trainer.wording.numbers import counted
from trainer.wording.practice import mistakes_waiting

BAR_WIDTH = 30


def stats(
    json: Json = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every answer to a .csv or .json file. '-' prints CSV.")
    ] = None,
    force: Force = False,
) -> None:
    """Your rating, streak, weakest themes, and points lost over time."""
    progress = Progress()
    if export is None:
        summary = summarize(progress)
        if json:
            print_json(summary.to_dict())
        else:
            _show(summary)
    elif str(export) == "-":
        sys.stdout.write(export_json(progress) if json else export_csv(progress))
    elif exporter := {".csv": export_csv, ".json": export_json}.get(export.suffix.lower()):
        from trainer.cli.outputs import ANSWERS, output

        output(export, ANSWERS, force, [progress.path]).write(exporter(progress))
        print(f"Wrote {export}")
    else:
        raise InputError("The export is CSV or JSON.", "End the name in .csv or .json.", file=str(export))


def _show(summary: Stats) -> None:
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    from trainer.cli.render.terminal import console

    screen = console()
    waiting = f"{mistakes_waiting(summary.mistakes, summary.due)} Practise with: euchre quiz --mistakes"
    if reading := summary.course.get("reading"):
        reading = reading["words"] + f" Go over them with: {reading['command']}" * bool(reading["waiting"])
    if not summary.answers:
        screen.print(reading or "No answers yet. Start with: euchre daily, or with the course: euchre learn")
        if summary.mistakes:
            screen.print(waiting)
        return
    rating = "none yet: it comes from first tries at puzzles"
    if summary.rating is not None:
        tries = counted(summary.rated, "first try", "first tries")
        rating = f"{summary.rating}{' (provisional)' * summary.is_provisional}, from {tries}"
    share, coming = summary.right / summary.answers, summary.course["next"]
    lines = {
        "Rating": rating,
        "Answers": f"{summary.answers:,}, {share:.0%} right, {summary.loss:.3f} points lost per decision",
        "Streak": f"{counted(summary.streak.current, 'day')} (best {summary.streak.longest})",
        "Course": summary.course["words"] + (f" Next: {coming['command']}" if coming else ""),
        **({"Reading": reading} if reading else {}),
        **({"Review": waiting} if summary.mistakes else {}),
    }
    for label, words in lines.items():
        screen.print(Text.assemble((f"{label:<9}", "bold"), words))

    screen.print(f"\nPoints lost per decision, by {summary.period} (shorter is better)", style="bold")
    chart = Table("from", "lost", "", "answers", "rating", box=None, pad_edge=False, header_style="dim")
    longest = max(period.loss for period in summary.history) or 1
    for start, answers, loss, rating_then in summary.history:
        bar = Text("█" * round(BAR_WIDTH * loss / longest), "cyan")
        chart.add_row(str(start), f"{loss:.3f}", bar, f"{answers:>7,}", f"{rating_then or '':>6}")
    screen.print(chart)
    if summary.weakest:
        screen.print("\nWeakest themes, costliest first", style="bold")
    for row in summary.weakest:
        screen.print(Text.assemble((f"{row.theme.label}: ", "cyan"), missed(row.lost, row.missed, row.answers)))
        trend = trend_in_answers(row.trend) if row.trend else ""
        for line in filter(
            None, [trend, f"Lesson: {row.lesson.command}" if row.lesson else "", f"Drill:  {row.drill}"]
        ):
            screen.print(Padding(Text(line), (0, 0, 0, 2), expand=False))
