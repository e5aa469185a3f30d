"""`euchre solve`: the exact result of each action, with all four hands face up."""

import typer

from trainer.cli import options as o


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
    from trainer.cli.commands.solve_work import solve_hands
    from trainer.cli.inputs import Faults, find_hands, given

    faults = Faults()
    solve_hands(find_hands(files or [], given(ctx.params), deal, faults), as_json)
    faults.finish()
