"""The Daily, Quiz and Progress screens. A question goes out without its answer, which comes only with the reply."""

from datetime import date

from puzzles.daily import PER_DAY
from puzzles.kinds import Difficulty, Kind
from puzzles.selection import BRITISH_THEMES, Selection, suits_british
from solver.explain import STANDARD_THEMES, Theme
from solver.game.actions import Action
from solver.notation.words.rules import parse_rules
from trainer.api.analyse.setups import setup_json
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE
from trainer.api.positions import origin, table_json, theme_json
from trainer.practice import course, daily, lessons, quiz, stats
from trainer.practice.clock import parse_date
from trainer.practice.question import Feedback, Question, Source
from trainer.wording import practice as words
from trainer.wording.verdicts import verdict_json


def daily_puzzles(context: Context, given: Json) -> Json:
    return _day(context, parse_date(Fields(given, "date").text("date")))


def answer_daily(context: Context, given: Json) -> Json:
    fields = Fields(given, "date", "number", "action")
    day, number, action = parse_date(fields.text("date")), fields.number("number"), fields.action("action")
    feedback = daily.answer(context.progress, day, number, action)
    shown = _day(context, day)
    shown["answered"][number - 1] = _feedback(feedback, action)
    return shown


def card_play(context: Context, given: Json) -> Json:
    day = parse_date(Fields(given, "date").text("date"))
    return _card_play(day, daily.card_play(context.progress, day))


def answer_card_play(context: Context, given: Json) -> Json:
    fields = Fields(given, "date", "action")
    day, action = parse_date(fields.text("date")), fields.action("action")
    return _card_play(day, daily.answer_card_play(context.progress, day, action), action)


def _card_play(day: date, state: Question | Feedback, sent: Action | None = None) -> Json:
    if isinstance(state, Question):
        return {"date": day.isoformat(), "question": _question(state), "answered": None}
    return {"date": day.isoformat(), "question": None, "answered": _feedback(state, sent)}


def _day(context: Context, day: date) -> Json:
    state = daily.current(context.progress, day)
    return {
        "date": state.day.isoformat(),
        "count": PER_DAY,
        "answered": [_feedback(feedback) for feedback in state.answered],
        "question": state.question and _question(state.question),
        "streak": state.streak._asdict(),
        "unfinished": state.unfinished and state.unfinished.isoformat(),
        "result": None if state.question else state.result_line(),
    }


def themes(_context: Context, _given: Json) -> Json:
    banks = {"in_bank": STANDARD_THEMES, "in_british_bank": BRITISH_THEMES}
    return {"themes": [theme_json(theme) | {key: theme in some for key, some in banks.items()} for theme in Theme]}


def start_quiz(context: Context, given: Json) -> Json:
    fields = Fields(given, "mode", "kind", "theme", "seat", "difficulty", "lesson", "count", "rules")
    selection = Selection(
        fields.option("kind", Kind),
        fields.option("theme", Theme),
        fields.optional_number("seat", 1, 4),
        fields.option("difficulty", Difficulty),
        lessons.find(fields.text("lesson")).id if "lesson" in fields else None,
        suits_british(parse_rules(fields.text("rules", MAX_LINE, ""))),
    )
    mode, count = fields.option("mode", quiz.Mode) or quiz.Plan.mode, fields.number("count", default=quiz.Plan.count)
    return next_question(context, {"quiz": quiz.start(context.progress, quiz.Plan(selection, mode, count))})


def quiz_so_far(context: Context, given: Json) -> Json:
    return _quiz(context, quiz.current(context.progress, Fields(given, "quiz").text("quiz"), draw=False))


def next_question(context: Context, given: Json) -> Json:
    """With no question left, this ends the quiz."""
    quiz_id = Fields(given, "quiz").text("quiz")
    if quiz.current(context.progress, quiz_id, draw=False).plan.mode is quiz.Mode.FRESH:
        context.await_engine()
    state = quiz.current(context.progress, quiz_id, context.engine)
    if state.question:
        return _quiz(context, state)
    ran_out = not state.plan.is_ended and state.answered < state.plan.count
    why = words.NO_MORE if state.answered or state.plan.mode is not quiz.Mode.MISTAKES else words.NO_MISTAKES
    return end_quiz(context, given) | {"ran_out": why if ran_out else None}


def answer_quiz(context: Context, given: Json) -> Json:
    fields = Fields(given, "quiz", "number", "action")
    quiz_id, action = fields.text("quiz"), fields.action("action")
    feedback = quiz.answer(context.progress, quiz_id, fields.number("number"), action, context.engine)
    # Another window may be further on, and this one is told of the question that it answered.
    return quiz_so_far(context, {"quiz": quiz_id}) | {"question": None, "last": _feedback(feedback, action)}


def end_quiz(context: Context, given: Json) -> Json:
    quiz.end(context.progress, Fields(given, "quiz").text("quiz"))
    return quiz_so_far(context, given)


def statistics(context: Context, _given: Json) -> Json:
    figures = stats.summarize(context.progress).to_dict()
    return figures | {"waiting": words.mistakes_waiting(figures["mistakes"], figures["due"])}


def answers_csv(context: Context, _given: Json) -> str:
    return stats.export_csv(context.progress)


def _quiz(context: Context, state: quiz.Quiz) -> Json:
    lesson = state.plan.selection.lesson
    return {
        "lesson": lesson and course.drill_standing(context.progress, lesson),
        "id": state.id,
        "count": state.plan.count,
        "answered": state.answered,
        "right": state.right,
        "cost": state.cost,
        "ended": state.plan.is_ended,
        "has_lookalikes": state.plan.has_lookalikes,
        "lookalikes": words.LOOKALIKES if state.plan.has_lookalikes else None,
        "game": words.BRITISH_QUIZ if state.plan.selection.is_british else None,
        "question": state.question and _question(state.question),
        "last": state.last and _feedback(state.last),
    }


def _question(question: Question) -> Json:
    return {
        "number": question.number,
        "source": question.source.value,
        "difficulty": question.difficulty and question.difficulty.value,
        "origin": words.EARLIER_MISTAKE if question.source is Source.MISTAKE else origin(question.difficulty),
        "hint": question.hint,
        "table": table_json(question.position, question.position.turn),
    }


def _feedback(feedback: Feedback, sent: Action | None = None) -> Json:
    """`sent` is the answer that was just given, which is not the one that stands if another window was first."""
    position = feedback.question.position
    details = [words.rated(feedback.rating, feedback.rating_change or 0)] if feedback.rating is not None else []
    return {
        **_question(feedback.question),
        "verdict": verdict_json(position, feedback.decision),
        "right": feedback.is_right,
        "themes": [theme_json(theme) for theme in feedback.themes],
        "lesson": feedback.lesson and feedback.lesson.to_dict(),
        "rating": feedback.rating,
        "rating_change": feedback.rating_change,
        "comes_back": feedback.comes_back,
        "details": " ".join(details + [words.COMES_BACK] * feedback.comes_back),
        "note": None if sent in (None, feedback.choice.action) else words.ANSWERED_ELSEWHERE,
        "setup": setup_json(position, position.turn),
    }
