"""A verdict as `euchre analyze` shows it, with the explanation that `--why` adds."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, left_of
from solver.results import Decision, Explanation
from solver.support.words import percent
from trainer.cli.render.drawing import action_text, prose
from trainer.cli.render.terminal import console
from trainer.cli.render.verdicts import decision_header, draw_typical_deal, draw_values, draw_verdict
from trainer.wording.hands import reminders
from trainer.wording.verdicts import why


def show_analysis(
    position: Position, decision: Decision, explanation: Explanation | None, heading: str, notes: Sequence[str]
) -> None:
    screen = console()
    if heading:
        screen.print(prose(heading, "bold underline"))
    for note in notes:
        screen.print(prose(note, "yellow"))
    screen.print(decision_header(position), "", draw_verdict(position, decision))
    if explanation:
        _show_why(screen, position, decision, explanation)
    elif reason := why(decision) or " ".join(reminders(position)):
        screen.print("", prose(reason), sep="\n")


def _show_why(screen: Console, position: Position, decision: Decision, explanation: Explanation) -> None:
    screen.print("", draw_values(position, decision), "")
    if explanation.whereabouts:
        screen.print(Text("Where the unseen cards probably are", "bold"), _whereabouts(position, explanation), "")
    for sentence in explanation.sentences:
        screen.print(prose(sentence))
    if example := explanation.example:
        screen.print("", draw_typical_deal(example), sep="\n")


def _whereabouts(position: Position, explanation: Explanation) -> Table:
    places = [*(left_of(position.turn, step) for step in (1, 2, 3)), None]
    table = Table("", box=None, header_style="dim", pad_edge=False)
    for place in places:
        table.add_column("out of play" if place is None else SEAT_NAMES[place], justify="right")
    for found in explanation.whereabouts:
        chances = (percent(found.chances.get(place, 0)) for place in places)
        table.add_row(Text("  ") + action_text(found.card, position.trump), *chances)
    return table
