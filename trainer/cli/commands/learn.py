"""`euchre learn`."""

from typing import Annotated

import typer

from puzzles.selection import Selection
from solver.game.errors import InputError
from trainer.cli.options import Json
from trainer.cli.streams import print_json
from trainer.practice import course, lessons
from trainer.practice.course import mastery, reading, worked
from trainer.storage import Progress


def learn(
    name: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LESSON]",
            help="Its name or number, or 'next'. Without one, the lessons are listed. "
            "'missed' asks again what you missed in reading the table.",
        ),
    ] = None,
    drill: Annotated[bool, typer.Option("--drill", help="Go straight to the lesson's puzzles.")] = False,
    count: Annotated[
        int | None, typer.Option("--count", "-n", min=1, max=1000, metavar="N", help="Puzzles. By default, 10.")
    ] = None,
    json: Json = False,
) -> None:
    """A course of short lessons, each with a worked deal and a drill."""
    progress = Progress()
    if (drill or count) and (json or not name):
        raise InputError("A drill needs a lesson, and has no JSON.", "For example: euchre learn bowers --drill")
    if not name:
        if json:
            print_json(course.contents(progress))
        else:
            from trainer.cli.render.lessons import show_contents

            show_contents(course.contents(progress))
        return
    asked = " ".join(name)
    if asked.lower() == reading.MISSED:
        if json:
            raise InputError("A drill has no JSON.", "For the count of missed questions: euchre learn --json")
        _drill(progress, reading.MISSED, count)
        return
    lesson = mastery.next_lesson(course.known(progress)) if asked.lower() == "next" else lessons.look_up(asked)
    if lesson is None:
        raise InputError("You have mastered every lesson.", "Name one to go over it again, or try: euchre quiz")
    if json:
        standing = {"mastery": course.standing(course.known(progress)[lesson.id])}
        if isinstance(lesson, lessons.Lesson):
            examples = worked.examples_dict(lesson)
        else:
            examples = {"worked_deal": reading.worked(lessons.READING[lesson.id]).to_dict()}
        print_json(course.page(lesson) | examples | standing)
        return
    from trainer.cli.render.lessons import teach

    if drill or teach(lesson):
        _drill(progress, lesson.id, count)


def _drill(progress: Progress, name: str, count: int | None) -> None:
    if name in lessons.LESSONS:
        from trainer.cli.commands.quiz import ask_all
        from trainer.practice import quiz

        ask_all(progress, quiz.start(progress, quiz.Plan(Selection(lesson=name), count=count or quiz.Plan.count)))
    else:
        from trainer.cli.render.table_questions import drill_reading

        drill_reading(progress, name, count or reading.COUNT)
