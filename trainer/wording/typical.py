"""Where the two lines of a typical deal part, and what happens there."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from solver.explain import in_prose
from solver.game.cards import SUIT_NAMES, card_label, suit_of
from solver.game.contract import Trick
from solver.game.position import Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, side_of
from solver.results import doing
from trainer.wording.hands import call
from trainer.wording.numbers import counted


class Parting(NamedTuple):
    trick: int | None  # from 1; None if it is the contract that makes the difference
    text: str


def parting(start: Position, lines: Sequence[Position]) -> Parting:
    """`lines` go on from `start` to the end of the hand, the better first."""
    choices = [doing(line.actions[len(start.actions)], start.phase) for line in lines]
    if trick := _lead_taken(start, *lines):
        where, events = f"at trick {trick}", [_taken(line, line.tricks[trick - 1]) for line in lines]
    else:
        where, events = "in the bidding", [_contract(line) for line in lines]
    told = (f"After {choice}, {event}." for choice, event in zip(choices, events, strict=True))
    return Parting(trick, in_prose(" ".join([f"The lines part {where}.", *told]), start))


def _lead_taken(start: Position, better: Position, worse: Position) -> int | None:
    """The trick from which the deciding side stays ahead of its count in the other line, with the same makers."""
    first, second, side = better.contract, worse.contract, side_of(start.turn)
    if not (first and second) or (first.trump, side_of(first.maker)) != (second.trump, side_of(second.maker)):
        return None
    ours, others = ([side_of(trick.winner) == side for trick in line.tricks] for line in (better, worse))
    leads = [0, *accumulate(won - other for won, other in zip(ours, others, strict=True))]
    return max(number for number, lead in enumerate(leads) if lead <= 0) + 1 if leads[-1] > 0 else None


def _taken(line: Position, trick: Trick) -> str:
    """Such as "West trumps South's A♠ with 9♥"."""
    played = dict(zip(trick.seats, trick.cards, strict=True))
    winner, card, trump = SEAT_NAMES[trick.winner], played[trick.winner], line.trump
    suit, led = suit_of(card, trump), f"{SEAT_NAMES[trick.seats[0]]}'s {card_label(trick.cards[0])}"
    rivals = [seat for seat in trick.seats if side_of(seat) != side_of(trick.winner)]
    if trick.winner == trick.seats[0]:
        is_followed = any(suit_of(played[seat], trump) == suit for seat in rivals)
        unopposed = f", since the other side has no {'trumps' if suit == trump else SUIT_NAMES[suit]}"
        return f"{winner} leads {card_label(card)} and it wins{unopposed * (not is_followed)}"
    if suit == suit_of(trick.cards[0], trump):
        return f"{winner} wins {led} lead with {card_label(card)}"
    earlier = trick.seats[: trick.seats.index(trick.winner)]
    if ruffs := [seat for seat in rivals if seat in earlier and suit_of(played[seat], trump) == suit]:
        return f"{winner} overtrumps {SEAT_NAMES[ruffs[0]]}'s {card_label(played[ruffs[0]])} with {card_label(card)}"
    return f"{winner} trumps {led} lead with {card_label(card)}"


def _contract(line: Position) -> str:
    if line.contract is None or (taken := line.maker_tricks) is None:
        return "the hand is dealt again" if line.is_redealt else "the hand is thrown in"
    points, defender = line.maker_points(taken), line.contract.lone_defender
    result = f"{'made it' if points > 0 else 'was euchred'} with {counted(taken, 'trick')}"
    how = "took all five" if taken == TRICKS else result
    alone = f" against {SEAT_NAMES[defender]} alone" if defender is not None else ""
    return f"{call(line)} and {how}{alone}, for {counted(abs(points), 'point')}{' to the other side' * (points < 0)}"
