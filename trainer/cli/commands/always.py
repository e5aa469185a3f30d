"""`euchre always`: what it costs to take one action with every hand of a class."""

from typing import Annotated, Any

import typer

from solver.engine import default_engine
from solver.game.errors import InputError
from trainer.cli import options as o
from trainer.cli.asked import find_asked, said_back
from trainer.cli.inputs import given
from trainer.cli.render.remarks import Remarks
from trainer.cli.streams import print_json
from trainer.reports.always import asked, report


def always(
    ctx: typer.Context,
    action: Annotated[str, typer.Argument(metavar="ACTION", help="A bid, or a lead such as 'trump' or 'the off ace'.")],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="QUESTION", help="The hands, with ? for any card. Or a hand file.")
    ] = None,
    seat: o.SeatKey = None,
    hand: o.OwnHand = None,
    upcard: o.Upcard = None,
    turned_down: o.TurnedDown = None,
    score: o.Score = None,
    bids: o.Bids = None,
    round: o.Round = None,
    discard: o.Discard = None,
    play: o.Play = None,
    rules: o.HouseRules = None,
    table: o.TableStyles = None,
    maker: o.Maker = None,
    trump: o.Trump = None,
    alone: o.Alone = None,
    dead: o.Dead = None,
    suppose: o.Suppose = None,
    samples: Annotated[int | None, typer.Option(min=1, max=o.MAX_SAMPLES, metavar="N", help="Deals to sample.")] = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """What a rule of thumb costs, and how to amend it.

    It sets one action against the best choice for each hand of a class, and finds the hands where it goes wrong.

    \b
    Try:  euchre always next "S1, 9h turned down, two small trumps in next, ? ? ?"
          euchre always trump "S1, 9h up, partner ordered, ? ? ? ? ?"
    """
    hands, faults = find_asked(files or [], given(ctx.params), None, as_json, needs_hand=True)
    if len(hands) > 1:
        raise InputError("A rule of thumb is for one spot, and there are several hands here.", "Give one.")
    from trainer.cli.render.terminal import progress_bar, warm_engine

    (found,), remarks = hands, Remarks()
    remarks.add(found.game, *found.hand.notes)
    with found.blamed():
        question = asked(action, found.game, found.hand)
        warm_engine(found.hand.checked().rules)
        with progress_bar("Dealing hands") as progress:
            priced = report(default_engine(), question, samples, seed, threads, progress)
    if as_json:
        print_json(remarks.to_dict() | {"read_as": said_back(hands)} | priced)
    else:
        remarks.show(said_back(hands))
        _show(priced["words"])
    faults.finish()


def _show(words: dict[str, Any]) -> None:
    from rich.padding import Padding

    from trainer.cli.render.drawing import prose
    from trainer.cli.render.terminal import console

    screen = console()
    screen.print(prose(words["title"], "bold"), prose(f"{words['cost']} {words['best_in']}"), sep="\n")
    screen.print(prose(words["how_often"]), end="\n\n")
    if words["exceptions"]:
        screen.print(prose("Where it goes wrong", "bold"))
        screen.print(*(Padding.indent(prose(kind), 2) for kind in words["exceptions"]), "")
    if words["amendment"]:
        screen.print(prose(words["amendment"], "bold"))
        screen.print(prose(words["won_back"]), end="\n" * (1 + bool(words["won_back"])))
    screen.print(prose(words["basis"], "dim"))
