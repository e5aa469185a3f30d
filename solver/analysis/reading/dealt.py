"""How often a kind of hand is dealt, by counting every hand."""

from collections.abc import Collection, Sequence
from math import comb

from solver.game.cards import DECK, HAND_SIZE, Card, some_card
from solver.game.partial.holdings import bits, holdings
from solver.game.position import Position
from solver.game.seats import EAST, NORTH
from solver.game.told import ANY_CARD, Part, Told
from solver.notation.question.odds import HandKind


def _hands(kind: HandKind) -> set[int]:
    """As sets of cards in bits."""
    parts = tuple(part for part in kind.parts if part != Part.of(ANY_CARD))
    if len(kind.cards) + sum(part.size for part in parts) > HAND_SIZE:
        return set()
    deal = Position(EAST, some_card(0), (kind.cards, *[frozenset[Card]()] * 3), told=Told(hands=(parts, (), (), ())))
    hands = {holding.cards for holding in holdings(deal, NORTH, deal.upcard)}
    if kind.statement is None:
        return hands
    found = set[int]()
    for way in kind.statement.ways:
        left = hands - found
        for claim in way:
            cards = bits(claim.cards)
            left = {hand for hand in left if claim.least <= (hand & cards).bit_count() <= claim.most}
        found |= left
    return found


def dealt(kinds: Sequence[HandKind], upcards: Collection[Card]) -> tuple[int, int]:
    """How many deals give a seat a hand of any of the kinds, and how many there are.

    A deal is a hand and one of the `upcards`, or only a hand if none is given.
    """
    hands = set[int]().union(*map(_hands, kinds))
    if not upcards:
        return len(hands), comb(len(DECK), HAND_SIZE)
    count = sum(not hand >> upcard & 1 for upcard in upcards for hand in hands)
    return count, len(upcards) * comb(len(DECK) - 1, HAND_SIZE)
