"""A game as it is kept: its seed and its moves, from which every hand is dealt and played again."""

import json
import random
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from solver.game.actions import Action, action_code, action_from_code
from solver.game.cards import DECK_SIZES
from solver.game.errors import InputError
from solver.game.game import deal, score_after
from solver.game.position import Phase, Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SOUTH, Seat
from solver.notation.handfile.writer import write_game
from solver.notation.record import Game
from solver.notation.words.table import parse_table
from solver.results import Grade
from solver.support.files import write_whole
from trainer.practice.play.settings import Settings, Strength
from trainer.storage import DAMAGE, Progress

PLAYER = SOUTH
HANDS_FOR_POINTS = 8  # a game under the rule `points` has no target: everyone deals twice
DEAL = "deal"  # the move between two hands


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
    words: str = ""  # what it costs, and a question that points at the idea
    reason: str = ""  # this does name the better one: it is for a player who asks, or who insists


class DamagedGameError(InputError):
    """One stored game cannot be read. The others can."""


@dataclass(frozen=True)
class StoredGame:
    id: int
    file: Path
    settings: Settings
    moves: tuple[str, ...]
    hands: tuple[Position, ...]
    rethink: Rethink | None = None

    def after(self, move: str) -> "StoredGame":
        last = self.hands[-1]
        if move == DEAL:
            rng = random.Random(f"{self.settings.seed}:{len(self.hands)}")
            hands = (*self.hands, _deal(rng, last.next_dealer, score_after(last), self.settings))
        else:
            hands = (*self.hands[:-1], last.advance(action_from_code(move)))
        return replace(self, moves=(*self.moves, move), hands=hands, rethink=None)

    @property
    def status(self) -> Status:
        position = self.hands[-1]
        if position.phase is not Phase.OVER:
            return Status.YOUR_TURN if position.turn == PLAYER else Status.THEIR_TURN
        is_last = position.rules.points and sum(not hand.is_redealt for hand in self.hands) == HANDS_FOR_POINTS
        is_won = position.rules.winner(score_after(position)) is not None
        return Status.GAME_OVER if is_last or is_won else Status.HAND_OVER

    @property
    def seen(self) -> Position:
        return seen(self.hands[-1])

    @property
    def hand_file(self) -> str:
        finished = [replace(hand, seat=PLAYER) for hand in self.hands[:-1]]
        return write_game(Game.from_positions([*finished, self.seen]))


def seen(hand: Position) -> Position:
    """As the player sees it, or with all four hands once it is over."""
    return replace(hand, seat=PLAYER) if hand.phase is Phase.OVER else hand.view(PLAYER)


def _deal(rng: random.Random, dealer: Seat, score: tuple[int, int], settings: Settings) -> Position:
    position = deal(rng, dealer, score, settings.rules)
    return replace(position, styles=parse_table(settings.table).styles(dealer, PLAYER)) if settings.table else position


def insert(db: Connection, game_id: int, name: str, settings: Settings) -> None:
    parse_table(settings.table).styles(PLAYER, PLAYER)  # a fault in these is the caller's, and not damage
    settings.rules.check()
    query = "INSERT INTO games (id, file, settings) VALUES (?, ?, ?)"
    # Only the rules that are not standard, so that a new house rule changes no other game's row.
    rules = dict(item for item in asdict(settings.rules).items() if item not in asdict(STANDARD).items())
    db.execute(query, (game_id, name, json.dumps(asdict(settings) | {"rules": rules})))


def load(progress: Progress, db: Connection, game_id: int) -> StoredGame:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id if abs(game_id) < 2**63 else 0,)).fetchone()
    if row is None:
        raise InputError(f"There is no game {game_id}.", "Start a new one.")
    file = progress.folder / "games" / row["file"]
    try:
        return _replay(row, file)
    except DAMAGE:
        fix = f"Start a new one. The hands played so far can still be reviewed, from {file}"
        raise DamagedGameError(f"Game {game_id} is damaged, and cannot be carried on.", fix) from None


def _replay(row: Row, file: Path) -> StoredGame:
    stored = json.loads(row["settings"])
    # The deals depend on the seed and the rules. The rest can safely fall back on what a new game has.
    strength, tutor = Strength(stored.get("strength", Settings.strength)), stored.get("tutor", Settings.tutor)
    settings = Settings(strength, _rules(stored["rules"]), bool(tutor), int(stored["seed"]), stored.get("table", ""))
    rng = random.Random(f"{settings.seed}:0")
    game = StoredGame(row["id"], file, settings, (), (_deal(rng, int(4 * rng.random()), (0, 0), settings),))
    for move in json.loads(row["moves"]):
        game = game.after(move)
    return replace(game, rethink=_rethink(row["rethink"]))


def _rules(stored: dict[str, Any]) -> Rules:
    """They may come from an import."""
    rules = Rules(**stored)
    if rules.cards not in DECK_SIZES:
        raise ValueError(rules.cards)
    rules.check()
    return rules


def _rethink(stored: str | None) -> Rethink | None:
    try:
        code, grade, loss, *said = json.loads(stored or "null")
        return Rethink(action_from_code(code), Grade(grade), float(loss), *map(str, said))
    except DAMAGE:
        return None  # the tutor will raise it again


def save(db: Connection, game: StoredGame) -> None:
    rethink = game.rethink and json.dumps([action_code(game.rethink.action), *game.rethink[1:]])
    db.execute("UPDATE games SET moves = ?, rethink = ? WHERE id = ?", (json.dumps(game.moves), rethink, game.id))
    game.file.parent.mkdir(exist_ok=True)
    write_whole(game.file, game.hand_file)
