"""Which decisions `euchre analyze` scores, and what it prints."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.engine import default_engine
from solver.game.actions import SWAP_SIZE
from solver.game.cards import HAND_SIZE
from solver.game.errors import InputError
from solver.game.partial.holdings import parts_of
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, Seat
from solver.notation.question.readback import is_partly_told, read_back
from solver.notation.words.seats import SeatName
from solver.results import Decision
from trainer.cli.inputs import Faults, Found, games_of
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import print_json, warn
from trainer.review.gaps import is_gradable, is_known
from trainer.review.grading import grade_moves, judge, list_moves
from trainer.review.report import Move
from trainer.review.settings import Settings
from trainer.wording.hands import unseen_hands

if TYPE_CHECKING:
    from solver.results import Explanation


class Verdict(NamedTuple):
    found: Found
    position: Position
    decision: Decision


def score_hands(
    hands: list[Found], settings: Settings, everything: bool, is_picked: bool, faults: Faults
) -> list[Verdict]:
    """The decision that the seat faces, or else those that it made, in the order of the record."""
    pending, refused = [], set()
    # Only the last hand of a game can still be under way.
    for found in (found for found in hands if is_picked or found.number == len(found.game.hands)):
        try:
            pending += [(found, position)] if (position := _pending(found, settings.seat)) else []
        except InputError as error:
            if everything:
                warn(error)
            else:
                faults.report(error)
                refused.add(id(found.game))
    waiting = refused | {id(found.game) for found, _ in pending}
    made = [
        (found, move)
        for found in hands
        if everything or id(found.game) not in waiting
        for move in _made(found, settings.seat)
    ]
    order, reported = {id(found): index for index, found in enumerate(hands)}, len(faults.messages)
    verdicts = _score(made, pending, settings, faults) if made or pending else []
    if not (verdicts or refused) and len(faults.messages) == reported:
        raise _nothing_to_score(hands[-1], settings.seat)
    return sorted(verdicts, key=lambda verdict: order[id(verdict.found)])


def show_grid(hands: list[Found], axis: str, settings: Settings, as_json: bool) -> None:
    """For the decision that the seat faces, or else the only one that it made."""
    from trainer.cli.render.grid import vary
    from trainer.reports.grids.axes import Axis

    found = hands[-1]
    if len(games_of(hands)) > 1:
        raise InputError("A grid is for one decision, and there are several games here.", "Give one.", file="--vary")
    if (position := _pending(found, settings.seat)) is None:
        made = _made(found, settings.seat)
        if not made:
            raise _nothing_to_score(found, settings.seat)
        if len(made) > 1 or len(hands) > 1:
            raise found.fault(
                "A grid is for one decision, and the record does not stop at one.",
                "Leave out the bids or cards from that decision on.",
            )
        position = made[0].position
    remarks, read_as = Remarks(), _read_as([found])
    remarks.add(found.game, *found.hand.notes)
    if not as_json:
        _show_reading(read_as)
        remarks.show()
    with found.blamed():
        vary(position, Axis(axis), settings, as_json, remarks.to_dict() | {"read_as": read_as})


def _viewer(position: Position, named: SeatName | None) -> Seat | None:
    return named.resolve(position.dealer) if named else position.seat


def _is_told(found: Found, seat: Seat) -> bool:
    """Whether the record says anything of the cards that the seat still holds."""
    written, position = found.hand.position, found.hand.sound
    assert written is not None and position is not None
    return position.knows_hand(seat) or bool(written.hand(seat) - written.played[seat] or parts_of(written, seat))


def _pending(found: Found, named: SeatName | None) -> Position | None:
    """The position, if the seat faces a decision in it."""
    position = found.hand.sound
    if position is None or found.hand.is_finished or found.hand.gap:
        return None
    seat = position.turn
    if _viewer(position, named) not in (None, seat):
        return None
    is_unsaid = len(position.swapped) <= HAND_SIZE - SWAP_SIZE
    if seat == position.went_under and len(position.hands[seat]) == HAND_SIZE and is_unsaid:
        raise found.fault(
            f"{SEAT_NAMES[seat]} went under, and the cards now held are not all known.",
            "Add a line 'taken:' with the three cards taken, or the flag --taken, and name those given up in 'bids'.",
        )
    return position if _is_told(found, seat) else None


def _made(found: Found, named: SeatName | None) -> list[Move]:
    """The seat's unforced decisions so far. With no seat named, those of the player on turn, or else everyone's."""
    position = found.hand.sound
    assert position is not None
    seat = _viewer(position, named)
    if seat is None and len(found.game.hands) == 1 and not found.hand.is_finished and _is_told(found, position.turn):
        seat = position.turn
    moves = [move for move in list_moves(found.hand) if seat in (None, move.seat)]
    if seat is not None and (unknown := [move for move in moves if not is_known(move, found.hand)]):
        moments = ", ".join(move.moment for move in unknown)
        warn(f"{found.place}: not scored, since the record shows too little of {SEAT_NAMES[seat]}'s cards: {moments}.")
    return [move for move in moves if is_gradable(move, found.hand)]


def _nothing_to_score(found: Found, named: SeatName | None) -> Exception:
    position = found.hand.sound
    assert position is not None
    seat = _viewer(position, named)
    if seat is None or not (position.hand(seat) or parts_of(position, seat)):
        whose = "No hand is" if seat is None else f"{SEAT_NAMES[seat]}'s hand is not"
        return found.fault(f"{whose} known, so there is nothing to score.", "Give the cards, or the play.")
    if gap := found.hand.gap:
        return gap.fault().at(file=found.game.file)
    if found.hand.is_finished:
        return found.fault(f"{SEAT_NAMES[seat]} had no decision to make in this hand.", "Check the seat and the bids.")
    return found.fault(
        f"It is {SEAT_NAMES[position.turn]}'s turn, and {SEAT_NAMES[seat]} has had no decision to make yet.",
        f"Add the {'bids' if position.phase is Phase.BID else 'play'} up to {SEAT_NAMES[seat]}'s turn.",
    )


def _score(
    made: list[tuple[Found, Move]], pending: list[tuple[Found, Position]], settings: Settings, faults: Faults
) -> list[Verdict]:
    """A hand that no deal fits is reported and left out."""
    from trainer.cli.render.terminal import progress_bar, warm_engine

    warm_engine()
    with progress_bar("Scoring") as update:
        graded = grade_moves([move for _, move in made], settings, update)
    unfit = set()
    for (found, _), move in zip(made, graded, strict=True):
        if move.problem and id(found) not in unfit:
            faults.report(found.fault(move.problem, f"Check the play before {move.label} in {move.moment}."))
            unfit.add(id(found))
    verdicts = [
        Verdict(found, move.position, move.decision)
        for (found, _), move in zip(made, graded, strict=True)
        if move.decision and id(found) not in unfit
    ]
    for found, position in (each for each in pending if id(each[0]) not in unfit):
        try:
            with progress_bar("Sampling") as update, found.blamed():
                decision = judge(position, None, settings, lambda _, done: update(done))
            verdicts.append(Verdict(found, position, decision))
        except InputError as error:
            faults.report(error)
    return verdicts


def _explain(verdict: Verdict, seed: int) -> "Explanation":
    position, decision = verdict.position, verdict.decision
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


def _read_as(hands: list[Found]) -> list[str]:
    """A single hand is said back, unless it was written out in full."""
    game, position = hands[0].game, hands[0].hand.position
    return (
        read_back(position) if len(hands) == 1 and position and (game.is_question or is_partly_told(position)) else []
    )


def _show_reading(sentences: list[str]) -> None:
    from trainer.cli.render.drawing import prose
    from trainer.cli.render.terminal import console

    if sentences:
        console().print(prose(" ".join(["Read as:", *sentences]), "cyan"), "", sep="\n")


def report(verdicts: list[Verdict], hands: list[Found], why: bool, seed: int, as_json: bool) -> None:
    remarks, is_many = _remarks(verdicts, hands), len(hands) > 1
    if as_json:
        decisions: list[dict[str, Any]] = []
        for verdict in verdicts:
            notes = (*verdict.found.game.notes, *verdict.found.hand.notes, *verdict.decision.notes)
            decisions.append(replace(verdict.decision, notes=notes).to_dict())
            if is_many:
                decisions[-1] |= {"file": verdict.found.game.file, "hand": verdict.found.number}
            if why:
                decisions[-1]["why"] = _explain(verdict, seed).to_dict()
        print_json(remarks.to_dict() | {"read_as": _read_as(hands), "decisions": decisions})
        return
    from trainer.cli.commands.analyze_screen import show_analysis

    _show_reading(_read_as(hands))
    remarks.show()
    for index, verdict in enumerate(verdicts):
        is_new_hand = index == 0 or verdict.found is not verdicts[index - 1].found
        heading = verdict.found.place if is_many and is_new_hand else ""
        notes = verdict.found.hand.notes if is_new_hand else ()
        print(end="\n" * bool(index))
        show_analysis(verdict.position, verdict.decision, _explain(verdict, seed) if why else None, heading, notes)
