"""The Learn screen. None of its calls needs the engine. The drill of a lesson on a decision is a quiz."""

from solver.game.actions import Action, action_code
from solver.game.position import Position
from solver.game.seats import SOUTH
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.positions import table_json
from trainer.practice import course, lessons
from trainer.practice.course import reading, worked
from trainer.practice.quiz import MAX_QUESTIONS
from trainer.reports.sheets import page, sheet
from trainer.wording import table_questions as words


def contents(context: Context, _given: Json) -> Json:
    return course.contents(context.progress)


def lesson(context: Context, given: Json) -> Json:
    found = lessons.look_up(Fields(given, "lesson").text("lesson"))
    return (
        course.page(found) | _examples(found) | {"mastery": course.standing(course.known(context.progress)[found.id])}
    )


def handout(_context: Context, given: Json) -> Json:
    found = lessons.find(Fields(given, "lesson").text("lesson"))
    return {"name": f"euchre-{found.id}.html", "html": page.html(sheet.handout(found))}


def reading_drill(context: Context, given: Json) -> Json:
    """The next question, without its answer. The page keeps the ids of those that it has `done`."""
    fields = Fields(given, "lesson", "done", "count")
    name, done = reading.drilled(fields.text("lesson")), fields.texts("done", MAX_QUESTIONS) if "done" in fields else []
    asked, count = reading.draw(context.progress, name, done, fields.number("count", 1, MAX_QUESTIONS, reading.COUNT))
    is_lesson = name != reading.MISSED
    return {
        "count": count,
        "question": asked and _question(asked),
        "lesson": course.drill_standing(context.progress, name) if is_lesson else None,
        "ran_out": None if count else words.NONE_MISSED,
    }


def answer_reading(context: Context, given: Json) -> Json:
    fields = Fields(given, "question", "seen", "answer")
    marked = reading.answer(
        context.progress, fields.text("question", 40), fields.number("seen"), fields.number("answer")
    )
    question = marked.asked.question
    return {
        "right": marked.is_right,
        "verdict": words.verdict(question, marked.given),
        "reason": words.explained(question),
        "note": None if marked.is_right else words.COMES_BACK,
        "log": table_json(question.position, SOUTH)["log"],
        "lesson": marked.asked.lesson.to_dict(),
    }


def _question(asked: reading.Asked) -> Json:
    return {
        "id": asked.id,
        "seen": asked.seen,
        "watch": words.WATCH,
        "steps": [{"table": _table(position) | {"log": []}, "text": text} for position, text in asked.steps()],
        "table": _without_the_past(asked.question.position),
        "text": words.asked(asked.question),
        "options": words.options(asked.question),
        "hint": asked.lesson.hint,
    }


def _table(position: Position) -> Json:
    return table_json(position, SOUTH) | {"legal": []}


def _without_the_past(position: Position) -> Json:
    """As at a real table, where a trick is turned over once it has been won."""
    table: Json = _table(position) | {"log": []}
    if table["trick_is_over"]:
        table["seats"] = [seat | {"played": None, "winning": False} for seat in table["seats"]]
    return table | {"trick_is_over": False}


def _step(table: Json, text: str, marked: Action | None = None) -> Json:
    return {"table": table, "text": text, "marked": None if marked is None else action_code(marked)}


def _examples(found: lessons.Topic) -> Json:
    if isinstance(found, lessons.Lesson):
        examples = {"worked_deal": worked.worked_deal(found), "opposite": worked.exception(found)}
        return {
            name: [_step(table_json(step.position, SOUTH), step.text, step.marked) for step in example.steps()]
            for name, example in examples.items()
        }
    asked = reading.worked(lessons.READING[found.id])
    question, steps = asked.question, asked.steps()
    ending = [
        _step(_without_the_past(question.position), words.put(question)),
        _step(_table(question.position), words.solved(question)),
    ]
    return {"worked_deal": [_step(_table(position) | {"log": []}, text) for position, text in steps] + ending}
