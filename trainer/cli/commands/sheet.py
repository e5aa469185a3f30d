"""`euchre sheet`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from puzzles.kinds import Difficulty, Kind
from puzzles.selection import Selection
from solver.game.errors import InputError
from trainer.cli.options import Force, Json
from trainer.cli.selection import parse_seat_number, parse_theme
from trainer.cli.streams import print_json, warn
from trainer.practice import lessons
from trainer.reports.sheets import layout, page
from trainer.reports.sheets.sheet import HANDOUT_PUZZLES, PUZZLES, handout, puzzles
from trainer.wording.numbers import counted

MOST_PUZZLES = 100


def sheet(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[LESSON]", help="A handout of this lesson, with some of its puzzles.")
    ] = None,
    theme: Annotated[str | None, typer.Option("--theme", metavar="THEME", help="Puzzles on one theme.")] = None,
    lesson: Annotated[
        str | None, typer.Option("--lesson", metavar="LESSON", help="The same as the argument: its handout.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only this kind of decision.")] = None,
    seat: Annotated[str | None, typer.Option("--seat", metavar="SEAT", help="1 to 4 from the dealer's left.")] = None,
    difficulty: Annotated[Difficulty | None, typer.Option(case_sensitive=False, help="Only this difficulty.")] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, max=MOST_PUZZLES, metavar="N", help="By default 6, or 4 in a handout."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Another seed draws other puzzles.")] = 1,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page to print from a browser, not plain text.")
    ] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Puzzles to print with their key, or a lesson as a handout."""
    if html is not None and json:
        raise InputError("--html and --json cannot be used together.", "Leave one out.")
    if bool(name) + (lesson is not None) + (theme is not None) > 1:
        raise InputError("A sheet is on one lesson, or on one theme.", "Leave the other out.")
    selection = Selection(kind, parse_theme(theme), parse_seat_number(seat), difficulty)
    if (named := " ".join(name) if name else lesson) is None:
        made = puzzles(selection, count or PUZZLES, seed)
    else:
        made = handout(lessons.find(named), count or HANDOUT_PUZZLES, seed, selection)
    if count and len(made.puzzles) < count:
        warn(f"The sheet has {counted(len(made.puzzles), 'puzzle')}, since no more fit.")
    if json:
        print_json(made.to_dict())
    elif html is not None:
        from trainer.cli.outputs import SHEET_PAGE, output

        if html.suffix.lower() not in (".html", ".htm"):
            raise InputError("A browser needs the name to end in .html.", "Choose another name.", file=str(html))
        output(html, SHEET_PAGE, force).write(page.html(made))
        print(f"Wrote {html}. Open it in a browser and print it: the key has a page to itself.")
    elif sys.stdout.isatty():
        print(layout.plain_text(made, page_break=""))
        warn("For a page to print, add: --html sheet.html")
    else:
        sys.stdout.write(layout.plain_text(made))
