"""EGN's cards, which may be relative to trump or not known."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.game.cards import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    NINE,
    RANK_LETTERS,
    SPADES,
    SUIT_LETTERS,
    SUITS,
    Card,
    Suit,
    card_code,
    left_bower,
    next_suit,
    printed_suit,
    rank_name,
    right_bower,
)
from solver.game.errors import InputError
from solver.game.position import UNKNOWN
from solver.game.told import ANY_CARD, Blank
from solver.notation import variants
from solver.notation.egn.jsontext import Node
from solver.notation.words import kinds
from solver.notation.words.cards import parse_card


class Deck(NamedTuple):
    """How one deal spells its cards."""

    trump: Suit
    is_relative: bool = False  # then `h` is the second green suit, and not always hearts

    @classmethod
    def for_deal(cls, deal: Node, trump: Suit) -> "Deck":
        return cls(trump, bool(re.search("'[N9TJQKAX][tng]'", repr(deal.value))))

    def candidates(self, node: Node) -> list[Card]:
        """Every card that this could be: one, unless its rank or suit is `X`."""
        try:
            return self._spelt(node.word())
        except InputError as error:
            raise error.at(line=node.line) from None

    @lru_cache(1024)  # noqa: B019 (there are only eight decks)
    def _spelt(self, text: str) -> list[Card]:
        if text == "B":
            raise variants.refusal("a joker")
        if text in ("R", "L"):
            return [(right_bower if text == "R" else left_bower)(self.trump)]
        if text.lower() in ("", "x", "?"):
            return list(DECK)
        spellings = [text]
        if len(text) == 2:
            greens = (DIAMONDS, HEARTS) if self.trump in (CLUBS, SPADES) else (CLUBS, SPADES)
            relative = {"t": self.trump, "n": next_suit(self.trump), "g": greens[0]}
            relative |= {"h": greens[1]} if self.is_relative else {}
            rank, suit = text[0].upper().replace("N", "9"), text[1]
            suits = SUIT_LETTERS if suit in "Xx" else SUIT_LETTERS[relative[suit]] if suit in relative else suit
            spellings = [*map("".join, product(RANK_LETTERS[NINE:] if rank == "X" else rank, suits))]
        return [parse_card(spelling) for spelling in spellings]

    def read(self, node: Node) -> Card:
        cards = self.candidates(node)
        return cards[0] if len(cards) == 1 else UNKNOWN

    def blank(self, node: Node) -> Blank:
        return _blank(tuple(self.candidates(node)))


@lru_cache(256)
def _blank(cards: tuple[Card, ...]) -> Blank:
    """In the words of a hand file."""
    if len(cards) == len(DECK):
        return ANY_CARD
    words = {1: card_code(cards[0]), len(SUITS): f"any {rank_name(cards[0])}"}
    return Blank(words.get(len(cards), kinds.any_printed(printed_suit(cards[0])).words), frozenset(cards))
