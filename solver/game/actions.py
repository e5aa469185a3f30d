"""What a player can do on their turn: make a bid, or lay down a card."""

from enum import Enum
from typing import TypeAlias

from solver.game.cards import DECK, SUIT_NAMES, Card, Suit, card_code, card_label


class Bid(Enum):
    PASS = "pass"
    ORDER = "order"
    ORDER_ALONE = "order alone"
    CLUBS = "clubs"
    CLUBS_ALONE = "clubs alone"
    DIAMONDS = "diamonds"
    DIAMONDS_ALONE = "diamonds alone"
    HEARTS = "hearts"
    HEARTS_ALONE = "hearts alone"
    SPADES = "spades"
    SPADES_ALONE = "spades alone"

    def __init__(self, code: str) -> None:
        word = code.split()[0]
        self.is_alone = code.endswith(" alone")
        self.suit: Suit | None = SUIT_NAMES.index(word) if word in SUIT_NAMES else None

    @classmethod
    def from_call(cls, suit: Suit | None, alone: bool = False) -> "Bid":
        """The call that names `suit`, or that orders the up-card when `suit` is None."""
        return cls(("order" if suit is None else SUIT_NAMES[suit]) + (" alone" if alone else ""))


Action: TypeAlias = Bid | Card


def action_code(action: Action) -> str:
    """The spelling in files and JSON."""
    return action.value if isinstance(action, Bid) else card_code(action)


def action_label(action: Action) -> str:
    """The spelling that people see."""
    return action.value if isinstance(action, Bid) else card_label(action)


_EVERY_ACTION: list[Action] = [*Bid, *DECK]
ACTIONS_BY_CODE = {action_code(action): action for action in _EVERY_ACTION}
