"""Exact results with every card face up: of one position, with a best line, or of many deals."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver.analysis.numbering import play_numbers
from solver.game.actions import Action, Bid, Under
from solver.game.cards import CLUBS, HAND_SIZE, SUITS, Card, Suit, strength
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, side_of
from solver.kernels.layout import Ending
from solver.kernels.libraries import open_solver
from solver.kernels.packing import NARROW, packing_for
from solver.results import Solution, Solved
from solver.support.workers import workers

DEALS_A_JOB = 2048


def _bits(trump: Suit, rules: Rules) -> dict[Card, int]:
    """Each card's bit in the play layout."""
    numbers = play_numbers(CLUBS, trump, rules.deck, packing_for(rules))
    return {card: 1 << number for card, number in numbers.items()}


def maker_tricks(position: Position) -> int:
    """What the makers end with if all play perfectly. The discard must be made, and the active hands known."""
    contract, trick = position.contract, position.tricks[-1]
    assert contract is not None
    if position.maker_tricks is not None:
        return position.maker_tricks
    bits = _bits(contract.trump, position.rules)
    hands = [sum(bits[card] for card in position.held(seat)) for seat in SEATS]
    for seat, card in zip(trick.seats, trick.cards, strict=False):
        hands[seat] |= bits[card]
    ending = Ending.new(
        hands=hands,
        trick=sum(bits[card] for card in trick.cards),
        leader=trick.seats[0],
        absent=sum(1 << seat for seat in contract.absent),
        maker=contract.maker,
        maker_tricks=position.tricks_won[side_of(contract.maker)],
    )
    return open_solver(packing_for(position.rules)).kernels.count_tricks(ending)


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
    bits = np.array([bit for _, bit in sorted(_bits(int(trump), STANDARD).items())], np.int64)

    def solve_from(first: int) -> None:
        part = np.ascontiguousarray(cards[first : first + DEALS_A_JOB], np.int64)
        solved = open_solver(NARROW).kernels.count_deals(part, len(part), bits, start, tricks[first:])
        if solved < len(part):
            raise InputError(f"Deal {first + solved} is not 20 different cards.", "Cards are numbered 0 to 23.")

    with workers(threads) as spread:
        list(spread(solve_from, range(0, len(cards), DEALS_A_JOB)))
    return tricks


def _after(position: Position, action: Action) -> Solved:
    """The result of `action` when everyone then bids, discards, passes and plays perfectly."""
    after = position.advance(action)
    if after.phase in (Phase.BID, Phase.DISCARD, Phase.EXCHANGE):
        _, tricks, points = _ranked(after)[0]
        return Solved(action, tricks, points if side_of(after.turn) == side_of(position.turn) else -points)
    if after.contract is None:
        return Solved(action, None, 0)
    tricks = maker_tricks(after)
    points = after.maker_points(tricks)
    return Solved(action, tricks, points if side_of(after.contract.maker) == side_of(position.turn) else -points)


def _ranked(position: Position) -> list[Solved]:
    def rank(choice: Solved) -> tuple[int, ...]:
        if isinstance(action := choice.action, Bid | Under):
            return -choice.points, not action.is_call, action.is_alone, action is not Bid.PASS
        assert position.contract is not None
        own = (choice.maker_tricks or 0) * (1 if side_of(position.contract.maker) == side_of(position.turn) else -1)
        return -choice.points, -own, strength(action, position.trump)

    return sorted((_after(position, action) for action in position.legal_actions()), key=rank)


def _face_up(position: Position) -> Position:
    if position.phase is Phase.OVER:
        raise InputError("The hand is over, so there is nothing to solve.", "Remove the last cards, or all the play.")
    position = position.completed()
    absent = position.contract.absent if position.contract and len(position.passed) == len(position.passers) else ()
    if position.discard == UNKNOWN and not position.plays and len(position.hand(position.dealer)) == HAND_SIZE:
        position = replace(position, discard=None)
    missing = [SEAT_NAMES[seat] for seat in SEATS if seat not in absent and not position.knows_hand(seat)]
    if missing == [SEAT_NAMES[position.dealer]] and len(position.hand(position.dealer)) == HAND_SIZE:
        raise InputError("Solving needs to know the dealer's discard.", "Add 'discard:'.")
    if missing:
        raise InputError(
            f"Solving needs every hand face up, and these are not known: {', '.join(missing)}.",
            "Give 'north:', 'east:', 'south:' and 'west:', or use analyze, which needs only your own cards.",
        )
    return position


def solve(position: Position) -> Solution:
    """Exact for the seat on turn. A pass is valued with the later bidders also seeing every card."""
    position = _face_up(position)
    seat, choices = position.turn, _ranked(position)
    line = [choices[0].action]
    while (position := position.advance(line[-1])).phase is not Phase.OVER:
        line.append(_ranked(position)[0].action)
    return Solution(seat, tuple(choices), tuple(line))
