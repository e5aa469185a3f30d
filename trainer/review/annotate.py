"""A review written back into its game, as EGN notes."""

from solver.game.position import Phase
from solver.notation.egn.writer import write_egn
from solver.notation.record import Remark
from solver.results import Grade, doing
from solver.support.words import capitalised
from trainer.review.report import GameReview, Move

MARKS = {Grade.INACCURACY: "[?!]", Grade.MISTAKE: "[?]", Grade.BLUNDER: "[??]"}


def annotated_egn(review: GameReview) -> str:
    notes = [
        [Remark(index, _note(move)) for index, move in enumerate(hand.moves) if move.is_error] for hand in review.hands
    ]
    return write_egn(review.game, notes)


def _note(move: Move) -> str:
    assert move.grade is not None
    is_laid_down = move.position.phase in (Phase.DISCARD, Phase.EXCHANGE)
    what = capitalised(doing(move.action, move.position.phase)) if is_laid_down else move.label
    return f"{MARKS[move.grade]} {what} cost {move.cost}; {move.better} was better. {move.why}"
