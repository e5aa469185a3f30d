"""What a review still finds when low cards are forgotten. It takes folders of records.

Each seat of each hand is graded twice: on the full record, and with the others' cards below a king blanked.
"""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import typer

from solver.engine import default_engine
from solver.game.cards import KING, left_bower, rank_of, right_bower
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEATS, Seat
from solver.notation.record import Hand
from solver.support.workers import processes
from solver.training.real_hands import real_hands
from trainer.review.gaps import is_gradable
from trainer.review.grading import grade_moves, list_moves
from trainer.review.report import Move
from trainer.review.settings import Settings

KINDS = ("mistake or blunder", "inaccuracy", "unsettled", "sound", "not graded")


def blanked(hand: Position, seat: Seat, bowers_too: bool) -> Position:
    """The hand as `seat` remembers it, with who won each trick."""

    def is_high(card: int) -> bool:
        is_bower = hand.trump is not None and card in (right_bower(hand.trump), left_bower(hand.trump))
        return rank_of(card) >= KING or (is_bower and not bowers_too)

    plays = tuple(
        card if player == seat or is_high(card) else UNKNOWN
        for trick in hand.tricks
        for player, card in zip(trick.seats, trick.cards, strict=False)
    )
    winners = tuple(trick.winner for trick in hand.tricks if trick.is_complete)
    return replace(hand.view(seat), plays=plays, winners=winners)


def _graded(position: Position, seat: Seat) -> dict[int, Move]:
    hand = Hand(position)
    moves = [move for move in list_moves(hand) if move.seat == seat and is_gradable(move, hand)]
    return {len(move.position.actions): move for move in grade_moves(moves, Settings(threads=1)) if move.decision}


def _compare(bowers_too: bool, hand: Position) -> Counter[tuple[str, str]]:
    """Decisions by how the full record grades them, and by what is left of that."""
    found = Counter[tuple[str, str]]()
    for seat in SEATS:
        recalled = _graded(blanked(hand, seat, bowers_too), seat)
        for index, move in _graded(hand, seat).items():
            assert move.grade is not None
            truth = "mistake or blunder" if move.grade.is_serious else "inaccuracy" if move.is_error else "sound"
            other = recalled.get(index)
            is_unsettled = other and other.decision and other.decision.choice(other.action).is_unsettled
            is_serious = other and other.grade and other.grade.is_serious
            is_error = other and other.is_error
            found[truth, KINDS[0 if is_serious else 1 if is_error else 2 if is_unsettled else 3 if other else 4]] += 1
    return found


def main(folders: list[Path], bowers_too: bool = False) -> None:
    """The bowers rank above a king, and are remembered unless --bowers-too."""
    default_engine().warm_up()
    hands = [hand for _, hand in real_hands(folders)]
    with processes(None) as pool:
        found = sum(pool.map(partial(_compare, bowers_too), hands), Counter[tuple[str, str]]())
    print(f"{len(hands)} hands\n| with the full record | decisions | {' | '.join(KINDS)} |\n{'|---' * 7}|")
    for truth in (*KINDS[:2], "sound"):
        row = [found[truth, kind] for kind in KINDS]
        print(f"| {truth} | {sum(row)} | {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    typer.run(main)
