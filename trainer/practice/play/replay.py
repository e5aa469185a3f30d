"""A finished hand of a game, played again from one of the player's decisions. It is neither stored nor rated."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from solver.engine import Engine
from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from trainer.practice.play import stored_game
from trainer.practice.play.game import engine_move
from trainer.practice.play.settings import Strength
from trainer.practice.play.stored_game import PLAYER, Status
from trainer.storage import Progress


def decisions(hand: Position) -> list[tuple[Position, Action]]:
    """Each time that the player had a choice, with what they did."""
    return [(at, did) for at, did in hand.history() if at.turn == PLAYER and len(at.legal_actions()) > 1]


@dataclass(frozen=True)
class Replay:
    original: Position  # as it ended in the game
    position: Position  # with all four hands
    strength: Strength

    @property
    def status(self) -> Status:
        if self.position.phase is Phase.OVER:
            return Status.HAND_OVER
        return Status.YOUR_TURN if self.position.turn == PLAYER else Status.THEIR_TURN

    @property
    def seen(self) -> Position:
        return stored_game.seen(self.position)

    def after(self, actions: Iterable[Action]) -> "Replay":
        """Raises IllegalError for an action that the rules do not allow."""
        position = self.position
        for action in actions:
            position = position.apply(action)
        return replace(self, position=position)

    def advanced(self, engine: Engine) -> "Replay":
        """After one move of another player, who does as in the game until something has gone differently."""
        if self.status is not Status.THEIR_TURN:
            return self
        count, before = len(self.position.actions), self.original.actions
        is_same = self.position.actions == before[:count]
        return self.after([before[count] if is_same else engine_move(self.position, self.strength, count, engine)])


def start(progress: Progress, game_id: int, hand_number: int, at: int) -> Replay:
    """From the decision that came after `at` actions of that hand."""
    with progress.reading() as db:
        game = stored_game.load(progress, db, game_id)
    if not 1 <= hand_number <= len(game.hands) or (hand := game.hands[hand_number - 1]).phase is not Phase.OVER:
        raise InputError(f"Game {game_id} has no finished hand {hand_number}.", "Replay a hand once it is over.")
    for position, _ in decisions(hand):
        if len(position.actions) == at:
            return Replay(hand, position, game.settings.strength)
    raise InputError("You had no choice to make at that point.", "Replay the hand from one of your decisions.")
