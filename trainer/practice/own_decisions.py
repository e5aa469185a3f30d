"""The decisions to ask from a player's own record."""

from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SOUTH
from solver.notation.record import Game
from solver.notation.text import quote
from solver.notation.words.seats import SeatName
from trainer.review.settings import Settings


def own_decisions(
    games: list[Game], seat: SeatName | None = None, player: str | None = None
) -> list[tuple[Position, Action | None]]:
    """Each turn of one player, with what they did. A turn that the record stops at has no action.

    By default the player is the record's own seat, or else the one on turn in an unfinished hand, or else South.
    """
    if player and not any(Settings(player).named_seats(game) for game in games):
        names = ", ".join(dict.fromkeys(name for game in games for name in game.players))
        raise InputError(f"No player is called {quote(player)}.", f"The players are: {names}.")
    decisions: list[tuple[Position, Action | None]] = []
    for game in games:
        for hand in game.hands:
            if (position := hand.sound) is None:
                continue
            steps: list[tuple[Position, Action | None]] = [*position.history()]
            is_waiting = not hand.is_finished
            if is_waiting:
                steps.append((position, None))
            default = position.turn if is_waiting and len(game.hands) == 1 else SOUTH
            own_seat = SeatName(default if position.seat is None else position.seat)
            wanted = Settings(player, seat or (None if player else own_seat))
            decisions += [(at, None if did == UNKNOWN else did) for at, did in steps if wanted.wants(game, at)]
    return decisions
