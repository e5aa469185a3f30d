"""The Daily, Quiz and Progress screens. A question goes out without its answer, which comes only with the reply."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import Response

from puzzles.daily import PER_DAY
from puzzles.kinds import Difficulty, Kind
from puzzles.selection import Selection
from solver.teaching.themes import Theme
from trainer.training import daily, quiz, stats
from trainer.training.clock import parse_date
from trainer.training.question import Feedback, Question
from trainer.web.forms import Count, Form, Move
from trainer.web.services import Shared
from trainer.web.views import Json, setup_view, table_view, theme_view, verdict_view

router = APIRouter()


class Answer(Move):
    number: Count


class QuizPlan(Form):
    mode: quiz.Mode = quiz.Mode.MIXED
    kind: Kind | None = None
    theme: Theme | None = None
    seat: Literal[1, 2, 3, 4] | None = None
    difficulty: Difficulty | None = None
    count: Count = 10


@router.get("/daily/{day}")
def daily_puzzles(day: str, shared: Shared) -> Json:
    state = daily.current(shared.progress, parse_date(day))
    return {
        "date": state.day.isoformat(),
        "count": PER_DAY,
        "answered": [_feedback(feedback) for feedback in state.answered],
        "question": state.question and _question(state.question),
        "streak": state.streak._asdict(),
        "unfinished": state.unfinished and state.unfinished.isoformat(),
        "result": None if state.question else state.result_line(),
    }


@router.post("/daily/{day}")
def answer_daily(day: str, answer: Answer, shared: Shared) -> Json:
    date = parse_date(day)
    daily.answer(shared.progress, date, answer.number, answer.chosen)
    return daily_puzzles(date.isoformat(), shared)


@router.get("/themes")
def themes() -> Json:
    return {"themes": [theme_view(theme) for theme in Theme]}


@router.post("/quizzes")
def start_quiz(plan: QuizPlan, shared: Shared) -> Json:
    selection = Selection(plan.kind, plan.theme, plan.seat, plan.difficulty)
    return next_question(quiz.start(shared.progress, quiz.Plan(selection, plan.mode, plan.count)), shared)


@router.get("/quizzes/{quiz_id}")
def quiz_so_far(quiz_id: str, shared: Shared) -> Json:
    return _quiz(quiz.current(shared.progress, quiz_id, draw=False))


@router.post("/quizzes/{quiz_id}/next")
def next_question(quiz_id: str, shared: Shared) -> Json:
    if quiz.current(shared.progress, quiz_id, draw=False).plan.mode is quiz.Mode.FRESH:
        shared.engine.wait()
    return _quiz(quiz.current(shared.progress, quiz_id))


@router.post("/quizzes/{quiz_id}/answer")
def answer_quiz(quiz_id: str, answer: Answer, shared: Shared) -> Json:
    quiz.answer(shared.progress, quiz_id, answer.number, answer.chosen)
    return quiz_so_far(quiz_id, shared)


@router.get("/stats")
def summary(shared: Shared) -> Json:
    return stats.summarize(shared.progress).to_dict()


@router.get("/answers.csv")
def export(shared: Shared) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="euchre-answers.csv"'}
    return Response(stats.export_csv(shared.progress), media_type="text/csv", headers=headers)


def _quiz(state: quiz.Quiz) -> Json:
    return {
        "id": state.id,
        "count": state.plan.count,
        "answered": state.answered,
        "right": state.right,
        "cost": state.cost,
        "has_lookalikes": state.plan.has_lookalikes,
        "question": state.question and _question(state.question),
        "last": state.last and _feedback(state.last),
    }


def _question(question: Question) -> Json:
    return {
        "number": question.number,
        "source": question.source,
        "difficulty": question.difficulty,
        "table": table_view(question.position, question.position.turn),
    }


def _feedback(feedback: Feedback) -> Json:
    position = feedback.question.position
    return {
        **_question(feedback.question),
        "verdict": verdict_view(position, feedback.decision),
        "right": feedback.is_right,
        "themes": [theme_view(theme) for theme in feedback.themes],
        "rating": feedback.rating,
        "rating_change": feedback.rating_change,
        "comes_back": feedback.comes_back,
        "setup": setup_view(position, position.turn),
    }
