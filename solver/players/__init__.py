"""Computer players. Each chooses for the seat on turn, from what that seat can see."""

import random
from collections.abc import Callable
from functools import partial

from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.players.club import club
from solver.players.searchers import policy, searched, textbook

Player = Callable[[Position, int], Action]  # the integer is a seed


def _at_random(position: Position, seed: int) -> Action:
    actions = position.legal_actions()
    return actions[int(random.Random(f"{seed} {len(position.actions)}").random() * len(actions))]


def _unless_forced(player: Player, position: Position, seed: int) -> Action:
    actions = position.legal_actions()
    return actions[0] if len(actions) == 1 else player(position, seed)


_PLAYERS: dict[str, Player] = {
    "random": _at_random,
    "club": club,
    "textbook": textbook,
    "policy": policy,
    "open": partial(searched, engine="open"),
    "full": partial(searched, engine="full"),
}
PLAYERS: dict[str, Player] = {name: partial(_unless_forced, player) for name, player in _PLAYERS.items()}


def find_player(name: str) -> Player:
    """`A+B` bids like A, and discards and plays like B."""
    names = name.split("+")
    if len(names) > 2 or not PLAYERS.keys() >= {*names}:
        raise InputError(f"There is no player called {name!r}.", f"Choose from {', '.join(PLAYERS)}.")
    bidder, card_player = PLAYERS[names[0]], PLAYERS[names[-1]]
    return lambda position, seed: (bidder if position.phase is Phase.BID else card_player)(position, seed)
