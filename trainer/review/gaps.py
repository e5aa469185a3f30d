"""Which decisions a record shows well enough to grade, and what to say of the rest."""

from collections.abc import Sequence

from solver.game.actions import Bid, Under
from solver.game.cards import HAND_SIZE
from solver.game.position import UNKNOWN, Phase
from solver.notation.record import Hand
from trainer.review.report import Move


def is_known(move: Move, hand: Hand) -> bool:
    """Whether the record shows what the player held and did. A pick-up may lack the card that was then discarded."""
    position = move.position
    if position.knows_hand(move.seat):
        return move.action not in (UNKNOWN, Under())
    lacks_discard = move.seat == position.dealer and hand.sound is not None and hand.sound.discard == UNKNOWN
    is_pick_up = move.action in (Bid.ORDER, Bid.ORDER_ALONE)
    return lacks_discard and is_pick_up and len(position.hand(move.seat)) == HAND_SIZE - 1


def is_gradable(move: Move, hand: Hand) -> bool:
    return is_known(move, hand) and len(move.position.legal_actions()) > 1


def gap_notes(moves: Sequence[Move], hand: Hand, names: Sequence[str]) -> tuple[list[str], str]:
    """Why some of `moves` have no grade; and apart, the note on a discard, which most hands of an EGN game lack."""
    unknown = [move for move in moves if not is_known(move, hand)]
    seen = {move.seat for move in moves if is_known(move, hand)}
    hidden = {move.seat for move in unknown if move.position.phase is Phase.PLAY or move.seat not in seen}
    whose = ", ".join(names[seat] for seat in sorted(hidden))
    notes = [f"Not graded, since the record does not show their whole hand: {whose}."] if hidden else []
    discard_note = ""
    for move in (move for move in unknown if move.seat not in hidden):
        name = names[move.seat]
        if move.position.phase is Phase.DISCARD:
            is_guessed = any(other.decision and not other.position.knows_hand(other.seat) for other in moves)
            bid = ", and the bid is graded with one card unknown" * is_guessed
            discard_note = f"{name}'s discard is not in the record, so it is not graded{bid}."
        elif isinstance(move.action, Under):
            notes.append(f"{name}'s swap is not graded: that needs the hand as dealt, and the three cards given up.")
        else:
            notes.append(f"{name}'s {move.label} in {move.moment} is not graded, since a card held then is not known.")
    notes += [
        f"{names[move.seat]}'s {move.label} in {move.moment} is not graded. {move.problem}"
        for move in moves
        if move.problem
    ]
    return notes, discard_note
