"""The Review screen: grading an uploaded record, and keeping its mistakes for the quiz."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from solver.game.errors import InputError
from solver.notation import handfile, reader
from trainer.review import grading
from trainer.review.report import Move as RecordedMove
from trainer.review.settings import Settings
from trainer.training.schedule import save_mistakes
from trainer.web.forms import Form, Move
from trainer.web.jobs import JobResponse, Report
from trainer.web.limits import MAX_REVIEW_HANDS, MAX_REVIEW_SAMPLES, MAX_SAVED_MISTAKES
from trainer.web.review_view import game_view
from trainer.web.services import Shared
from trainer.web.views import Json

router = APIRouter()


class Mistake(Move):
    hand_file: str


class Mistakes(Form):
    mistakes: Annotated[list[Mistake], Field(max_length=MAX_SAVED_MISTAKES)]


@router.post("/review")
async def review(
    request: Request,
    shared: Shared,
    name: Annotated[str | None, Query(max_length=255)] = None,
    samples: Annotated[int | None, Query(ge=1, le=MAX_REVIEW_SAMPLES)] = None,
) -> JobResponse:
    """The body is the file's own bytes, in any encoding. `name` is only for messages."""
    record = await request.body()

    def work(report: Report) -> Json:
        games = reader.read(record, name)
        hands = sum(len(game.hands) for game in games)
        if hands > MAX_REVIEW_HANDS:
            cause = f"There are {hands} hands here, and the page takes {MAX_REVIEW_HANDS} at most."
            raise InputError(cause, "Use 'euchre review' in a terminal.", file=name)

        def progress(before: int, count: int) -> Callable[[float], None]:
            return lambda fraction: report({"progress": (before + fraction * count) / hands, "hands": hands})

        views, done = [], 0
        for game in games:
            progress(done, 0)(0)
            settings = Settings(samples=samples)
            views.append(game_view(grading.review_game(game, settings, progress(done, len(game.hands)))))
            done += len(game.hands)
        return {"games": views}

    return JobResponse(shared.reviews, work)


@router.post("/mistakes")
def save(form: Mistakes, shared: Shared) -> JobResponse:
    """They are graded again, so that no value stored for the quiz comes from the page."""

    def work(report: Report) -> Json:
        moves = [RecordedMove(handfile.parse(mistake.hand_file), mistake.chosen) for mistake in form.mistakes]
        for move in moves:
            move.position.apply(move.action)
        graded = grading.grade_moves(moves, Settings(), lambda fraction: report({"progress": fraction}))
        return {
            "saved": save_mistakes(
                shared.progress, [(move.position, move.decision) for move in graded if move.decision]
            )
        }

    return JobResponse(shared.reviews, work)
