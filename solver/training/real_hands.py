"""The decisions in recorded games, to fit and measure the engine on what people really held and did."""

from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from solver.analysis.preferences import preferences
from solver.analysis.view import View
from solver.game.actions import Action
from solver.game.cards import STANDARD_DECK, suit_of
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Position
from solver.game.touching import touching_groups
from solver.model.model import Model
from solver.notation.reader import files_in, read_file


class Real(NamedTuple):
    game: int
    position: Position
    action: Action


def _with_discard(model: Model, hand: Position) -> Position:
    """With the likeliest discard if none was recorded. Leaving such dealers out would keep only those who passed."""
    dealer = hand.dealer
    if hand.discard != UNKNOWN or not hand.knows_hand(dealer):
        return hand

    def dealt(card: int) -> Position:
        return replace(
            hand, hands=tuple(h | {card} if s == dealer else h for s, h in enumerate(hand.hands)), discard=card
        )

    unseen = sorted(
        set(STANDARD_DECK).difference(*hand.hands, [hand.upcard]), key=lambda c: suit_of(c, hand.trump) == hand.trump
    )
    return dealt(max(unseen, key=lambda card: preferences(View(dealt(card).rewind(len(hand.bids)), model))[card]))


def real_hands(folders: list[Path]) -> Iterator[tuple[int, Position]]:
    """Those of the standard game, each with the number of its file."""
    seen = set()
    for number, path in enumerate(path for folder in folders for path in files_in(folder)):
        try:
            games = read_file(path)
        except InputError:  # a schema or a list of results
            continue
        for hand in (hand.sound for game in games for hand in game.hands if hand.sound):
            if (key := (hand.upcard, hand.bids, hand.plays)) not in seen and not hand.rules.is_variant:
                seen.add(key)
                yield number, hand


def real_decisions(model: Model, folders: list[Path]) -> list[Real]:
    """Every bid and card played with a known hand and a real choice. Hands that are in two files count once."""
    return [
        Real(game, position.view(position.turn), action)
        for game, hand in real_hands(folders)
        for position, action in _with_discard(model, hand).history()
        if position.phase != "discard" and position.knows_hand(position.turn) and len(touching_groups(position)) > 1
    ]


def views_in(model: Model, hand: Position, tricks: Container[int]) -> list[Position]:
    """The view of each seat whose hand is known, as it came to play to each of these tricks."""
    return [
        position.view(position.turn)
        for position, _ in _with_discard(model, hand).history()
        if position.phase == "play" and len(position.tricks) in tricks and position.knows_hand(position.turn)
    ]
