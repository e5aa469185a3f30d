"""A position with every card face up: the exact result of each action, and a best line."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solver.analysis.open_cards import maker_tricks
from solver.analysis.verdict import SCHEMA
from solver.game.actions import Action, Bid, Under, action_code
from solver.game.cards import HAND_SIZE, strength
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, Seat, side_of


class Solved(NamedTuple):
    action: Action
    maker_tricks: int | None  # None when the hand is thrown in or dealt again
    points: int  # net, for the side of the seat on turn


@dataclass(frozen=True)
class Solution:
    seat: Seat
    choices: tuple[Solved, ...]  # best first
    line: tuple[Action, ...]  # best play to the end of the hand

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "seat": SEAT_LETTERS[self.seat],
            "choices": [choice._asdict() | {"action": action_code(choice.action)} for choice in self.choices],
            "line": [action_code(action) for action in self.line],
        }


def _after(position: Position, action: Action) -> Solved:
    """The result of `action` when everyone then bids, discards and plays perfectly."""
    after = position.advance(action)
    if after.phase in (Phase.BID, Phase.DISCARD):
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
    absent = position.contract.absent if position.contract else ()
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
