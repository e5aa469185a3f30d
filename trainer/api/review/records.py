"""Grading one record, and keeping its mistakes for the quiz."""

from collections.abc import Mapping

from solver.game.errors import InputError
from solver.notation import reader
from solver.notation.handfile.parser import parse
from solver.notation.record import Game
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE, MAX_REVIEW_HANDS, MAX_REVIEW_SAMPLES, MAX_SAVED_MISTAKES
from trainer.api.review.game_json import game_json
from trainer.practice.schedule import save_mistakes
from trainer.review import grading
from trainer.review.report import GameReview, Move
from trainer.review.settings import Settings
from trainer.wording.practice import mistakes_saved

MAX_NAME = 1000


def read_games(content: bytes, name: str, table: str = "") -> list[Game]:
    """`name` is only for messages."""
    flags: Mapping[str, str] = {"table": table} if table else {}
    games = reader.read(content, name or None, flags)
    if (hands := sum(len(game.hands) for game in games)) > MAX_REVIEW_HANDS:
        cause = f"There are {hands} hands here, and the page takes {MAX_REVIEW_HANDS} at most."
        raise InputError(cause, "Use 'euchre review' in a terminal.", file=name or None)
    return games


class Grader:
    """Grades games one after another, and reports the share of all their hands that is done."""

    def __init__(self, context: Context, report: Report, hands: int, settings: Settings) -> None:
        self._context, self._report, self._hands, self._settings = context, report, hands, settings
        self.done = 0

    def __call__(self, game: Game) -> GameReview:
        def on_progress(fraction: float) -> None:
            self._report({"progress": (self.done + fraction * len(game.hands)) / self._hands, "hands": self._hands})

        on_progress(0)
        reviewed = grading.review_game(game, self._settings, on_progress, engine=self._context.engine)
        self.done += len(game.hands)
        return reviewed


def review(context: Context, given: Json) -> Job:
    """`content` is the file's own bytes, in any encoding. Nothing is kept."""
    fields = Fields(given, "content", "name", "samples", "table")
    samples = fields.optional_number("samples", 1, MAX_REVIEW_SAMPLES)
    record = (fields.content("content"), fields.text("name", MAX_NAME, ""), fields.text("table", MAX_LINE, ""))

    def job(report: Report) -> Json:
        games = read_games(*record)
        grade = Grader(context, report, sum(len(game.hands) for game in games), Settings(samples=samples))
        return {"games": [game_json(grade(game)) for game in games]}

    return job


def save(context: Context, given: Json) -> Job:
    """They are graded again, so that no value stored for the quiz comes from the page."""
    listed = Fields(given, "mistakes").items("mistakes", MAX_SAVED_MISTAKES)
    mistakes = [Fields(each, "hand_file", "action") for each in listed]
    choices = [(each.text("hand_file"), each.action("action")) for each in mistakes]

    def job(report: Report) -> Json:
        moves = [Move(parse(text), action) for text, action in choices]
        for move in moves:
            move.position.apply(move.action)
        graded = grading.grade_moves(moves, Settings(), lambda done: report({"progress": done}), engine=context.engine)
        saved = save_mistakes(context.progress, [(move.position, move.decision) for move in graded if move.decision])
        return {"saved": saved, "words": mistakes_saved(saved) if saved else "Those were saved already."}

    return job
