"""The cards, the decks made of them, and how they rank once trump is named.

Nine to ace are `6 * suit` and so many more. Then come the four eights, the four sevens and the joker.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

Card: TypeAlias = int
Suit: TypeAlias = int

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
NO_TRUMP: Suit = 4  # as trump, a suit with no cards; and what is printed on the joker
SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(8)
JOKER: Card = 32
CARDS = range(JOKER + 1)  # those of every deck. Any other number is a card that is not known.
UNKNOWN: Card = -1  # a card that is there, but was not seen
HAND_SIZE = 5
DECK_SIZES = range(24, 33, 4)  # without the joker

SUIT_LETTERS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
TRUMP_NAMES, TRUMP_LETTERS = (*SUIT_NAMES, "no trump"), SUIT_LETTERS + "N"
RANK_LETTERS = "789TJQKA"
RANK_LABELS = ("7", "8", "9", "10", "J", "Q", "K", "A")
RANK_NAMES = ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")


def make_card(suit: Suit, rank: int) -> Card:
    return 6 * suit + rank - NINE if rank >= NINE else 24 + 4 * (EIGHT - rank) + suit


def some_card(suit: Suit) -> Card:
    """An up-card of which only the suit is known. It is in no deck."""
    return 36 + suit


def printed_suit(card: Card) -> Suit:
    return card // 6 if card < 24 else NO_TRUMP if card == JOKER else card % 4


def rank_of(card: Card) -> int:
    """The joker's is one above the ace."""
    return NINE + card % 6 if card < 24 else ACE + 1 if card == JOKER else EIGHT - (card - 24) // 4


def next_suit(suit: Suit) -> Suit:
    """The other suit of the same colour."""
    return 3 - suit


def right_bower(trump: Suit) -> Card:
    return make_card(SUITS[trump], JACK)


def left_bower(trump: Suit) -> Card:
    return make_card(next_suit(SUITS[trump]), JACK)


def bowers(trump: Suit | None) -> tuple[Card, ...]:
    """The right and the left, where there are any."""
    return () if trump is None or trump == NO_TRUMP else (right_bower(trump), left_bower(trump))


@cache
def suit_of(card: Card, trump: Suit | None) -> Suit:
    """The suit that a card follows: the left bower and the joker are trumps."""
    return trump if trump is not None and card in (JOKER, *bowers(trump)) else printed_suit(card)


@cache
def strength(card: Card, trump: Suit | None) -> int:
    """Orders the cards of one suit, and puts every trump above every other card."""
    if trump is None or suit_of(card, trump) != trump:
        return rank_of(card)
    tops = (JOKER, *bowers(trump))
    return 18 - tops.index(card) if card in tops else 8 + rank_of(card)


@cache
def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes the trick from `best`, the card now winning it."""
    return suit_of(card, trump) in (trump, suit_of(best, trump)) and strength(card, trump) > strength(best, trump)


@cache
def _order(trump: Suit | None) -> tuple[Card, ...]:
    return tuple(sorted(CARDS, key=lambda c: (suit_of(c, trump) != trump, -suit_of(c, trump), -strength(c, trump))))


def sort_cards(cards: Iterable[Card], trump: Suit | None) -> list[Card]:
    """As a player holds them: trump first, then suit by suit, high to low."""
    return sorted(cards, key=_order(trump).index)


NINES_AND_TENS = frozenset(card for card in CARDS if rank_of(card) in (NINE, TEN))


@dataclass(frozen=True)
class Deck:
    """The cards that a table plays with. All else takes them from here, by way of `Rules.deck`."""

    size: int = 24  # without the joker
    has_joker: bool = False

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return (*range(self.size), *[JOKER] * self.has_joker)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return self.size + self.has_joker

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    @property
    def ranks(self) -> range:
        """Those of each suit, from the lowest."""
        return range(ACE + 1 - self.size // 4, ACE + 1)

    @property
    def face_down(self) -> int:
        """How many are left after the deal, besides the up-card."""
        return len(self) - 4 * HAND_SIZE - 1

    def order(self, trump: Suit | None) -> tuple[Card, ...]:
        """Every card, as `sort_cards` has them."""
        return _sorted_deck(self.cards, trump, None)

    def suit_cards(self, suit: Suit, trump: Suit | None) -> tuple[Card, ...]:
        """Those that follow `suit`, high to low. Until trump is named, the joker follows none."""
        return _sorted_deck(self.cards, trump, suit)

    def trumps(self, trump: Suit) -> tuple[Card, ...]:
        """High to low."""
        return self.suit_cards(trump, trump)


@cache
def _sorted_deck(cards: tuple[Card, ...], trump: Suit | None, suit: Suit | None) -> tuple[Card, ...]:
    return tuple(card for card in sort_cards(cards, trump) if suit in (None, suit_of(card, trump)))


STANDARD_DECK = Deck()
FULL_DECK = Deck(32, has_joker=True)


@cache
def card_code(card: Card) -> str:
    """The spelling in files and JSON: `TH`, and `B` for the joker."""
    if card not in CARDS:
        return "?" if card == UNKNOWN else "?" + SUIT_LETTERS[printed_suit(card)]
    return "B" if card == JOKER else RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[printed_suit(card)]


def card_label(card: Card) -> str:
    """The spelling that people see: `10♥`."""
    if card not in CARDS:
        return "?" if card == UNKNOWN else "?" + SUIT_SYMBOLS[printed_suit(card)]
    return "Joker" if card == JOKER else RANK_LABELS[rank_of(card)] + SUIT_SYMBOLS[printed_suit(card)]


def rank_name(card: Card) -> str:
    return "joker" if card == JOKER else RANK_NAMES[rank_of(card)]
