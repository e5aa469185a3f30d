"""EGN's cards, which may be relative to trump or not known, and what can be rebuilt around the unknown ones."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import product
from math import prod
from typing import NamedTuple

from solver.game.cards import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    RANK_LETTERS,
    SPADES,
    SUIT_LETTERS,
    Card,
    Suit,
    left_bower,
    next_suit,
    right_bower,
)
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEATS
from solver.notation import variants
from solver.notation.cards import parse_card
from solver.notation.jsontext import Node
from solver.notation.record import Gap, Hand
from solver.notation.replay import replay
from solver.notation.slips import Patience

MAX_FILLINGS = 64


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
            raise variants.refusal(variants.JOKER)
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
            spellings = [*map("".join, product(RANK_LETTERS if rank == "X" else rank, suits))]
        return [parse_card(spelling) for spelling in spellings]

    def read(self, node: Node) -> Card:
        cards = self.candidates(node)
        return cards[0] if len(cards) == 1 else UNKNOWN


def replay_with_gaps(position: Position, plays: list[tuple[list[Card], int]], patience: Patience) -> Hand:
    """The play up to its first unknown card. Later cards fill in the hands and the result, where beyond doubt."""
    gap = next((index for index, (cards, _) in enumerate(plays) if len(cards) > 1), len(plays))
    hand = replay(position, [(cards[0], line) for cards, line in plays[:gap]])
    if gap == len(plays) or hand.renege or hand.position is None:
        return hand
    known = hand.checked()
    endings = _endings(known, [cards for cards, _ in plays[gap:]], patience)
    fitting = {ending.plays[gap] for ending in endings}
    hand = replace(
        hand.noted(f"Card {gap + 1} of the play is not known, so nothing after it is graded."),
        gap=Gap(max(len(known.tricks), 1), plays[gap][1], fitting.pop() if len(fitting) == 1 else None),
    )
    if not endings or known.contract is None:
        return hand.concede()
    certain = [frozenset.intersection(*(ending.played[seat] for ending in endings)) - {known.upcard} for seat in SEATS]
    under = known.went_under
    hands = tuple(held if seat == under else held | certain[seat] for seat, held in enumerate(known.hands))
    hand = hand.changed(hands=hands, swapped=known.swapped if under is None else known.swapped | certain[under])
    points = {ending.points(known.contract.maker) for ending in endings}
    return replace(hand, conceded=points.pop() if len(points) == 1 else 0).concede()


def _endings(position: Position, rest: list[list[Card]], patience: Patience) -> list[Position]:
    """Every legal way to fill the gaps, or none if there are too many to try."""
    seen = {*position.plays, *(cards[0] for cards in rest if len(cards) == 1)}
    choices = [cards if len(cards) == 1 else [card for card in cards if card not in seen] for cards in rest]
    count = prod(map(len, choices))
    if count > MAX_FILLINGS or position.phase is not Phase.PLAY or not patience.allows(count):
        return []
    endings = []
    for filling in product(*choices):
        with suppress(InputError):
            endings.append(reduce(Position.apply, filling, position))
    return endings
