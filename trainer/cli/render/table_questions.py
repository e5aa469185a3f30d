"""The drills on reading the table, at the terminal."""

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from puzzles.readings import Ask
from solver.game.cards import card_label
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SOUTH
from solver.notation.words.cards import parse_card
from solver.support.words import listed
from trainer.cli.render.asking import QUIT, is_watched, key_typed, pause, read_line, show_heading, show_standing
from trainer.cli.render.drawing import draw_seats, draw_tricks, prose, situation
from trainer.cli.render.terminal import console
from trainer.practice import course
from trainer.practice.course import reading
from trainer.storage import Progress
from trainer.wording import table_questions as words
from trainer.wording.numbers import counted


def show_table(screen: Console, position: Position) -> None:
    """From South's side whoever is on turn, and without the tricks that are over."""
    screen.print(situation(position, SOUTH), draw_seats(position))
    if not position.is_picked_up:
        screen.print(prose(f"{card_label(position.upcard)} was turned down.", "dim"))


def drill_reading(progress: Progress, name: str, count: int) -> None:
    progress.check()
    screen, marks = console(), dict[str, bool]()
    while (drawn := reading.draw(progress, name, marks, count))[0]:
        asked, total = drawn[0], drawn[1]
        heading = f"Question {len(marks) + 1} of {total} · {asked.lesson.title}"
        if marks and is_watched() and pause(screen, "next question", {}) is None:
            break
        if not _play_out(screen, asked, heading) or (given := _ask(screen, asked, heading)) is None:
            break
        marked = reading.answer(progress, asked.id, asked.seen, given)
        marks[asked.id] = marked.is_right
        _show_marked(screen, marked)
    screen.print()
    if marks:
        result = f"{sum(marks.values())} right out of {counted(len(marks), 'question')}."
        screen.print(f"{result} Saved: see euchre stats", style="bold")
    elif not drawn[1]:
        screen.print(words.NONE_MISSED)
    if name != reading.MISSED:
        show_standing(screen, course.drill_standing(progress, name))


def _play_out(screen: Console, asked: reading.Asked, heading: str) -> bool:
    """On the terminal's other screen, which leaves nothing to scroll back to. False if the player quits."""
    if not is_watched():
        show_heading(screen, heading)
        for _, text in asked.steps():
            screen.print(prose(text))
        return True
    with screen.screen(hide_cursor=False):
        for position, text in asked.steps():
            screen.clear()
            show_heading(screen, heading)
            show_table(screen, position)
            screen.print(prose(text, "bold"), Text(words.WATCH, "dim"), sep="\n")
            if pause(screen, "next", {}) is None:
                return False
    return True


def _ask(screen: Console, asked: reading.Asked, heading: str) -> int | None:
    """The place of the option chosen. None when the player quits or the input ends."""
    options = words.options(asked.question)
    if is_watched():
        show_heading(screen, heading)
    show_table(screen, asked.question.position)
    screen.print(prose(words.asked(asked.question), "bold"))
    # A count is its own key, since "2" for the answer "One" would be a trap.
    keys = [str(place + (asked.question.ask is not Ask.TRUMPS_OUT)) for place in range(len(options))]
    if asked.question.ask is Ask.TRUMPS_HELD:
        keys = ["a", "b"]
    menu = [Text.assemble((f"[{key}] ", "cyan"), prose(option)) for key, option in zip(keys, options, strict=True)]
    screen.print(Columns([*menu, Text("[?] hint", "dim"), Text("[q] quit", "dim")], padding=(0, 2)))
    while (line := read_line("Your answer> ")) is not None and (word := key_typed(line)) not in QUIT:
        if word in keys:
            return keys.index(word)
        if len(named := [place for place, option in enumerate(options) if _names(word, option)]) == 1:
            return named[0]
        if word in ("?", "hint"):
            screen.print(prose(f"Hint: {asked.lesson.hint}", "cyan"))
        else:
            screen.print(prose(f"Type {listed(keys, 'or')}, or an answer such as '{options[0]}'.", "yellow"))
    return None


def _names(word: str, option: str) -> bool:
    """By its start, or for a card in any spelling."""
    try:
        return card_label(parse_card(word)) == option
    except InputError:
        return bool(word) and not word.isdigit() and option.lower().startswith(word)


def _show_marked(screen: Console, marked: reading.Marked) -> None:
    question = marked.asked.question
    screen.print(draw_tricks(question.position))
    mark, style = ("✓ Right.", "bold green") if marked.is_right else ("✗ Not quite.", "bold red")
    screen.print(prose(f"{mark} {words.verdict(question, marked.given)}", style))
    screen.print(prose(words.explained(question)))
    if not marked.is_right:
        screen.print(f"{words.COMES_BACK} The lesson: {marked.asked.lesson.command}", style="dim")
