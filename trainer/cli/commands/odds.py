"""`euchre odds`: the chance of a statement about the unseen cards, or how often a hand is dealt."""

from typing import Annotated

import typer

from solver.game.errors import InputError
from solver.notation.handfile.keys import Entry
from solver.notation.record import Query
from trainer.cli import options as o
from trainer.cli.asked import Asker, find_asked, said_back
from trainer.cli.inputs import games_of, given, seat_flag
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import print_json


def odds(
    ctx: typer.Context,
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE|QUESTION", help="A question in quotes, or a record. - is standard input."),
    ] = None,
    that: Annotated[
        str | None, typer.Option("--that", metavar="STATEMENT", help="Who has what, as in 'partner has JC or JS'.")
    ] = None,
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
    maker: o.Maker = None,
    trump: o.Trump = None,
    alone: o.Alone = None,
    won: o.Won = None,
    dead: o.Dead = None,
    suppose: o.Suppose = None,
    deal: o.Deal = None,
    seed: o.Seed = 0,
    threads: Annotated[int | None, typer.Option(hidden=True)] = None,  # it needs only one
    as_json: o.Json = False,
) -> None:
    """The chance that the unseen cards lie a certain way, or that a hand is dealt.

    With --that, it gives the chance by counting deals, and given the bids and play. Without it, it answers any question
    of odds in the text, or else says how often such a hand is dealt.

    \b
    Try:  euchre odds "S3, JH AH KS QC 9D, 9h up" --that "partner has a bower"
          euchre odds "how often am I dealt both bowers?"
    """
    flags = given(ctx.params)
    hands, faults = find_asked([*map(str, files or [])], flags, deal, as_json, needs_hand=that is not None)
    if len(games_of(hands)) > 1:
        raise InputError("Odds are for one hand, and there are several games here.", "Give one.")
    from trainer.reports.odds import THIS_HAND

    asker = Asker(found := hands[-1], seat_flag(seat))
    queries = [*found.game.odds] or [THIS_HAND] * (that is None)
    if that is not None:
        with Entry("that", [(that, None)]).blamed():
            queries.insert(0, asker.checked(Query("that", that, that)))
    answers, remarks = asker.answers(queries, seed), Remarks()
    remarks.add(found.game, *found.hand.notes, *asker.notes(len(hands) > 1))
    if as_json:
        print_json(remarks.to_dict() | {"read_as": said_back([found])} | answers[0] | {"odds": answers})
    else:
        from trainer.cli.render.odds import show_answers

        remarks.show(said_back([found]))
        show_answers(answers)
    faults.finish()
