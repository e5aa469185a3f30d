"""EGN's cards, which may be relative to trump or not known."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.game.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    RANK_LETTERS,
    SPADES,
    SUIT_LETTERS,
    SUITS,
    Card,
    Deck,
    Suit,
    card_code,
    left_bower,
    next_suit,
    printed_suit,
    rank_name,
    right_bower,
)
from solver.game.errors import InputError
from solver.game.legality import not_in_deck
from solver.game.position import UNKNOWN
from solver.game.told import ANY_CARD, Blank
from solver.notation.egn.jsontext import Node
from solver.notation.words import kinds
from solver.notation.words.cards import parse_card


class Spelling(NamedTuple):
    """How one deal spells its cards."""

    trump: Suit
    deck: Deck
    is_relative: bool = False  # then `h` is the second green suit, and not always hearts

    @classmethod
    def for_deal(cls, deal: Node, trump: Suit, deck: Deck) -> "Spelling":
        return cls(trump, deck, bool(re.search(f"'[N{RANK_LETTERS}X][tng]'", repr(deal.value))))

    def candidates(self, node: Node) -> list[Card]:
        """Every card that this could be: one, unless its rank or suit is `X`."""
        try:
            return self._spelt(node.word())
        except InputError as error:
            raise error.at(line=node.line) from None

    @lru_cache(1024)  # noqa: B019 (there are only a few spellings)
    def _spelt(self, text: str) -> list[Card]:
        if text in ("R", "L") or re.fullmatch(".[tng]", text):
            kinds.need_trump(text, self.trump)
        if text in ("R", "L"):
            return [(right_bower if text == "R" else left_bower)(self.trump)]
        if text.lower() in ("", "x", "?"):
            return list(self.deck)
        spellings = [text]
        if len(text) == 2:
            greens = (DIAMONDS, HEARTS) if self.trump in (CLUBS, SPADES) else (CLUBS, SPADES)
            relative = {"t": self.trump, "n": next_suit(self.trump), "g": greens[0]}
            relative |= {"h": greens[1]} if self.is_relative else {}
            rank, suit = text[0].upper().replace("N", "9"), text[1]
            suits = SUIT_LETTERS if suit in "Xx" else SUIT_LETTERS[relative[suit]] if suit in relative else suit
            spellings = [*map("".join, product(RANK_LETTERS[self.deck.ranks[0] :] if rank == "X" else rank, suits))]
        cards = [parse_card(spelling) for spelling in spellings]
        if cards[0] not in self.deck:
            raise not_in_deck(cards[0])
        return cards

    def read(self, node: Node) -> Card:
        cards = self.candidates(node)
        return cards[0] if len(cards) == 1 else UNKNOWN

    def blank(self, node: Node) -> Blank:
        cards = tuple(self.candidates(node))
        return ANY_CARD if len(cards) >= self.deck.size else _blank(cards)


@lru_cache(256)
def _blank(cards: tuple[Card, ...]) -> Blank:
    """In the words of a hand file."""
    if len(cards) == 1:
        return Blank(card_code(cards[0]), frozenset(cards))
    is_rank = len(cards) == len(SUITS)
    words = f"any {rank_name(cards[0])}" if is_rank else kinds.any_printed(printed_suit(cards[0])).words
    return Blank(words, frozenset(cards))
