"""`euchre solve`: the exact result of each action, with all four hands face up."""

from functools import reduce

import typer

from solver.engine import default_engine
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, SIDE_NAMES, side_of
from solver.results import Solution
from trainer.cli import options as o
from trainer.cli.inputs import Faults, FoundHand, find_hands, games_of, given
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import print_json, warn


def solve(
    ctx: typer.Context,
    files: o.Records = None,
    north: o.SeatHand = None,
    east: o.SeatHand = None,
    south: o.SeatHand = None,
    west: o.SeatHand = None,
    dealer: o.Dealer = None,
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
    deal: o.Deal = None,
    as_json: o.Json = False,
    maker: o.Maker = None,
    trump: o.Trump = None,
    alone: o.Alone = None,
) -> None:
    """Solve a deal exactly, with all four hands face up.

    Gives the result of each legal action and a best line. A finished hand is solved from its opening lead.
    """
    faults = Faults()
    _solve_hands(find_hands(files or [], given(ctx.params), deal, faults), as_json)
    faults.finish()


def _solve_hands(hands: list[FoundHand], as_json: bool) -> None:
    starts = []
    for found in hands:
        try:
            starts.append((found, _start(found)))
        except InputError as error:
            if not starts and found is hands[-1]:
                raise
            warn(f"Skipped: {error}")
    from trainer.cli.render.terminal import warm_engine

    warm_engine(*(position.rules for _, position in starts))
    solved = []
    for found, position in starts:
        with found.blamed():
            solved.append((found, position, default_engine().solve(position)))
    remarks = Remarks()
    for game in games_of(hands):
        remarks.add(
            game, *(note for found, *_ in solved if as_json and found.game is game for note in found.hand.notes)
        )
    if as_json:
        each = [{"file": found.game.file, "hand": found.number} | solution.to_dict() for found, _, solution in solved]
        said = {key: value for key, value in remarks.to_dict().items() if value}
        print_json(solved[-1][2].to_dict() | said | ({"hands": each} if len(hands) > 1 else {}))
    else:
        remarks.show()
        for index, (found, position, solution) in enumerate(solved):
            print(end="\n" * bool(index))
            _show(found, position, solution, is_many=len(hands) > 1)


def _start(found: FoundHand) -> Position:
    """The position to solve. Whether it can be is checked here, before the engine takes its time to load."""
    position = found.hand.sound
    assert position is not None
    if found.hand.is_finished:
        position = position.rewind(len(position.actions) - len(position.plays) if position.contract else 0)
    if UNKNOWN in position.passed and (position.plays or found.hand.is_finished):
        raise found.fault("The cards that were passed are not known.", "Add a line 'passed:', or the flag --passed.")
    if UNKNOWN in position.passed:
        position = position.rewind(len(position.actions) - len(position.passed) + position.passed.index(UNKNOWN))
    is_settled = position.contract and len(position.passed) == len(position.passers)
    absent = position.contract.absent if position.contract and is_settled else frozenset()
    unknown = [seat for seat in SEATS if seat not in absent and not position.knows_hand(seat)]
    if unknown == [position.dealer] and position.discard == UNKNOWN and len(position.hand(position.dealer)) == 5:
        if not position.plays and not found.hand.is_finished:
            return position.rewind(len(position.bids))
        raise found.fault("The dealer's discard is not known.", "Add a line 'discard:', or the flag --discard.")
    if unknown:
        names = " and ".join(SEAT_NAMES[seat] for seat in unknown)
        raise found.fault(
            f"Solving needs every hand in play, and not all the cards of {names} are known.",
            "Give north, east, south and west, or use 'euchre analyze', which needs only your own.",
        )
    return position


def _show(found: FoundHand, position: Position, solution: Solution, is_many: bool) -> None:
    from rich.table import Table
    from rich.text import Text

    from trainer.cli.render.drawing import choice_text, draw_seats, line_of_play, prose, situation
    from trainer.cli.render.terminal import console

    screen = console()
    if is_many:
        screen.print(prose(found.place, "bold underline"))
    for note in found.hand.notes:
        screen.print(prose(note, "yellow"))
    if found.hand.is_finished:
        start = "play" if position.contract else "bidding"
        screen.print(Text(f"This hand is over, so it is solved from the start of the {start}.", "dim"))
    screen.print(situation(position), "", sep="\n")
    screen.print(draw_seats(position, found.game.players), "")
    heading = {Phase.DISCARD: "discard", Phase.EXCHANGE: "card to pass"}.get(position.phase, "choice")
    table = Table(heading, box=None, header_style="dim")
    table.add_column("makers' tricks", justify="right")
    table.add_column(f"points for {SIDE_NAMES[side_of(solution.seat)]}", justify="right")
    best = max(choice.points for choice in solution.choices)
    for choice in solution.choices:
        table.add_row(
            choice_text(position, choice.action),
            "-" if choice.maker_tricks is None else str(choice.maker_tricks),
            Text(f"{choice.points:+d}" if choice.points else "0", "bold green" * (choice.points == best)),
        )
    screen.print(table, "", Text("A best line", "bold"), sep="\n")
    screen.print(line_of_play(position, reduce(Position.advance, solution.line, position)))
