"""`euchre analyze`: what each choice in a decision is worth."""

from typing import Annotated

import typer

from trainer.cli import options as o


def analyze(
    ctx: typer.Context,
    files: o.Records = None,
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
    table: o.TableStyles = None,
    dealer: o.Dealer = None,
    north: o.SeatHand = None,
    east: o.SeatHand = None,
    south: o.SeatHand = None,
    west: o.SeatHand = None,
    deal: o.Deal = None,
    everything: Annotated[bool, typer.Option("--all", help="Also score the decisions already made.")] = False,
    why: Annotated[bool, typer.Option("--why", help="Explain the verdict, with a typical deal.")] = False,
    engine: o.Engine = o.EngineName.FULL,
    samples: o.Samples = None,
    seed: o.Seed = 0,
    threads: o.Threads = None,
    as_json: o.Json = False,
) -> None:
    """Score every choice in a bid, a discard or a card.

    Give a file, or its keys as flags. If the seat faces no decision, each one that it made is scored.
    """
    from trainer.cli.inputs import Faults, find_hands, given, seat_flag

    faults = Faults()
    hands = find_hands(files or [], given(ctx.params), deal, faults)
    from trainer.cli.analyze_work import report, score_hands
    from trainer.review.settings import Settings

    settings = Settings(None, seat_flag(seat), samples, seed, threads, engine.value)
    verdicts = score_hands(hands, settings, everything, is_picked=deal is not None)
    report(verdicts, hands, why, seed, as_json)
    faults.finish()
