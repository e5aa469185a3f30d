"""Which decisions a record shows well enough to grade, and what to say of the rest."""

from collections.abc import Sequence

from solver.game.actions import Under
from solver.game.cards import HAND_SIZE
from solver.game.partial.holdings import parts_of
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import TRICKS
from solver.notation.record import Hand
from trainer.review.report import Move

# With fewer of a hand's cards told, hardly any choice is wrong for all that the rest could be.
LEAST_TOLD = 3


def _is_shown(move: Move, hand: Hand) -> bool:
    """Whether enough of the player's cards are told. One will do for the player whose record it is."""
    position, seat = move.position, move.seat
    named = position.hand(seat) | (hand.sound.shown(seat) if hand.sound and seat != hand.sound.went_under else set())
    parts = sum(part.size for part in parts_of(position, seat))
    told = max(len(named - {position.upcard}), len(position.hand(seat)) + parts)
    return told >= (1 if seat == position.seat else LEAST_TOLD)


def is_known(move: Move, hand: Hand) -> bool:
    """Whether the record shows what the player did, and enough of what they held."""
    return move.action not in (UNKNOWN, Under()) and _is_shown(move, hand)


def is_gradable(move: Move, hand: Hand) -> bool:
    """A card that is not known may have given a choice, which only the verdict can tell."""
    position = move.position
    if position.phase is not Phase.BID and not position.knows_hand(move.seat):
        return is_known(move, hand) and sum(position.tricks_won) < TRICKS - 1
    return is_known(move, hand) and len(position.legal_actions()) > 1


def gap_notes(moves: Sequence[Move], hand: Hand, names: Sequence[str]) -> tuple[list[str], str]:
    """Why some of `moves` have no grade; and apart, the note on a discard, which most hands of an EGN game lack."""
    unknown = [move for move in moves if not is_known(move, hand)]
    hidden = {move.seat for move in unknown} - {move.seat for move in moves if _is_shown(move, hand)}
    whose = ", ".join(names[seat] for seat in sorted(hidden))
    notes = [f"Not graded, since the record shows too little of their hand: {whose}."] if hidden else []
    discard_note = ""
    for move in (move for move in unknown if move.seat not in hidden):
        name = names[move.seat]
        if move.position.phase is Phase.DISCARD:
            is_guessed = any(other.seat == move.seat and _is_averaged_bid(other) for other in moves)
            bid = ", and the bid is graded with one card unknown" * is_guessed
            discard_note = f"{name}'s discard is not in the record, so it is not graded{bid}."
        elif move.position.phase is Phase.EXCHANGE and move.action == UNKNOWN:
            notes.append(f"The card that {name} passed is not in the record, so it is not graded.")
        elif isinstance(move.action, Under):
            notes.append(f"{name}'s swap is not graded: that needs the hand as dealt, and the three cards given up.")
        elif move.action != UNKNOWN:
            notes.append(f"{move.of(names)} in {move.moment} is not graded, since too few cards are known.")
    forgotten = [move for move in unknown if move.seat not in hidden and _is_forgotten_choice(move)]
    if forgotten:
        cards = ", ".join(f"{names[move.seat]}'s in {move.moment}" for move in forgotten)
        notes.append(f"Cards that are not known are not graded: {cards}.")
    notes += [f"{move.of(names)} in {move.moment} is not graded. {move.problem}" for move in moves if move.problem]
    notes += [
        f"{move.of(names)} in {move.moment} cannot be settled. {move.decision.depends_on[0]}"
        for move in moves
        if move.decision and move.decision.depends_on and move.decision.choice(move.action).is_unsettled
    ]
    return notes, discard_note


def _is_forgotten_choice(move: Move) -> bool:
    position = move.position
    return move.action == UNKNOWN and position.phase is Phase.PLAY and sum(position.tricks_won) < TRICKS - 1


def _is_averaged_bid(move: Move) -> bool:
    position = move.position
    return bool(move.decision) and position.phase is Phase.BID and len(position.hand(move.seat)) == HAND_SIZE - 1
