"""What a player can do on their turn: make a bid, go under, or lay down a card."""

from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import ClassVar, TypeAlias, TypeGuard

from solver.game.cards import CARDS, NINES_AND_TENS, SUIT_NAMES, Card, Suit, card_code, card_label, sort_cards

SWAP_SIZE = 3
_NAMED = (*SUIT_NAMES, "notrump")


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
    DEFEND_ALONE = "defend alone"
    REDEAL = "redeal"
    NO_TRUMP = "notrump"
    NO_TRUMP_ALONE = "notrump alone"
    TAKE_OVER = "take over"  # the maker's partner plays the hand alone

    def __init__(self, code: str) -> None:
        word = code.split()[0]
        self.is_call = word == "order" or word in _NAMED  # it makes trump, or no trump
        self.is_alone = self.is_call and code.endswith(" alone")
        self.suit: Suit | None = _NAMED.index(word) if word in _NAMED else None

    @classmethod
    def from_call(cls, suit: Suit | None, alone: bool = False) -> "Bid":
        """The call that names `suit`, or that orders the up-card when `suit` is None."""
        return cls(("order" if suit is None else _NAMED[suit]) + (" alone" if alone else ""))


@dataclass(frozen=True)
class Under:
    """Going under: three nines and tens are given up for the face-down cards. It stands among the bids."""

    cards: frozenset[Card] = frozenset()  # none when they were not seen

    is_call: ClassVar[bool] = False
    is_alone: ClassVar[bool] = False
    suit: ClassVar[None] = None

    @property
    def value(self) -> str:
        return " ".join(["under", *map(card_code, sort_cards(self.cards, None))])

    @classmethod
    def choices(cls, hand: frozenset[Card]) -> list["Under"]:
        """Every way to give up three of the nines and tens in `hand`."""
        return [cls(frozenset(cards)) for cards in combinations(sort_cards(hand & NINES_AND_TENS, None), SWAP_SIZE)]


Action: TypeAlias = Bid | Under | Card


def is_card(action: Action | None) -> TypeGuard[Card]:
    return action is not None and not isinstance(action, Bid | Under)


def action_code(action: Action) -> str:
    """The spelling in files and JSON."""
    return action.value if isinstance(action, Bid | Under) else card_code(action)


def action_label(action: Action) -> str:
    """The spelling that people see."""
    if isinstance(action, Under):
        return " ".join(["under", *map(card_label, sort_cards(action.cards, None))])
    return action.value.replace("notrump", "no trump") if isinstance(action, Bid) else card_label(action)


_EVERY_ACTION: list[Action] = [*Bid, *CARDS, Under(), *Under.choices(NINES_AND_TENS)]
ACTIONS_BY_CODE = {action_code(action): action for action in _EVERY_ACTION}


def action_from_code(code: str) -> Action:
    """The action that `action_code` spells so. Raises KeyError for any other text."""
    if code not in ACTIONS_BY_CODE and code.startswith("under "):  # the three cards may come in any order
        code = next((known for known in ACTIONS_BY_CODE if sorted(known.split()) == sorted(code.split())), code)
    return ACTIONS_BY_CODE[code]
