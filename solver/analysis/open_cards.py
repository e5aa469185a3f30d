"""Exact results with every card face up."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver.analysis.numbering import suit_order
from solver.game.cards import DECK, SUITS, Suit, strength, suit_of
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.seats import SEATS, Seat, left_of, side_of
from solver.kernels.layout import Ending
from solver.kernels.libraries import SOLVING
from solver.native.records import Array
from solver.support.workers import workers

DEALS_A_JOB = 2048


@cache
def _bits(trump: Suit) -> Array:
    """Each card's bit in the play layout."""
    trumps = sorted((card for card in DECK if suit_of(card, trump) == trump), key=lambda card: strength(card, trump))
    side = [8 * suit_order(trump).index(suit_of(card, trump)) + strength(card, trump) for card in DECK]
    return np.array([1 << (trumps.index(card) if card in trumps else side[card]) for card in DECK], np.int64)


def maker_tricks(position: Position) -> int:
    """What the makers end with if all play perfectly. The discard must be made, and the active hands known."""
    contract, trick = position.contract, position.tricks[-1]
    assert contract is not None
    if position.maker_tricks is not None:
        return position.maker_tricks
    bits = _bits(contract.trump).tolist()
    hands = [sum(bits[card] for card in position.held(seat)) for seat in SEATS]
    for seat, card in zip(trick.seats, trick.cards, strict=False):
        hands[seat] |= bits[card]
    ending = Ending.new(
        hands=hands,
        table=sum(bits[card] for card in trick.cards),
        leader=trick.seats[0],
        absent=sum(1 << seat for seat in contract.absent),
        maker=contract.maker,
        maker_tricks=position.tricks_won[side_of(contract.maker)],
    )
    return SOLVING("count_tricks", ending)


def solve_deals(
    hands: ArrayLike, trump: Suit, leader: Seat, sitting_out: Seat | None = None, threads: int | None = None
) -> NDArray[np.int64]:
    """The tricks that the leader's side takes in each deal.

    `hands` has shape (n, 4, 5). A card is `6 * suit + rank`, with suits C D H S as 0-3 and ranks 9 to A as 0-5.
    """
    cards = np.asarray(hands)
    if cards.shape[1:] != (4, 5) or cards.dtype.kind not in "iu":
        raise InputError(f"The hands are {cards.dtype} of shape {cards.shape}.", "Give integers of shape (n, 4, 5).")
    if trump not in SUITS or leader not in SEATS or sitting_out not in (None, *SEATS):
        raise InputError("The trump suit, the leader or the seat sitting out is out of range.", "Each is 0 to 3.")
    if sitting_out == leader:
        raise InputError("The leader cannot sit out.", f"Lead from the next seat, {left_of(leader)}.")
    start = Ending.new(leader=leader, maker=leader, absent=0 if sitting_out is None else 1 << sitting_out)
    tricks = np.empty(len(cards), np.int64)

    def solve_from(first: int) -> None:
        part = np.ascontiguousarray(cards[first : first + DEALS_A_JOB], np.int64)
        solved = SOLVING("count_deals", part, len(part), _bits(int(trump)), start, tricks[first:])
        if solved < len(part):
            raise InputError(f"Deal {first + solved} is not 20 different cards.", "Cards are numbered 0 to 23.")

    with workers(threads) as spread:
        list(spread(solve_from, range(0, len(cards), DEALS_A_JOB)))
    return tricks
