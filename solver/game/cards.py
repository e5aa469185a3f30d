"""The 24 cards, and how they rank once trump is named. A card is `6 * suit + rank`."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

Card: TypeAlias = int
Suit: TypeAlias = int

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
NINE, TEN, JACK, QUEEN, KING, ACE = RANKS = range(6)
DECK = range(24)
UNKNOWN: Card = -1  # a card that is there, but was not seen
HAND_SIZE = 5
NINES_AND_TENS = frozenset(card for card in DECK if card % 6 in (NINE, TEN))

SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_LETTERS = "9TJQKA"
RANK_LABELS = ("9", "10", "J", "Q", "K", "A")
RANK_NAMES = ("nine", "ten", "jack", "queen", "king", "ace")


def make_card(suit: Suit, rank: int) -> Card:
    return 6 * suit + rank


def some_card(suit: Suit) -> Card:
    """An up-card of which only the suit is known. It is not in the deck."""
    return len(DECK) + suit


def printed_suit(card: Card) -> Suit:
    return card // 6 if card < 24 else card - 24


def rank_of(card: Card) -> int:
    return card % 6


def next_suit(suit: Suit) -> Suit:
    """The other suit of the same colour."""
    return 3 - suit


def right_bower(trump: Suit) -> Card:
    return make_card(trump, JACK)


def left_bower(trump: Suit) -> Card:
    return make_card(next_suit(trump), JACK)


@cache
def suit_of(card: Card, trump: Suit | None) -> Suit:
    """The suit that a card follows: the left bower is a trump."""
    return trump if trump is not None and card == left_bower(trump) else printed_suit(card)


@cache
def strength(card: Card, trump: Suit | None) -> int:
    """Orders the cards of one suit, and puts every trump above every other card."""
    if trump is None or suit_of(card, trump) != trump:
        return rank_of(card)
    if rank_of(card) == JACK:
        return 13 if card == right_bower(trump) else 12
    return 6 + rank_of(card)


@cache
def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes the trick from `best`, the card now winning it."""
    return suit_of(card, trump) in (trump, suit_of(best, trump)) and strength(card, trump) > strength(best, trump)


@cache
def deck_order(trump: Suit | None) -> tuple[Card, ...]:
    """As a player holds cards: trump first, then suit by suit, high to low."""
    return tuple(sorted(DECK, key=lambda c: (suit_of(c, trump) != trump, -suit_of(c, trump), -strength(c, trump))))


@cache
def suit_cards(suit: Suit, trump: Suit | None) -> tuple[Card, ...]:
    """The cards that follow `suit`, high to low."""
    return tuple(card for card in deck_order(trump) if suit_of(card, trump) == suit)


def sort_cards(cards: Iterable[Card], trump: Suit | None) -> list[Card]:
    return sorted(cards, key=deck_order(trump).index)


def card_code(card: Card) -> str:
    """The spelling in files and JSON: `TH`."""
    if card not in DECK:
        return "?" if card == UNKNOWN else "?" + SUIT_LETTERS[printed_suit(card)]
    return RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[printed_suit(card)]


def card_label(card: Card) -> str:
    """The spelling that people see: `10♥`."""
    if card not in DECK:
        return "?" if card == UNKNOWN else "?" + SUIT_SYMBOLS[printed_suit(card)]
    return RANK_LABELS[rank_of(card)] + SUIT_SYMBOLS[printed_suit(card)]
