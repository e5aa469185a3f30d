"""Every call, by the method and the route under which a page asks for it, and how a request gives its fields."""

import json
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from solver.game.errors import InputError
from trainer.api import always, charts, learn, play, players, practice, saved, sharing, terms, transfer
from trainer.api.analyse import correcting, entering, evening, grids, odds, question, reading, verdicts
from trainer.api.context import Context, Json
from trainer.api.review import kept_reviews, records


class Reply(Enum):
    DATA = auto()
    CSV = auto()
    SHORT_JOB = auto()
    LONG_JOB = auto()  # no short one should have to wait behind it


class Call(NamedTuple):
    method: str
    route: str  # a name in braces is a field
    run: Callable[[Context, Json], Any]
    reply: Reply = Reply.DATA
    query: tuple[str, ...] = ()  # the fields that come after the `?`
    is_upload: bool = False  # the body is a file's bytes, and is the field `content`


CALLS = (
    Call("POST", "terms", terms.describe),
    Call("POST", "position", entering.describe),
    Call("POST", "correction", correcting.correct),
    Call("POST", "hand-file", question.open_hand_file),
    Call("POST", "question", question.ask),
    Call("POST", "evening", evening.describe),
    Call("POST", "analyze", verdicts.analyze, Reply.SHORT_JOB),
    Call("POST", "explain", verdicts.explain, Reply.SHORT_JOB),
    Call("POST", "reading", reading.reading, Reply.SHORT_JOB),
    Call("POST", "odds", odds.odds, Reply.SHORT_JOB),
    Call("POST", "grid", grids.grid, Reply.LONG_JOB),
    Call("POST", "charts", charts.turns),
    Call("POST", "chart", charts.chart, Reply.LONG_JOB),
    Call("POST", "always", always.price, Reply.LONG_JOB),
    Call("POST", "review", records.review, Reply.LONG_JOB, ("name", "samples", "table"), is_upload=True),
    Call("POST", "mistakes", records.save, Reply.LONG_JOB),
    Call("GET", "players", players.listed),
    Call("POST", "players", players.save),
    Call("POST", "players/forget", players.forget),
    Call("GET", "reviews", kept_reviews.listed),
    Call(
        "POST", "reviews/{review}/files", kept_reviews.add_file, query=("name", "in_folder", "beside"), is_upload=True
    ),
    Call("POST", "reviews/{review}/table", kept_reviews.set_table),
    Call("POST", "reviews/{review}/name", kept_reviews.rename),
    Call("POST", "reviews/{review}/delete", kept_reviews.delete),
    Call("GET", "reviews/{review}", kept_reviews.open_review, Reply.LONG_JOB),
    Call("GET", "reviews/{review}/games/{number}", kept_reviews.graded_game),
    Call("GET", "reviews/{review}/games/{number}/post", sharing.game_post),
    Call("POST", "posts/position", sharing.position_post, Reply.SHORT_JOB),
    Call("POST", "posts/puzzle", sharing.puzzle_post),
    Call("POST", "sent/puzzle", sharing.open_puzzle),
    Call("POST", "sent/game", sharing.open_game),
    Call("GET", "daily/{date}", practice.daily_puzzles),
    Call("POST", "daily/{date}", practice.answer_daily),
    Call("GET", "daily/{date}/card", practice.card_play),
    Call("POST", "daily/{date}/card", practice.answer_card_play),
    Call("GET", "lessons", learn.contents),
    Call("GET", "lessons/{lesson}", learn.lesson),
    Call("GET", "lessons/{lesson}/handout", learn.handout),
    Call("POST", "readings", learn.reading_drill),
    Call("POST", "readings/answer", learn.answer_reading),
    Call("GET", "themes", practice.themes),
    Call("POST", "quizzes", practice.start_quiz),
    Call("GET", "quizzes/{quiz}", practice.quiz_so_far),
    Call("POST", "quizzes/{quiz}/answer", practice.answer_quiz),
    Call("POST", "quizzes/{quiz}/next", practice.next_question),
    Call("POST", "quizzes/{quiz}/end", practice.end_quiz),
    Call("GET", "stats", practice.statistics),
    Call("GET", "answers.csv", practice.answers_csv, Reply.CSV),
    Call("GET", "saved", saved.stored),
    Call("POST", "saved", saved.store, is_upload=True),
    Call("POST", "progress/export", transfer.export_progress),
    Call("POST", "progress/import", transfer.import_progress, is_upload=True),
    Call("POST", "games", play.start),
    Call("GET", "games", play.history, query=("skip",)),
    Call("GET", "games/latest", play.latest),
    Call("GET", "games/{game}", play.current),
    Call("POST", "games/{game}/act", play.act),
    Call("POST", "games/{game}/advance", play.advance),
    Call("GET", "games/{game}/hint", play.hint),
    Call("POST", "games/{game}/replay", play.replayed),
    Call("POST", "games/{game}/replay/hint", play.replay_hint),
    Call("GET", "games/{game}/record", play.hand_file),
)


def route_pattern(call: Call, named: bool = True) -> str:
    """A regular expression. Only without names is it also JavaScript's."""
    return re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)" if named else "[^/]+", call.route.replace(".", r"\."))


def fields_of(call: Call, body: bytes, query: Mapping[str, str], in_route: Mapping[str, str]) -> Json:
    in_address = {name: value for name, value in query.items() if name in call.query}
    return {**({"content": body} if call.is_upload else _parse(body)), **in_address, **in_route}


def _parse(body: bytes) -> Json:
    try:
        fields = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("Check the request: it should be a JSON object.")
    return fields
