"""`euchre analyze`: what each choice in a decision is worth."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from solver.game.actions import SWAP_SIZE
from solver.game.cards import HAND_SIZE
from solver.game.errors import InputError
from solver.game.partial.holdings import parts_of
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, Seat
from solver.notation.words.seats import SeatName
from trainer.cli import options as o
from trainer.cli.asked import Asker, find_asked, said_back
from trainer.cli.inputs import Faults, FoundHand, games_of, given, seat_flag
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import print_json, warn

if TYPE_CHECKING:
    from solver.results import Decision, Explanation, Reading
    from trainer.reports.odds import Answer
    from trainer.review.report import Move
    from trainer.review.settings import Settings


class _Scored(NamedTuple):
    found: FoundHand
    position: Position
    decision: "Decision"


def analyze(
    ctx: typer.Context,
    files: o.RecordsOrQuestion = None,
    seat: o.SeatKey = None,
    hand: o.OwnHand = None,
    upcard: o.Upcard = None,
    turned_down: o.TurnedDown = None,
    score: o.Score = None,
    bids: o.Bids = None,
    round: o.Round = None,
    taken: o.Taken = None,
    swapped: o.Swapped = None,
    discard: o.Discard = None,
    passed: o.Passed = None,
    play: o.Play = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    dealer: o.Dealer = None,
    north: o.SeatHand = None,
    east: o.SeatHand = None,
    south: o.SeatHand = None,
    west: o.SeatHand = None,
    deal: o.Deal = None,
    everything: Annotated[bool, typer.Option("--all", help="Also score the decisions already made.")] = False,
    why: Annotated[bool, typer.Option("--why", help="Add who has what, and a typical deal.")] = False,
    engine: o.Engine = o.EngineName.FULL,
    samples: o.Samples = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
    maker: o.Maker = None,
    trump: o.Trump = None,
    alone: o.Alone = None,
    won: o.Won = None,
    tricks: o.Tricks = None,
    dead: o.Dead = None,
    suppose: o.Suppose = None,
    vary: Annotated[o.Vary | None, typer.Option(help="Give the best choice for each of these, as a grid.")] = None,
) -> None:
    """Score every choice in a bid, a discard or a card.

    Ask in your own words, or give a file, or its keys as flags. With none of these, it asks for the hand step by step.
    If the seat faces no decision, each one that it made is scored.

    \b
    Try:  euchre analyze "third seat, 9h up, R+1 and a green ace, down 6-8"
    """
    hands, faults = find_asked([*map(str, files or [])], given(ctx.params), deal, as_json)
    from trainer.review.settings import Settings

    settings = Settings(None, seat_flag(seat), samples, seed, threads, engine.value)
    odds = [] if vary else _odds(hands, settings.seat, seed)
    if vary:
        _show_grid(hands, vary.value, settings, as_json)
    elif odds and hands[0].game.only_odds and not (everything or why):
        _report([], hands, odds, why, seed, as_json)
    elif (verdicts := _score_hands(hands, settings, everything, deal is not None, faults)) or odds:
        _report(verdicts, hands, odds, why, seed, as_json)
    faults.finish()


def _odds(hands: list[FoundHand], named: SeatName | None, seed: int) -> "list[Answer]":
    """Where a decision is asked about too, a question of odds that has no answer is only warned of."""
    if len(hands) != 1 or not hands[0].game.odds:
        return []
    try:
        return Asker(hands[0], named).answers(hands[0].game.odds, seed)
    except InputError as error:
        if hands[0].game.only_odds:
            raise
        warn(f"The odds are not given. {error}")
        return []


def _score_hands(
    hands: list[FoundHand], settings: "Settings", everything: bool, is_picked: bool, faults: Faults
) -> list[_Scored]:
    """The decision that the seat faces, or else those that it made, in the order of the record."""
    if not everything and (asked := _asked(hands, settings.seat)) != ([], []):
        return _score(*asked, settings, faults)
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
    verdicts = _score(made, pending, settings, faults, is_selective=not everything) if made or pending else []
    if not (verdicts or refused) and len(faults.messages) == reported:
        raise _nothing_to_score(hands[-1], settings.seat)
    return sorted(verdicts, key=lambda verdict: order[id(verdict.found)])


def _asked(
    hands: list[FoundHand], named: SeatName | None
) -> "tuple[list[tuple[FoundHand, Move]], list[tuple[FoundHand, Position]]]":
    """The decisions that a question is about: those made, and the one faced."""
    found, position = hands[0], hands[0].hand.sound
    if len(hands) > 1 or not found.game.asked or position is None:
        return [], []
    made = [(found, move) for move in _made(found, named) if len(move.position.actions) in found.game.asked]
    return made, [(found, position)] * (len(position.actions) in found.game.asked and not found.hand.gap)


def _show_grid(hands: list[FoundHand], axis: str, settings: "Settings", as_json: bool) -> None:
    """For the decision that the seat faces, or else the only one that it made."""
    from trainer.cli.render.grid import vary
    from trainer.reports.grids.axes import Axis

    found = hands[-1]
    if len(games_of(hands)) > 1:
        raise InputError("A grid is for one decision, and there are several games here.", "Give one.", file="--vary")
    asked = [move.position for _, move in _asked(hands, settings.seat)[0]]
    if (position := asked[0] if asked else _pending(found, settings.seat)) is None:
        made = _made(found, settings.seat)
        if not made:
            raise _nothing_to_score(found, settings.seat)
        if len(made) > 1 or len(hands) > 1:
            raise found.fault(
                "A grid is for one decision, and the record does not stop at one.",
                "Leave out the bids or cards from that decision on.",
            )
        position = made[0].position
    remarks, reading = Remarks(), said_back([found])
    remarks.add(found.game, *found.hand.notes)
    if not as_json:
        remarks.show(reading)
    with found.blamed():
        vary(position, Axis(axis), settings, as_json, remarks.to_dict() | {"read_as": reading})


def _viewer(position: Position, named: SeatName | None) -> Seat | None:
    return named.resolve(position.dealer) if named else position.seat


def _is_told(found: FoundHand, seat: Seat) -> bool:
    """Whether the record says anything of the cards that the seat still holds."""
    written, position = found.hand.position, found.hand.sound
    assert written is not None and position is not None
    return position.knows_hand(seat) or bool(written.hand(seat) - written.played[seat] or parts_of(written, seat))


def _pending(found: FoundHand, named: SeatName | None) -> Position | None:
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


def _made(found: FoundHand, named: SeatName | None) -> "list[Move]":
    """The seat's unforced decisions so far. With no seat named, those of the player on turn, or else everyone's."""
    from trainer.review.gaps import is_gradable, is_known
    from trainer.review.grading import list_moves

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


def _nothing_to_score(found: FoundHand, named: SeatName | None) -> Exception:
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
    made: "list[tuple[FoundHand, Move]]",
    pending: list[tuple[FoundHand, Position]],
    settings: "Settings",
    faults: Faults,
    is_selective: bool = False,
) -> list[_Scored]:
    """A hand that no deal fits is reported and left out. If `is_selective`, so is a routine pass among others."""
    from trainer.cli.render.terminal import progress_bar, warm_engine
    from trainer.review.grading import grade_moves, judge

    warm_engine(*(move.position.rules for _, move in made), *(position.rules for _, position in pending))
    with progress_bar("Scoring") as update:
        graded = grade_moves([move for _, move in made], settings, update)
    unfit = set()
    for (found, _), move in zip(made, graded, strict=True):
        if move.problem and id(found) not in unfit:
            faults.report(found.fault(move.problem, f"Check the play before {move.label} in {move.moment}."))
            unfit.add(id(found))
    is_selective = is_selective and not all(move.is_routine for move in graded)
    verdicts = [
        _Scored(found, move.position, move.decision)
        for (found, _), move in zip(made, graded, strict=True)
        if move.decision and id(found) not in unfit and not (is_selective and move.is_routine)
    ]
    for found, position in (each for each in pending if id(each[0]) not in unfit):
        try:
            with progress_bar("Sampling") as update, found.blamed():
                decision = judge(position, None, settings, lambda _, done: update(done))
            verdicts.append(_Scored(found, position, decision))
        except InputError as error:
            faults.report(error)
    return verdicts


def _explain(verdict: _Scored, seed: int) -> "tuple[Explanation, Reading]":
    from solver.engine import default_engine
    from trainer.wording.reading import suit_in_question

    position, decision = verdict.position, verdict.decision
    against = decision.played if decision.played != decision.best.action else None
    explanation = default_engine().explain(position, replace(decision, played=None), seed, against)
    return explanation, default_engine().reading(position, seed=seed, trump=suit_in_question(decision))


def _remarks(verdicts: list[_Scored], hands: list[FoundHand]) -> Remarks:
    from trainer.wording.hands import unseen_hands

    remarks = Remarks()
    for game in games_of(hands):
        seats = {(verdict.position.turn, verdict.found.number) for verdict in verdicts if verdict.found.game is game}
        # Where everyone's decisions are scored, every hand is used.
        is_one_view = len({seat for seat, _ in seats}) == 1
        written = [(game.hands[number - 1].position, seat) for seat, number in sorted(seats) if is_one_view]
        unseen = [unseen_hands(position, seat, game.players) for position, seat in written if position]
        remarks.add(game, *[note for note in unseen if note][:1])
    return remarks


def _report(
    verdicts: list[_Scored], hands: list[FoundHand], odds: "list[Answer]", why: bool, seed: int, as_json: bool
) -> None:
    remarks, is_many = _remarks(verdicts, hands), len(hands) > 1
    if as_json:
        decisions: list[dict[str, Any]] = []
        for verdict in verdicts:
            notes = (*verdict.found.game.notes, *verdict.found.hand.notes, *verdict.decision.notes)
            decisions.append(replace(verdict.decision, notes=notes).to_dict())
            if is_many:
                decisions[-1] |= {"file": verdict.found.game.file, "hand": verdict.found.number}
            if why:
                explanation, reading = _explain(verdict, seed)
                decisions[-1]["why"] = explanation.to_dict() | {"reading": reading.to_dict()}
        print_json(
            remarks.to_dict() | {"read_as": said_back(hands), "decisions": decisions} | ({"odds": odds} if odds else {})
        )
        return
    from trainer.cli.render.analysis import show_analysis

    remarks.show(said_back(hands))
    for index, verdict in enumerate(verdicts):
        is_new_hand = index == 0 or verdict.found is not verdicts[index - 1].found
        heading = verdict.found.place if is_many and is_new_hand else ""
        notes = verdict.found.hand.notes if is_new_hand else ()
        print(end="\n" * bool(index))
        show_analysis(verdict.position, verdict.decision, _explain(verdict, seed) if why else None, heading, notes)
    if odds:
        from trainer.cli.render.odds import show_answers

        print(end="\n" * bool(verdicts))
        show_answers(odds)
