"""An exact search for a way to put the cards of a deck in as many places, one in each.

A grid is an integer with a row for each place, and in it a bit for each card that may be there. A condition is a list
of grids, of which a deal has to be within one. The search matches cards to places, and branches only on a condition
that this matching breaks.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from operator import getitem
from typing import NamedTuple, TypeAlias

from solver.game.cards import CARDS, Card, Deck

Grid: TypeAlias = int
Condition: TypeAlias = Sequence[Grid]
Places: TypeAlias = tuple[int, ...]

EVERY_CARD = (1 << len(CARDS)) - 1  # of any deck: `Deals.of` leaves out the cards and places that one lacks
_ROW = len(CARDS) + 1  # adding a full row carries into the spare bit, unless the row is empty
_FIRSTS = sum(1 << _ROW * place for place in CARDS)
ANYWHERE = _FIRSTS * EVERY_CARD
_BITS = [[1 << _ROW * place + card for card in CARDS] for place in CARDS]


@cache
def _rows(places: Places) -> int:
    return sum(1 << _ROW * place for place in places)


def only(places: Places, cards: int) -> Grid:
    """These places have none but these cards."""
    return ANYWHERE ^ _rows(places) * (EVERY_CARD & ~cards)


def among(places: Places, cards: int) -> Grid:
    """These cards are all in these places."""
    return ANYWHERE ^ (_FIRSTS ^ _rows(places)) * cards


def at_least(count: int, places: Places, cards: int) -> Condition:
    return [only(some, cards) for some in combinations(places, max(count, 0))]


class Deals(NamedTuple):
    """All those within a grid that meet some conditions. There is at least one."""

    grid: Grid
    conditions: tuple[Condition, ...]
    example: tuple[Card, ...]  # the card in each place

    @staticmethod
    @cache
    def of(deck: Deck) -> "Deals":
        return Deals(_rows(tuple(range(len(deck)))) * sum(1 << card for card in deck), (), deck.cards)

    def where(self, grid: Grid = ANYWHERE, *conditions: Condition) -> "Deals | None":
        """Those that are within `grid` too, and meet the conditions. None if there are none."""
        grid, conditions = self.grid & grid, (*self.conditions, *conditions)
        if not (example := _match(grid, self.example)):
            return None
        deal = _as_grid(example)
        if len(conditions) == len(self.conditions) and all(_meets(deal, condition) for condition in conditions):
            return Deals(grid, conditions, example)
        if not (narrowed := _narrow(grid, dict(enumerate(conditions)), len(example), failures := Counter[int]())):
            return None
        example = _search(*narrowed, example, failures)
        return Deals(narrowed[0], tuple(narrowed[1].values()), example) if example else None

    def cards(self, place: int) -> int:
        """No other card can be there, though some of these may not be able to either."""
        return self.grid >> _ROW * place & EVERY_CARD


def _as_grid(cards: Iterable[Card]) -> Grid:
    return sum(map(getitem, _BITS, cards))


def _meets(deal: Grid, condition: Condition) -> bool:
    return deal in map(deal.__and__, condition)


def _match(grid: Grid, near: tuple[Card, ...]) -> tuple[Card, ...] | None:
    """A card for each place, by augmenting paths from those of `near` that can stay."""
    rows = [grid >> _ROW * place & EVERY_CARD for place in range(len(near))]
    empty = [place for place, card in enumerate(near) if not rows[place] >> card & 1]
    cards, free, untried = list(near), sum(1 << near[place] for place in empty), 0
    for place in empty:
        cards[place] = -1

    def fill(place: int) -> bool:
        nonlocal free, untried
        while able := rows[place] & free or rows[place] & untried:
            card = able.bit_length() - 1
            untried &= ~(1 << card)
            if free >> card & 1 or fill(cards.index(card)):
                cards[place], free = card, free & ~(1 << card)
                return True
        return False

    for place in empty:
        untried = EVERY_CARD
        if not fill(place):
            return None
    return tuple(cards)


def _narrow(
    grid: Grid, conditions: dict[int, Condition], places: int, failures: Counter[int]
) -> tuple[Grid, dict[int, Condition]] | None:
    """Without what a condition rules out, the grids that leave a place empty, and the conditions that are sure."""
    before, rows = 0, (1 << _ROW * places) - 1
    full = ANYWHERE & rows
    spares = rows ^ full
    while grid != before:
        before, still_open = grid, {}
        for key, condition in conditions.items():
            ways = [way for way in map(grid.__and__, condition) if (way + full) & spares == spares]
            if not ways:
                failures[key] += 1
                return None
            grid = 0
            for way in ways:
                grid |= way
            if grid not in ways:
                still_open[key] = ways
        conditions = dict(still_open)
    return grid, conditions


def _search(
    grid: Grid, conditions: dict[int, Condition], near: tuple[Card, ...], failures: Counter[int]
) -> tuple[Card, ...] | None:
    """The condition with the fewest ways for its failures goes first, so that a clash is not found again and again."""
    if not (example := _match(grid, near)):
        return None
    deal = _as_grid(example)
    if not (broken := [key for key, condition in conditions.items() if not _meets(deal, condition)]):
        return example
    key = min(broken, key=lambda key: len(conditions[key]) / (1 + failures[key]))
    for way in conditions[key]:
        narrowed = _match(grid & way, example) and _narrow(grid & way, conditions, len(near), failures)
        if narrowed and (found := _search(*narrowed, example, failures)):
            return found
    failures[key] += 1
    return None
