"""Putting a decision to the player, and showing how the answer did. This loads rich."""

import sys
from collections.abc import Callable

from rich.columns import Columns
from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from puzzles.kinds import Kind
from solver.game.actions import Action, action_label
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Position
from solver.notation.actions import parse_action
from trainer.cli.drawing import action_text, draw_seats, draw_tricks, prose, situation
from trainer.cli.verdicts import GRADE_STYLES, draw_verdict
from trainer.training.question import Feedback, Question, Source
from trainer.wording import training
from trainer.wording.hands import reminders
from trainer.wording.verdicts import cost

_PROMPTS = {Kind.BID: "Your bid", Kind.DISCARD: "Your discard", Kind.LEAD: "Your lead", Kind.PLAY: "Your card"}
_ORIGINS = {Source.MISTAKE: training.EARLIER_MISTAKE, Source.FRESH: "newly dealt"}


def show_position(screen: Console, position: Position, *, with_tricks: bool = True) -> None:
    screen.print(situation(position))
    if with_tricks and len(position.tricks) > 1:
        screen.print(draw_tricks(position.rewind(len(position.actions) - len(position.tricks[-1].cards))))
    screen.print(draw_seats(position))
    if position.contract and position.contract.round == 2:
        screen.print(prose(f"{action_label(position.upcard)} was turned down.", "dim"))
    elif position.turn == position.dealer and position.discard is not None and position.discard != UNKNOWN:
        screen.print(prose(f"You discarded {action_label(position.discard)}.", "dim"))


def show_question(screen: Console, question: Question, heading: str) -> None:
    title = " · ".join(filter(None, [heading, question.difficulty, _ORIGINS.get(question.source)]))
    screen.print()
    screen.print(Rule(Text(title, "bold"), align="left", style="dim"), width=min(screen.width, 78))
    show_position(screen, question.position)


def ask(screen: Console, position: Position, hint: Callable[[], None] | None = None) -> Action | None:
    """A legal action, by its number or in any spelling. None when the player quits or the input ends."""
    keys = {str(number): action for number, action in enumerate(position.legal_actions(), 1)}
    menu = [Text.assemble((f"[{key}] ", "cyan"), action_text(action, position.trump)) for key, action in keys.items()]
    menu += [Text(words, "dim") for words in ["[?] hint"] * bool(hint) + ["[q] quit"]]
    for reminder in reminders(position):
        screen.print(prose(reminder, "dim"))
    screen.print(Columns(menu, padding=(0, 2)))
    while (text := _read_line(f"{_PROMPTS[Kind.from_position(position)]}> ")) is not None:
        word = text.strip().strip("[].").lower()
        if word in ("q", "quit", "exit"):
            break
        if word in keys:
            return keys[word]
        if hint and word in ("?", "hint"):
            hint()
            continue
        how = f"Type a number from 1 to {len(keys)}, or a choice such as '{action_label(keys['1'])}'."
        try:
            if word not in ("", "?", "help") and not word.isdigit():
                return parse_action(text, position)
        except InputError as error:
            how = f"{error.cause} {error.fix if error.fix.startswith('Did you mean') else how}"
        screen.print(prose(how, "yellow"))
    return None


def _read_line(prompt: str) -> str | None:
    print(prompt, end="", flush=True)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        return ""
    except KeyboardInterrupt:
        print()
        raise
    if not (line.endswith("\n") and sys.stdin.isatty()):
        print()  # no Enter was echoed
    return line or None


def show_feedback(screen: Console, feedback: Feedback) -> None:
    """The verdict comes last, so that it is still on a small screen when the next question appears."""
    decision, choice = feedback.decision, feedback.choice
    screen.print(draw_verdict(feedback.question.position, decision))
    yours, best = action_label(choice.action), action_label(decision.best.action)
    if choice.is_best:
        headline = f"✓ Right: {yours}{'' if len(decision.best_actions) == 1 else ', tied for best'}."
    elif feedback.is_right:
        headline = f"✓ Right: {yours} is sound, though {best} comes out ahead."
    else:
        headline = f"✗ Best is {best}. Your {yours} ({choice.grade}) costs {cost(decision, choice)}."
    screen.print(prose(headline, f"bold {GRADE_STYLES[choice.grade]}"))
    screen.print(prose(feedback.why))
    notes = (
        [", ".join(theme.label for theme in feedback.themes) + "."] if feedback.themes and not feedback.is_right else []
    )
    if feedback.at_table is not None:
        notes.append(f"At the table: {action_label(feedback.at_table)}.")
    if feedback.rating is not None:
        notes.append(training.rated(feedback.rating, feedback.rating_change or 0))
    if feedback.comes_back:
        notes.append(training.COMES_BACK)
    if notes:
        screen.print(prose(" ".join(notes), "dim"))
