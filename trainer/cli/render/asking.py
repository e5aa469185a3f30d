"""Putting a decision to the player, and showing how the answer did."""

import sys
from collections.abc import Callable
from typing import Any

from rich.columns import Columns
from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from puzzles.kinds import Kind
from solver.game.actions import Action, action_label
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Position
from solver.notation.words.actions import parse_action
from solver.support.words import capitalised
from trainer.cli.render.drawing import choice_text, draw_seats, draw_tricks, prose, situation
from trainer.cli.render.verdicts import GRADE_STYLES, draw_verdict
from trainer.practice.question import Feedback, Question, Source
from trainer.wording import practice
from trainer.wording.hands import reminders, spoken, upcard_label
from trainer.wording.verdicts import marked_answer

_PROMPTS = {
    Kind.BID: "Your bid",
    Kind.DISCARD: "Your discard",
    Kind.LEAD: "Your lead",
    Kind.PLAY: "Your card",
    Kind.EXCHANGE: "Card to pass",
}
_ORIGINS = {Source.MISTAKE: practice.EARLIER_MISTAKE, Source.FRESH: "newly dealt"}
QUIT = ("q", "quit", "exit")
_put_back: list[str] = []


def show_heading(screen: Console, title: str) -> None:
    screen.print()
    screen.print(Rule(prose(title, "bold"), align="left", style="dim"), width=min(screen.width, 78))


def show_earlier_tricks(screen: Console, position: Position) -> None:
    if len(position.tricks) > 1:
        screen.print(draw_tricks(position.rewind(len(position.actions) - len(position.tricks[-1].cards))))


def show_position(screen: Console, position: Position, *, with_tricks: bool = True) -> None:
    screen.print(situation(position))
    if with_tricks:
        show_earlier_tricks(screen, position)
    screen.print(draw_seats(position))
    if position.contract and position.contract.round == 2:
        screen.print(prose(f"{capitalised(upcard_label(position))} was turned down.", "dim"))
    elif position.turn == position.dealer and position.discard is not None and position.discard != UNKNOWN:
        screen.print(prose(f"You discarded {action_label(position.discard)}.", "dim"))


def put_question(screen: Console, question: Question, heading: str) -> Action | None:
    show_heading(screen, " · ".join(filter(None, [heading, question.difficulty, _ORIGINS.get(question.source)])))
    show_position(screen, question.position)
    return ask(screen, question.position, lambda: screen.print(prose(f"Hint: {question.hint}", "cyan")))


def ask(screen: Console, position: Position, hint: Callable[[], None] | None = None) -> Action | None:
    """A legal action, by its number or in any spelling. None when the player quits or the input ends."""
    keys = {str(number): action for number, action in enumerate(position.legal_actions(), 1)}
    menu = [Text.assemble((f"[{key}] ", "cyan"), choice_text(position, action)) for key, action in keys.items()]
    menu += [Text(words, "dim") for words in ["[?] hint"] * bool(hint) + ["[q] quit"]]
    for reminder in reminders(position):
        screen.print(prose(reminder, "dim"))
    screen.print(Columns(menu, padding=(0, 2)))
    while (text := read_line(f"{_PROMPTS[Kind.from_position(position)]}> ")) is not None:
        word = key_typed(text)
        if word in QUIT:
            break
        if word in keys:
            return keys[word]
        if hint and word in ("?", "hint"):
            hint()
            continue
        how = f"Type a number from 1 to {len(keys)}, or a choice such as '{spoken(position, keys['1'])}'."
        try:
            if word not in ("", "?", "help") and not word.isdigit():
                return parse_action(text, position)
        except InputError as error:
            how = f"{error.cause} {error.fix if error.fix.startswith('Did you mean') else how}"
        screen.print(prose(how, "yellow"))
    return None


def key_typed(line: str) -> str:
    return line.strip().strip("[].").lower()


def is_watched() -> bool:
    """Whether a person is at the keyboard and the screen."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def read_line(prompt: str) -> str | None:
    """None when the input ends."""
    print(prompt, end="", flush=True)
    try:
        line = _put_back.pop() if _put_back else sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        return ""
    except KeyboardInterrupt:
        print()
        raise
    if not (line.endswith("\n") and sys.stdin.isatty()):
        print()  # no Enter was echoed
    return line or None


def pause(screen: Console, onward: str, others: dict[str, str]) -> str | None:
    """Waits for Enter, which gives "", or for a key of `others` or the word that it stands for. None is to quit."""
    menu = {"Enter": onward, **others, "q": "quit"}
    keys = [Text.assemble((f"[{key}] ", "cyan"), prose(words)) for key, words in menu.items()]
    screen.print(Columns(keys, padding=(0, 2)))
    known = {"": ""} | {words.split()[0].lower(): key for key, words in others.items()} | {key: key for key in others}
    while (line := read_line("> ")) is not None and (word := key_typed(line)) not in QUIT:
        if word in known:
            return known[word]
        if not sys.stdin.isatty():
            _put_back.append(line)  # a script's answer to the next question
            return ""
        screen.print(f"Press Enter, or type one of: {', '.join([*others, 'q'])}.", style="yellow")
    return None


def show_feedback(screen: Console, feedback: Feedback) -> None:
    """The verdict comes last, so that it is still on a small screen when the next question appears."""
    position, decision, choice = feedback.question.position, feedback.decision, feedback.choice
    screen.print(draw_verdict(position, decision))
    screen.print(prose(marked_answer(position, decision, choice), f"bold {GRADE_STYLES[choice.grade]}"))
    screen.print(prose(feedback.why))
    notes = (
        [", ".join(theme.label for theme in feedback.themes) + "."] if feedback.themes and not feedback.is_right else []
    )
    if feedback.at_table is not None:
        notes.append(f"At the table: {spoken(position, feedback.at_table)}.")
    if feedback.rating is not None:
        notes.append(practice.rated(feedback.rating, feedback.rating_change or 0))
    if feedback.comes_back:
        notes.append(practice.COMES_BACK)
    if lesson := feedback.lesson:
        notes.append(f"The lesson: {lesson.command}")
    if notes:
        screen.print(prose(" ".join(notes), "dim"))


def show_standing(screen: Console, standing: dict[str, Any]) -> None:
    """In a lesson, after its drill."""
    screen.print(standing["words"])
    if standing["next"]:
        screen.print(f"Next: {standing['next']['command']}")
