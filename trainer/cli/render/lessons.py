"""The course at the terminal."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from solver.game.position import Phase
from trainer.cli.render.asking import is_watched, pause, show_heading, show_position
from trainer.cli.render.drawing import draw_tricks, prose
from trainer.cli.render.table_questions import show_table
from trainer.cli.render.terminal import console
from trainer.practice import course
from trainer.practice.course import reading, worked
from trainer.practice.course.mastery import Level
from trainer.practice.lessons import READING, Lesson, Topic
from trainer.wording import table_questions

PARAGRAPHS = 5  # fit on a small screen


def show_contents(contents: dict[str, Any]) -> None:
    screen = console()
    for chapter, lessons in groupby(contents["lessons"], itemgetter("chapter")):
        table = Table.grid(padding=(0, 1))
        for width in (2, 5, 19, None):
            table.add_column(width=width, justify="right" if width == 2 else "left")
        for lesson in lessons:
            saying = prose(lesson["saying"]) + Text(" (a myth)" * lesson["myth"], "yellow")
            table.add_row(str(lesson["number"]), _mark(lesson["mastery"]), Text(lesson["id"], "cyan"), saying)
        screen.print(Text(chapter, "bold"), table, "", sep="")
    screen.print(f"{contents['words']} To open one: euchre learn NAME, or its number.")
    if (record := contents["reading"]) and record["waiting"]:
        screen.print(f"{record['words']} Go over them with: {record['command']}")
    if coming := contents["next"]:
        screen.print(f"Next: {coming['command']}", style="bold")


def _mark(mastery: dict[str, Any]) -> Text:
    if mastery["level"] == Level.MASTERED:
        return Text("✓", "green")
    return Text(f"{mastery['right']}/{mastery['answered']}" if mastery["answered"] else "")


def teach(lesson: Topic) -> bool:
    """A step at a time, or all at once to a pipe. Whether to go on to the drill."""
    screen, page = console(), course.page(lesson)
    for onward in _steps(screen, lesson, page):
        others = {"d": "drill now"} if onward != "drill" else {}
        while (key := pause(screen, onward, others | {"w": "words"}) if is_watched() else "") == "w":
            _show_terms(screen, page["terms"])
        if key != "":
            return key is not None
    if not is_watched():
        screen.print(f"\nFor its puzzles: {lesson.command} --drill")
    return is_watched()


def _show_terms(screen: Console, terms: list[dict[str, Any]]) -> None:
    table = Table.grid(padding=(0, 2))
    for term in terms:
        table.add_row(Text(term["word"], "cyan"), term["meaning"])
    screen.print(table)


def _steps(screen: Console, lesson: Topic, page: dict[str, Any]) -> Iterator[str]:
    """Shows a part, and then pauses with the name of the next."""
    show_heading(screen, f"Lesson {page['number']} · {lesson.title}")
    screen.print(prose(f"“{lesson.saying}”", "bold"), Text(page["warning"] or "", "yellow"))
    findings = page["findings"] if page["reading"] else [page["figures"]["words"], *page["asides"]]
    for number, paragraph in enumerate((*lesson.text, *findings)):
        if number and number % PARAGRAPHS == 0:
            yield "more"
        screen.print(Text("\n") + prose(paragraph))
    if page["method"]:
        screen.print(page["method"], style="dim")
    if new := [term for term in page["terms"] if term["new"]]:
        if len(new) > PARAGRAPHS:
            yield "new words"
        show_heading(screen, "New words")
        _show_terms(screen, new)
    yield "worked deal"
    show_heading(screen, "A worked deal")
    if isinstance(lesson, Lesson):
        yield from _step_through(screen, worked.worked_deal(lesson), "the exception")
        show_heading(screen, "The exception")
        screen.print(prose(f"{lesson.exception} {page['exception_figures']['words']}"))
        screen.print()
        yield from _step_through(screen, worked.exception(lesson), "drill")
    else:
        yield from _read_through(screen, reading.worked(READING[lesson.id]))


def _read_through(screen: Console, asked: reading.Asked) -> Iterator[str]:
    (start, bidding), *tricks = asked.steps()
    screen.print(prose(bidding))
    show_table(screen, start)
    for _, text in tricks:
        yield "next"
        screen.print(prose(text))
    yield "the question"
    show_table(screen, asked.question.position)
    screen.print(prose(table_questions.put(asked.question), "bold"))
    yield "answer"
    screen.print(prose(table_questions.solved(asked.question), "bold"))
    yield "drill"


def _step_through(screen: Console, example: worked.Example, onward: str) -> Iterator[str]:
    steps = list(example.steps())
    for number, step in enumerate(steps, 1):
        is_other_line = step.is_new_table and step.position.phase is Phase.OVER
        if step.is_new_table and not is_other_line:
            show_position(screen, step.position)
        screen.print(prose(step.text, "bold" if number <= 2 else ""))
        if is_other_line:
            screen.print(draw_tricks(step.position))
        yield onward if number == len(steps) else "answer" if number == 1 else "next"
