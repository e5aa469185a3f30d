"""Which decisions `euchre analyze` scores, and what it prints."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.analysis.verdict import Decision
from solver.engine import default_engine
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, Seat
from solver.notation.seats import SeatName
from trainer.cli.inputs import Found, games_of
from trainer.cli.remarks import Remarks
from trainer.cli.streams import print_json, warn
from trainer.review.gaps import is_gradable, is_known
from trainer.review.grading import grade_moves, judge, list_moves
from trainer.review.report import Move
from trainer.review.settings import Settings
from trainer.wording.hands import unseen_hands

if TYPE_CHECKING:
    from solver.teaching.explanation import Explanation


class Verdict(NamedTuple):
    found: Found
    position: Position
    decision: Decision


def score_hands(hands: list[Found], settings: Settings, everything: bool, is_picked: bool) -> list[Verdict]:
    """The decision that the seat faces, or else those that it made, in the order of the record."""
    # Only the last hand of a game can still be under way.
    pending = [
        (found, position)
        for found in hands
        if (is_picked or found.number == len(found.game.hands))
        and (position := _pending(found, settings.seat, everything))
    ]
    waiting = {id(found.game) for found, _ in pending}
    made = [
        (found, move)
        for found in hands
        if everything or id(found.game) not in waiting
        for move in _made(found, settings.seat)
    ]
    if not pending and not made:
        raise _nothing_to_score(hands[-1], settings.seat)
    order = {id(found): index for index, found in enumerate(hands)}
    return sorted(_score(made, pending, settings), key=lambda verdict: order[id(verdict.found)])


def _viewer(position: Position, named: SeatName | None) -> Seat | None:
    return named.resolve(position.dealer) if named else position.seat


def _pending(found: Found, named: SeatName | None, is_optional: bool) -> Position | None:
    """The position, if the seat faces a decision in it."""
    position = found.hand.sound
    if position is None or found.hand.is_finished or _viewer(position, named) not in (None, position.turn):
        return None
    if position.knows_hand(position.turn):
        return position
    if position.turn == position.dealer and position.discard == UNKNOWN and len(position.hand(position.turn)) == 5:
        error = found.fault(
            "The dealer's discard is not given, so it is not known which cards the dealer still holds.",
            "Add a line 'discard:' with the card that was put away, or the flag --discard.",
        )
    elif position.turn == position.went_under and len(position.hands[position.turn]) == 5:
        error = found.fault(
            f"{SEAT_NAMES[position.turn]} went under, and the cards now held are not all known.",
            "Add a line 'taken:' with the three cards taken, or the flag --taken, and name those given up in 'bids'.",
        )
    else:
        return None
    if not is_optional:
        raise error
    warn(error)
    return None


def _made(found: Found, named: SeatName | None) -> list[Move]:
    """The seat's unforced decisions so far. With no seat named, those of the player on turn, or else everyone's."""
    position = found.hand.sound
    assert position is not None
    seat = _viewer(position, named)
    if (
        seat is None
        and len(found.game.hands) == 1
        and not found.hand.is_finished
        and position.knows_hand(position.turn)
    ):
        seat = position.turn
    moves = [move for move in list_moves(found.hand) if seat in (None, move.seat)]
    if seat is not None and (unknown := [move for move in moves if not is_known(move, found.hand)]):
        moments = ", ".join(move.moment for move in unknown)
        warn(f"{found.place}: not scored, since the record does not show all of {SEAT_NAMES[seat]}'s cards: {moments}.")
    return [move for move in moves if is_gradable(move, found.hand)]


def _nothing_to_score(found: Found, named: SeatName | None) -> Exception:
    position = found.hand.sound
    assert position is not None
    seat = _viewer(position, named)
    if seat is None or len(position.hand(seat)) < 5:
        whose = "No hand is" if seat is None else f"{SEAT_NAMES[seat]}'s hand is not"
        return found.fault(
            f"{whose} fully known, so there is nothing to score.", "Give the five cards, or all the play."
        )
    if position.phase is Phase.OVER:
        return found.fault(f"{SEAT_NAMES[seat]} had no decision to make in this hand.", "Check the seat and the bids.")
    return found.fault(
        f"It is {SEAT_NAMES[position.turn]}'s turn, and {SEAT_NAMES[seat]} has had no decision to make yet.",
        f"Add the {'bids' if position.phase is Phase.BID else 'play'} up to {SEAT_NAMES[seat]}'s turn.",
    )


def _score(made: list[tuple[Found, Move]], pending: list[tuple[Found, Position]], settings: Settings) -> list[Verdict]:
    from trainer.cli.terminal import progress_bar, warm_engine

    warm_engine()
    with progress_bar("Scoring") as update:
        graded = grade_moves([move for _, move in made], settings, update)
    for (found, _), move in zip(made, graded, strict=True):
        if move.problem:
            raise found.fault(move.problem, f"Check the play before {move.label} in {move.moment}.")
    verdicts = [
        Verdict(found, move.position, move.decision)
        for (found, _), move in zip(made, graded, strict=True)
        if move.decision
    ]
    for found, position in pending:
        with progress_bar("Sampling") as update, found.blamed():
            decision = judge(position, None, settings, lambda _, done: update(done))
        verdicts.append(Verdict(found, position, decision))
    return verdicts


def _explain(verdict: Verdict, seed: int) -> "Explanation | None":
    position, decision = verdict.position, verdict.decision
    if not position.knows_hand(position.turn):
        return None
    against = decision.played if decision.played != decision.best.action else None
    return default_engine().explain(position, replace(decision, played=None), seed, against)


def _remarks(verdicts: list[Verdict], hands: list[Found]) -> Remarks:
    remarks = Remarks()
    for game in games_of(hands):
        seats = {(verdict.position.turn, verdict.found.number) for verdict in verdicts if verdict.found.game is game}
        # Where everyone's decisions are scored, every hand is used.
        is_one_view = len({seat for seat, _ in seats}) == 1
        written = [(game.hands[number - 1].position, seat) for seat, number in sorted(seats) if is_one_view]
        unseen = [unseen_hands(position, seat, game.players) for position, seat in written if position]
        remarks.add(game, *[note for note in unseen if note][:1])
    return remarks


def report(verdicts: list[Verdict], hands: list[Found], why: bool, seed: int, as_json: bool) -> None:
    remarks, is_many = _remarks(verdicts, hands), len(hands) > 1
    if as_json:
        decisions: list[dict[str, Any]] = []
        for verdict in verdicts:
            notes = (*verdict.found.game.notes, *verdict.found.hand.notes, *verdict.decision.notes)
            decisions.append(replace(verdict.decision, notes=notes).to_dict())
            if is_many:
                decisions[-1] |= {"file": verdict.found.game.file, "hand": verdict.found.number}
            if why and (explanation := _explain(verdict, seed)):
                decisions[-1]["why"] = explanation.to_dict()
        print_json(remarks.to_dict() | {"decisions": decisions})
        return
    from trainer.cli.analyze_screen import show_analysis

    remarks.show()
    for index, verdict in enumerate(verdicts):
        is_new_hand = index == 0 or verdict.found is not verdicts[index - 1].found
        heading = verdict.found.place if is_many and is_new_hand else ""
        notes = verdict.found.hand.notes if is_new_hand else ()
        print(end="\n" * bool(index))
        show_analysis(verdict.position, verdict.decision, _explain(verdict, seed) if why else None, heading, notes)
