"""A whole game with the player as South, three engine players, and a tutor.

Calls that change a game take the `step` of the state that the caller saw, and do nothing if the game has moved on
since, so a repeated request or a second window cannot play a move twice.
"""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from solver.engine import Engine, default_engine
from solver.game.actions import Action, Bid, action_code
from solver.game.cards import JOKER, NO_TRUMP, bowers, suit_of
from solver.game.errors import InputError
from solver.game.game import score_after
from solver.game.position import Position
from solver.game.seats import left_of
from solver.game.styles import Style
from solver.results import Decision
from trainer.practice import clock
from trainer.practice.play import stored_game
from trainer.practice.play.settings import Settings, Strength
from trainer.practice.play.stored_game import (
    DEAL,
    HANDS_FOR_POINTS,
    PLAYER,
    DamagedGameError,
    Rethink,
    Status,
    StoredGame,
)
from trainer.storage import Progress
from trainer.storage.database import ProgressError
from trainer.wording.practice import PASSED_FOR_YOU, game_terms, joker_turned
from trainer.wording.verdicts import cost_and_hint, why

_ENGINE_PLAYERS = {Strength.BEGINNER: "club", Strength.INTERMEDIATE: "textbook", Strength.EXPERT: "full"}
FEWEST_TO_ASK = 3  # trumps, in a hand with neither a bower nor the joker


@dataclass(frozen=True)
class GameState:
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

    @property
    def terms(self) -> str:
        """What the game is played to, and how the others really play: in their styles, or else at the strength set."""
        styles = (self.position.styles[left_of(PLAYER, steps)] for steps in (1, 2, 3))
        others = [self.settings.strength if style is Style.EXPERT else style for style in styles]
        return game_terms(self.settings.rules, others, HANDS_FOR_POINTS)

    @property
    def notices(self) -> list[str]:
        """What has happened in this hand without the player being asked, in order."""
        hand = self.position
        answers = (hand.rewind(len(hand.bids) - back) for back in range(1, len(hand.answers) + 1))
        return [joker_turned(hand)] * (hand.upcard == JOKER) + [PASSED_FOR_YOU] * any(map(is_passed_for, answers))


class PastGame(NamedTuple):
    id: int
    day: str  # on which it began, as 2027-01-31
    state: GameState | None
    problem: str = ""  # why there is no state


def start(progress: Progress, settings: Settings) -> GameState:
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbits(62))
    with progress.writing() as db:
        game_id = db.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0]
        stored_game.insert(db, game_id, f"{clock.now():%Y-%m-%d-%H%M%S}-game-{game_id}.txt", settings)
        game = stored_game.load(progress, db, game_id)
        return _played(db, game)


def history(progress: Progress, most: int, skip: int = 0) -> list[PastGame]:
    """The games, finished or not, the one started last first."""
    with progress.reading() as db:
        rows = db.execute("SELECT id, file FROM games ORDER BY id DESC LIMIT ? OFFSET ?", (most, skip))
        return [_past(progress, db, *row) for row in rows]


def last_played(progress: Progress) -> PastGame | None:
    with progress.reading() as db:
        row = db.execute("SELECT id, file FROM games ORDER BY played DESC, id DESC LIMIT 1").fetchone()
        return _past(progress, db, *row) if row else None


def latest(progress: Progress) -> GameState | None:
    """The game played last, finished or not. None if there is none, or if it is damaged."""
    return past.state if (past := last_played(progress)) else None


def _past(progress: Progress, db: Connection, game_id: int, file: str) -> PastGame:
    try:
        return PastGame(game_id, file[:10], _state(stored_game.load(progress, db, game_id)))
    except DamagedGameError as error:
        return PastGame(game_id, file[:10], None, str(error))


def current(progress: Progress, game_id: int) -> GameState:
    return _state(_read(progress, game_id))


def act(
    progress: Progress, game_id: int, step: int, action: Action, engine: Engine | None = None, *, is_warned: bool = True
) -> GameState:
    """Play the player's action, unless the tutor stops it: then the state has a `rethink`, and the next action stands.

    A caller that has not shown that `rethink` says so with `is_warned`, and the tutor is then not overruled.
    Raises IllegalError for an action that the rules do not allow.
    """
    game = _read(progress, game_id)
    if len(game.moves) != step or game.status is not Status.YOUR_TURN:
        return _state(game)
    view = game.seen
    view.apply(action)
    if game.settings.tutor and not (game.rethink and is_warned) and len(view.legal_actions()) > 1:
        engine = engine or default_engine()
        decision = engine.grade(view, action, reasons=False)
        if decision.choice(action).grade.is_serious:
            decision = engine.with_reasons(view, decision, brief=True)
            choice = decision.choice(action)
            rethink = Rethink(action, choice.grade, choice.loss, cost_and_hint(decision, choice), why(decision))
            return _commit(progress, step, replace(game, rethink=rethink))
    return _commit(progress, step, game.after(action_code(action)))


def advance(progress: Progress, game_id: int, step: int, engine: Engine | None = None) -> GameState:
    """One move of an engine player, or the next deal."""
    game = _read(progress, game_id)
    if len(game.moves) != step or game.status not in (Status.THEIR_TURN, Status.HAND_OVER):
        return _state(game)
    if game.status is Status.HAND_OVER:
        return _commit(progress, step, game.after(DEAL))
    action = engine_move(game.hands[-1], game.settings.strength, step, engine or default_engine())
    game = game.after(action_code(action))
    return _commit(progress, step, game.after(action_code(Bid.PASS)) if is_passed_for(game.hands[-1]) else game)


def is_passed_for(hand: Position) -> bool:
    """Whether the player is to answer a call with a hand that nobody would play alone. Under the rules that ask this
    after every call, they are spared the question."""
    is_always_asked = hand.rules.partner_alone or hand.rules.defend_alone_any
    if not (is_always_asked and hand.is_answering and hand.turn == PLAYER) or hand.trump in (None, NO_TRUMP):
        return False
    cards = hand.held(PLAYER) | ({hand.upcard} if hand.dealer == PLAYER and hand.round == 1 else set())
    trumps = [card for card in cards if suit_of(card, hand.trump) == hand.trump]
    return len(trumps) < FEWEST_TO_ASK and cards.isdisjoint([JOKER, *bowers(hand.trump)])


def engine_move(hand: Position, strength: Strength, seed: int, engine: Engine) -> Action:
    """What the seat on turn does, from its own cards."""
    view, style = hand.view(hand.turn), hand.styles[hand.turn]
    if len(legal := view.legal_actions()) == 1:
        return legal[0]
    return engine.player(_ENGINE_PLAYERS[strength] if style is Style.EXPERT else style)(view, seed)


def advice(status: Status, seen: Position, engine: Engine | None = None) -> Decision:
    if status is not Status.YOUR_TURN:
        raise InputError("It is not your turn.", "Ask for a hint when you have a choice to make.")
    return (engine or default_engine()).analyze(seen)


def hint(progress: Progress, state: GameState, engine: Engine | None = None) -> Decision:
    decision = advice(state.status, state.position, engine)
    with suppress(ProgressError), progress.writing() as db:  # a hint is worth having even if that cannot be saved
        _note_help(db, state)
    return decision


def helped(progress: Progress, game_id: int) -> frozenset[tuple[int, int]]:
    """The decisions made after a hint or a warning, each by its hand's number and its place among the actions."""
    with progress.reading() as db:
        return frozenset(map(tuple, db.execute("SELECT hand, move FROM helped WHERE game = ?", (game_id,))))


def went_otherwise(progress: Progress, game_id: int, step: int, action: Action) -> bool:
    """Whether the move at `step` has been made, and is not `action`."""
    return _read(progress, game_id).moves[step : step + 1] not in ((), (action_code(action),))


def hand_file(progress: Progress, game_id: int) -> str:
    """The whole game, for a review. A hand still in play shows only the player's cards."""
    return _read(progress, game_id).hand_file


def _state(game: StoredGame) -> GameState:
    return GameState(
        id=game.id,
        step=len(game.moves),
        settings=replace(game.settings, seed=None),
        status=game.status,
        hand_number=len(game.hands),
        position=game.seen,
        score=score_after(game.hands[-1]),
        rethink=game.rethink,
        file=game.file,
    )


def _read(progress: Progress, game_id: int) -> StoredGame:
    with progress.reading() as db:
        return stored_game.load(progress, db, game_id)


def _commit(progress: Progress, step: int, game: StoredGame) -> GameState:
    with progress.writing() as db:
        moves = db.execute("SELECT moves FROM games WHERE id = ?", (game.id,)).fetchone()[0]
        if len(json.loads(moves)) != step:
            return _state(stored_game.load(progress, db, game.id))
        if game.rethink:
            _note_help(db, _state(game))
        return _played(db, game)


def _played(db: Connection, game: StoredGame) -> GameState:
    stored_game.save(db, game)
    db.execute("UPDATE games SET played = (SELECT max(played) + 1 FROM games) WHERE id = ?", (game.id,))
    return _state(game)


def _note_help(db: Connection, state: GameState) -> None:
    db.execute("INSERT INTO helped VALUES (?, ?, ?)", (state.id, state.hand_number, len(state.position.actions)))
