"""The Learn screen. None of its calls needs the engine. A lesson's drill is a quiz."""

from solver.game.actions import action_code
from solver.game.seats import SOUTH
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.positions import table_json
from trainer.practice import course, lessons
from trainer.practice.course import worked
from trainer.reports.sheets import page, sheet


def contents(context: Context, _given: Json) -> Json:
    return course.contents(context.progress)


def lesson(context: Context, given: Json) -> Json:
    found = _named(given)
    return course.page(found) | {
        "worked_deal": _steps(worked.worked_deal(found)),
        "opposite": _steps(worked.exception(found)),
        "mastery": course.standing(course.known(context.progress)[found.id]),
    }


def handout(_context: Context, given: Json) -> Json:
    found = _named(given)
    return {"name": f"euchre-{found.id}.html", "html": page.html(sheet.handout(found))}


def _named(given: Json) -> lessons.Lesson:
    return lessons.find(Fields(given, "lesson").text("lesson"))


def _steps(example: worked.Example) -> list[Json]:
    return [
        {
            "table": table_json(step.position, SOUTH),
            "text": step.text,
            "marked": None if step.marked is None else action_code(step.marked),
        }
        for step in example.steps()
    ]
