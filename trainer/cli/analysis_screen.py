"""The screen of `euchre analyze`. This loads rich."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from solver.analysis.verdict import Decision
from solver.game.actions import action_label
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, left_of
from solver.teaching.reasons import reason
from trainer.cli.drawing import action_text, card_table, line_of_play, prose
from trainer.cli.terminal import console
from trainer.cli.verdicts import decision_header, values_table, verdict_table

if TYPE_CHECKING:
    from solver.teaching.explain import Explanation


def show_analysis(
    position: Position, decision: Decision, explanation: "Explanation | None", heading: str, notes: Sequence[str]
) -> None:
    screen = console()
    if heading:
        screen.print(prose(heading, "bold underline"))
    for note in notes:
        screen.print(prose(note, "yellow"))
    screen.print(decision_header(position), "", verdict_table(position, decision))
    if explanation:
        _show_why(screen, position, decision, explanation)
    elif len(decision.choices) > 1:
        against = None if decision.played == decision.best.action else decision.played
        screen.print("", prose(reason(decision, against)), sep="\n")


def _show_why(screen: Console, position: Position, decision: Decision, explanation: "Explanation") -> None:
    screen.print("", values_table(position, decision), "")
    if explanation.whereabouts:
        screen.print(Text("Where the unseen cards probably are", "bold"), _whereabouts(position, explanation), "")
    for sentence in explanation.sentences:
        screen.print(prose(sentence))
    if example := explanation.example:
        screen.print("", Text("A typical deal in which the choice matters", "bold"), sep="\n")
        screen.print(card_table(example.position))
        for line in example.lines:
            choice = line.actions[len(example.position.actions)]
            screen.print("", prose(f"After {action_label(choice)}:", "bold"), sep="\n")
            screen.print(line_of_play(example.position, line))


def _whereabouts(position: Position, explanation: "Explanation") -> Table:
    places = [*(left_of(position.turn, step) for step in (1, 2, 3)), None]
    table = Table("", box=None, header_style="dim", pad_edge=False)
    for place in places:
        table.add_column("out of play" if place is None else SEAT_NAMES[place], justify="right")
    for found in explanation.whereabouts:
        chances = (f"{found.chances.get(place, 0):.0%}" for place in places)
        table.add_row(Text("  ") + action_text(found.card, position.trump), *chances)
    return table
