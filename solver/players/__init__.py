"""Computer players. Each chooses for the seat on turn, from what that seat can see."""

import random
from collections.abc import Callable
from functools import partial

from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.styles import Style
from solver.model.model import Model
from solver.players.club import club
from solver.players.searchers import policy, searched, textbook

Player = Callable[[Position, int], Action]  # the integer is a seed


def _at_random(position: Position, seed: int) -> Action:
    actions = position.legal_actions()
    return actions[int(random.Random(f"{seed} {len(position.actions)}").random() * len(actions))]


def _unless_forced(player: Player, position: Position, seed: int) -> Action:
    actions = position.legal_actions()
    return actions[0] if len(actions) == 1 else player(position, seed)


_BY_RULE: dict[str, Player] = {"random": _at_random, "club": club}
_BY_MODEL: dict[str, Callable[[Model, Position, int], Action]] = {
    "textbook": textbook,
    "policy": policy,
    **{style.value: partial(policy, style=style) for style in (Style.TIMID, Style.BOLD, Style.BEGINNER)},
    "open": partial(searched, engine="open"),
    "full": partial(searched, engine="full"),
}
PLAYERS = (*_BY_RULE, *_BY_MODEL)


def player_names(name: str) -> tuple[str, str]:
    """`A+B` bids like A, and discards and plays like B."""
    names = name.split("+")
    if len(names) > 2 or not {*PLAYERS} >= {*names}:
        raise InputError(f"There is no player called {name!r}.", f"Choose from {', '.join(PLAYERS)}.")
    return names[0], names[-1]


def find_player(model: Model, name: str) -> Player:
    bidder, card_player = (_BY_RULE.get(each) or partial(_BY_MODEL[each], model) for each in player_names(name))
    return lambda position, seed: _unless_forced(bidder if position.phase is Phase.BID else card_player, position, seed)
