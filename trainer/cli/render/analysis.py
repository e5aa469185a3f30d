"""A verdict as `euchre analyze` shows it, with the explanation that `--why` adds."""

from collections.abc import Sequence

from rich.console import Console

from solver.explain import in_prose
from solver.game.position import Position
from solver.results import Decision, Explanation, Reading
from trainer.cli.render.drawing import prose
from trainer.cli.render.reading import draw_reading
from trainer.cli.render.terminal import console
from trainer.cli.render.verdicts import decision_header, draw_typical_deal, draw_values, draw_verdict
from trainer.wording.hands import reminders
from trainer.wording.verdicts import why


def show_analysis(
    position: Position,
    decision: Decision,
    story: tuple[Explanation, Reading] | None,
    heading: str,
    notes: Sequence[str],
) -> None:
    screen = console()
    if heading:
        screen.print(prose(heading, "bold underline"))
    for note in notes:
        screen.print(prose(note, "yellow"))
    screen.print(decision_header(position), "", draw_verdict(position, decision))
    if story:
        _show_why(screen, position, decision, *story)
    elif reason := in_prose(why(decision), position) or " ".join(reminders(position)):
        screen.print("", prose(reason), sep="\n")


def _show_why(
    screen: Console, position: Position, decision: Decision, explanation: Explanation, reading: Reading
) -> None:
    screen.print("", draw_values(position, decision), "", draw_reading(position, reading), "")
    for sentence in explanation.sentences:
        screen.print(prose(sentence))
    if example := explanation.example:
        screen.print("", draw_typical_deal(example), sep="\n")
