"""How often a kind of hand is dealt, by counting every hand."""

from collections import Counter
from collections.abc import Collection, Sequence, Set
from functools import lru_cache
from math import comb

from solver.game.cards import HAND_SIZE, Card, some_card
from solver.game.partial.holdings import bits, holdings
from solver.game.position import Position
from solver.game.rules import Rules
from solver.game.seats import EAST, NORTH
from solver.game.told import ANY_CARD, Part, Told
from solver.notation.question.odds import HandKind


@lru_cache(1)  # one answer counts several kinds among all the hands
def _holding(cards: frozenset[Card], parts: tuple[Part, ...], rules: Rules) -> frozenset[int]:
    hands, told = (cards, *[frozenset[Card]()] * 3), Told(hands=(parts, (), (), ()))
    deal = Position(EAST, some_card(0), hands, rules=rules, told=told)
    return frozenset(holding.cards for holding in holdings(deal, NORTH, deal.upcard))


def _hands(kind: HandKind, rules: Rules) -> Set[int]:
    """As sets of cards in bits."""
    parts = tuple(part for part in kind.parts if part != Part.of(ANY_CARD))
    if len(kind.cards) + sum(part.size for part in parts) > HAND_SIZE:
        return set()
    hands = _holding(kind.cards, parts, rules)
    if kind.statement is None:
        return hands
    found = set[int]()
    for way in kind.statement.ways:
        left: Set[int] = hands - found
        for claim in way:
            cards = bits(claim.cards)
            left = {hand for hand in left if claim.least <= (hand & cards).bit_count() <= claim.most}
        found |= left
    return found


def dealt(kinds: Sequence[HandKind], upcards: Collection[Card], rules: Rules) -> tuple[int, int]:
    """How many deals give a seat a hand of any of the kinds, and how many there are.

    A deal is a hand and one of the `upcards`, or only a hand if none is given.
    """
    hands = set[int]().union(*(_hands(kind, rules) for kind in kinds))
    if not upcards:
        return len(hands), comb(len(rules.deck), HAND_SIZE)
    count = sum(times for upcard, times in Counter(upcards).items() for hand in hands if not hand >> upcard & 1)
    return count, len(upcards) * comb(len(rules.deck) - 1, HAND_SIZE)
