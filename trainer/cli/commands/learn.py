"""`euchre learn`."""

from typing import Annotated

import typer

from puzzles.selection import Selection
from solver.game.errors import InputError
from trainer.cli.options import Json
from trainer.cli.streams import print_json
from trainer.practice import course, lessons
from trainer.practice.course import mastery, worked
from trainer.storage import Progress


def learn(
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LESSON]", help="Its name or number, or 'next'. Without one, the lessons are listed."),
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
    if " ".join(name).lower() != "next":
        lesson = lessons.find(" ".join(name))
    elif coming := mastery.next_lesson(course.known(progress)):
        lesson = coming
    else:
        raise InputError("You have mastered every lesson.", "Name one to go over it again, or try: euchre quiz")
    if json:
        standing = {"mastery": course.standing(course.known(progress)[lesson.id])}
        print_json(course.page(lesson) | worked.examples_dict(lesson) | standing)
        return
    from trainer.cli.render.lessons import teach

    if drill or teach(lesson):
        from trainer.cli.commands.quiz import ask_all
        from trainer.practice import quiz

        ask_all(progress, quiz.start(progress, quiz.Plan(Selection(lesson=lesson.id), count=count or quiz.Plan.count)))
