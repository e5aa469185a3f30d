"""A whole game with the player as South, three engine players, and a tutor.

A game is stored as its seed and its moves. Calls that change it take the `step` of the table that the caller saw, and
do nothing if the game has moved on since, so a repeated request or a second window cannot play a move twice.
"""

import json
import random
import secrets
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from solver.analysis.verdict import Decision, Grade
from solver.engine import default_engine
from solver.game.actions import ACTIONS_BY_CODE, Action, action_code
from solver.game.errors import InputError
from solver.game.game import deal, score_after
from solver.game.position import Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SOUTH, left_of
from solver.notation.record import Game
from solver.notation.writer import write_game
from trainer.progress import Progress
from trainer.training import clock
from trainer.training.settings import Settings, Strength

PLAYER = SOUTH
HANDS_FOR_POINTS = 8  # a game under the rule `points` has no target: everyone deals twice
_DEAL = "deal"  # the move between two hands


_ENGINE_PLAYERS = {Strength.BEGINNER: "club", Strength.INTERMEDIATE: "textbook", Strength.EXPERT: "full"}


class Status(StrEnum):
    YOUR_TURN = "your-turn"  # call `act`
    THEIR_TURN = "their-turn"  # call `advance`
    HAND_OVER = "hand-over"  # call `advance` to deal
    GAME_OVER = "game-over"


class Rethink(NamedTuple):
    """The tutor's doubt about an action that has not been played. It does not name the better one."""

    action: Action
    grade: Grade
    loss: float


@dataclass(frozen=True)
class Table:
    """What the player may see."""

    id: int
    step: int
    settings: Settings
    status: Status
    hand_number: int  # from 1
    position: Position  # South's view; all four hands once the hand is over
    score: tuple[int, int]  # North-South first, with this hand counted once it is over
    rethink: Rethink | None
    file: Path  # the hand file


@dataclass(frozen=True)
class _Game:
    id: int
    file: Path
    settings: Settings
    moves: tuple[str, ...]
    hands: tuple[Position, ...]
    rethink: Rethink | None = None

    def after(self, move: str) -> "_Game":
        if move == _DEAL:
            last = self.hands[-1]
            rng = random.Random(f"{self.settings.seed}:{len(self.hands)}")
            hands = (*self.hands, deal(rng, left_of(last.dealer), score_after(last), last.rules))
        else:
            hands = (*self.hands[:-1], self.hands[-1].advance(ACTIONS_BY_CODE[move]))
        return replace(self, moves=(*self.moves, move), hands=hands, rethink=None)

    @property
    def status(self) -> Status:
        position = self.hands[-1]
        if position.phase is not Phase.OVER:
            return Status.YOUR_TURN if position.turn == PLAYER else Status.THEIR_TURN
        is_last = position.rules.points and len(self.hands) == HANDS_FOR_POINTS
        is_won = position.rules.winner(score_after(position)) is not None
        return Status.GAME_OVER if is_last or is_won else Status.HAND_OVER

    @property
    def table(self) -> Table:
        position = self.hands[-1]
        return Table(
            id=self.id,
            step=len(self.moves),
            settings=replace(self.settings, seed=None),
            status=self.status,
            hand_number=len(self.hands),
            position=replace(position, seat=PLAYER) if position.phase is Phase.OVER else position.view(PLAYER),
            score=score_after(position),
            rethink=self.rethink,
            file=self.file,
        )


def start(progress: Progress, settings: Settings) -> Table:
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbits(62))
    with progress.writing() as db:
        game_id = db.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0]
        name = f"{clock.now():%Y-%m-%d-%H%M%S}-game-{game_id}.txt"
        query = "INSERT INTO games (id, file, settings) VALUES (?, ?, ?)"
        db.execute(query, (game_id, name, json.dumps(asdict(settings))))
        return _save(db, _load(progress, db, game_id))


def latest(progress: Progress) -> Table | None:
    """The game started last, finished or not."""
    with progress.reading() as db:
        game_id = db.execute("SELECT max(id) FROM games").fetchone()[0]
        return None if game_id is None else _load(progress, db, game_id).table


def current(progress: Progress, game_id: int) -> Table:
    return _read(progress, game_id).table


def act(progress: Progress, game_id: int, step: int, action: Action) -> Table:
    """Play the player's action, unless the tutor stops it: then the table has a `rethink`, and the next action stands.

    Raises IllegalError for an action that the rules do not allow.
    """
    game = _read(progress, game_id)
    if len(game.moves) != step or game.status is not Status.YOUR_TURN:
        return game.table
    view = game.table.position
    view.apply(action)
    if game.settings.tutor and game.rethink is None and len(view.legal_actions()) > 1:
        choice = default_engine().grade(view, action).choice(action)
        if choice.grade.is_serious:
            return _commit(progress, step, replace(game, rethink=Rethink(action, choice.grade, choice.loss)))
    return _commit(progress, step, game.after(action_code(action)))


def advance(progress: Progress, game_id: int, step: int) -> Table:
    """One move of an engine player, or the next deal."""
    game = _read(progress, game_id)
    if len(game.moves) != step or game.status not in (Status.THEIR_TURN, Status.HAND_OVER):
        return game.table
    if game.status is Status.HAND_OVER:
        return _commit(progress, step, game.after(_DEAL))

    view = game.hands[-1].view(game.hands[-1].turn)
    legal = view.legal_actions()
    action = (
        legal[0] if len(legal) == 1 else default_engine().player(_ENGINE_PLAYERS[game.settings.strength])(view, step)
    )
    return _commit(progress, step, game.after(action_code(action)))


def hint(progress: Progress, game_id: int) -> Decision:
    """The value of each of the player's choices."""
    table = current(progress, game_id)
    if table.status is not Status.YOUR_TURN:
        raise InputError("It is not your turn.", "Ask for a hint when you have a choice to make.")

    return default_engine().analyze(table.position)


def record(progress: Progress, game_id: int) -> str:
    """The hand file, for a review. A hand still in play shows only the player's cards."""
    return _hand_file(_read(progress, game_id))


def _hand_file(game: _Game) -> str:
    finished = [replace(hand, seat=PLAYER) for hand in game.hands[:-1]]
    return write_game(Game.from_positions([*finished, game.table.position]))


def _read(progress: Progress, game_id: int) -> _Game:
    with progress.reading() as db:
        return _load(progress, db, game_id)


def _load(progress: Progress, db: Connection, game_id: int) -> _Game:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id if abs(game_id) < 2**63 else 0,)).fetchone()
    if row is None:
        raise InputError(f"There is no game {game_id}.", "Start a new one.")
    stored = json.loads(row["settings"])
    settings = Settings(Strength(stored["strength"]), Rules(**stored["rules"]), stored["tutor"], stored["seed"])
    rng = random.Random(f"{settings.seed}:0")
    first = deal(rng, int(4 * rng.random()), (0, 0), settings.rules)
    game = _Game(game_id, progress.folder / "games" / row["file"], settings, (), (first,))
    for move in json.loads(row["moves"]):
        game = game.after(move)
    if row["rethink"]:
        code, grade, loss = json.loads(row["rethink"])
        game = replace(game, rethink=Rethink(ACTIONS_BY_CODE[code], Grade(grade), loss))
    return game


def _commit(progress: Progress, step: int, game: _Game) -> Table:
    with progress.writing() as db:
        moves = db.execute("SELECT moves FROM games WHERE id = ?", (game.id,)).fetchone()[0]
        return _save(db, game) if len(json.loads(moves)) == step else _load(progress, db, game.id).table


def _save(db: Connection, game: _Game) -> Table:
    rethink = game.rethink and json.dumps([action_code(game.rethink.action), *game.rethink[1:]])
    db.execute("UPDATE games SET moves = ?, rethink = ? WHERE id = ?", (json.dumps(game.moves), rethink, game.id))
    game.file.parent.mkdir(exist_ok=True)
    draft = game.file.with_suffix(".part")
    draft.write_text(_hand_file(game), encoding="utf-8")
    draft.replace(game.file)
    return game.table
